"""Keeping two entrants apart, and swapping two by hand."""

from itertools import combinations

import pytest

from dueling.tournaments import services
from dueling.tournaments.formats import knockout
from tests.cast import Script, browser_of
from tests.dueling.tournaments.running import Running, names
from tests.helpers import form_values, refused, stored_data


def meetings(cup):
    return ["".join(sorted(names(each))) for each in cup.division.pairings.values() if each.black]


def text(viewer, cup, route="tournament"):
    return browser_of(viewer).get(cup.cast.url(route, cup.tournament)).text


@pytest.mark.parametrize("size", [4, 5, 12])
def test_a_swiss_never_pairs_those_kept_apart(cast, size):
    cup = Running(cast, "swiss", size, start=False)
    cup.keep_apart("AB")
    cup.pair()
    cup.play_out()
    assert cup.state.status == "finished"
    assert "AB" not in meetings(cup)


def test_a_round_robin_leaves_out_their_game_and_no_other(cast):
    cup = Running(cast, "round_robin", 4, start=False)
    cup.keep_apart("AD")
    cup.pair()
    cup.play_out()
    assert sorted(meetings(cup)) == ["AB", "AC", "BC", "BD", "CD"]
    with refused("tournament_over"):
        services.let_meet(cast.referee, cup.tournament, cup.state.separations[0])


def test_a_knockout_seeds_them_to_meet_only_in_the_final_and_warns_of_that(cast):
    cup = Running(cast, "knockout", 4, start=False)
    cup.keep_apart("AD")
    cup.pair()
    cup.win("A", "D")
    assert "to be kept apart" in text(cast.referee, cup, "pair-tournament")


@pytest.mark.parametrize("size", [3, 5, 8, 11])
def test_any_two_seeds_can_be_put_in_opposite_halves(size):
    lines = knockout.lines(knockout.depth(size))
    upper = lines[: len(lines) // 2]
    for pair in combinations(range(1, size + 1), 2):
        order = knockout.spread(size, [pair])
        assert sorted(order) == list(range(1, size + 1))
        assert sum(order.index(seed) + 1 in upper for seed in pair) == 1
        if sum(seed in upper for seed in pair) == 1:
            assert order == sorted(order)


def test_only_referees_learn_who_is_kept_apart(cast):
    cup = Running(cast, "swiss", 4, players={"A": cast.player})
    client, url = browser_of(cast.referee), cast.url("keep-apart", cup.tournament)
    client.post(url, {"first": cup.entry("C").uuid, "second": cup.entry("A").uuid})
    assert "to be kept apart" in text(cast.referee, cup)
    assert "apart" not in text(cast.player, cup) + text(cast.referee, cup, "print-tournament")
    api = cast.url("api-tournament", cup.tournament)
    assert Script(cast.player).get(api).json()["separations"] == []
    (separation,) = Script(cast.referee).get(api).json()["separations"]
    client.post(cast.url("let-meet", cup.tournament, separation["id"]))
    assert cup.state.separations == []


def test_a_waiver_leaves_their_game_unopened(cast):
    cup = Running(cast, "swiss", 4)
    cup.keep_apart("AC")
    services.waive_games(cast.referee, cup.tournament, cup.state.version, "It is late")
    assert cup.waiting() == ["AC"]


def test_a_separation_is_kept_once_and_goes_with_its_entry(cast):
    cup = Running(cast, "swiss", 4, start=False)
    cup.keep_apart("AB")
    cup.keep_apart("BA")
    with refused("invalid"):
        cup.keep_apart("AA")
    assert len(cup.state.separations) == 1
    cup.withdraw("B")
    assert cup.state.separations == []


def test_a_swap_gives_each_the_other_s_seat_and_tells_the_players(cast):
    cup = Running(cast, "swiss", 4, players={"A": cast.player})
    client, url = browser_of(cast.referee), cast.url("swap-entrants", cup.tournament)
    form = form_values(client.get(url)) | {
        "first": cup.entry("C").uuid,
        "second": cup.entry("B").uuid,
    }
    assert cup.waiting() == ["AC", "DB"]
    assert client.post(url, form).status_code == 302
    assert (cup.waiting(), cup.division.mismatches) == (["AB", "DC"], [])
    assert "White against B" in cup.characters["A"].notices.get().text
    stale = client.post(url, form | {"operation_id": ""})
    assert "since you looked" in stale.text
    client.post(url, form_values(stale))
    assert cup.waiting() == ["AC", "DB"]


def test_a_swap_can_move_a_bye_or_change_colours(cast):
    cup = Running(cast, "swiss", 3)
    cup.swap("AC")
    assert (cup.waiting(), cup.points["A"], cup.points["C"]) == (["CB"], 1, 0)
    cup.swap("BC")
    assert cup.waiting() == ["BC"]


def test_a_waived_game_can_be_swapped_until_it_has_a_move(cast):
    cup = Running(cast, "swiss", 6)
    services.waive_games(cast.referee, cup.tournament, cup.state.version, "It is late")
    old = cup.game("A").duel
    cast.play(cup.game("C").duel, "done")
    with refused("cannot_swap"):
        cup.swap("AC")
    cup.swap("AB")
    old.refresh_from_db()
    assert (old.status, cup.waiting()) == ("void", ["BD", "EA"])


def test_a_swiss_repeats_a_game_only_when_told_to(cast):
    cup = Running(cast, "swiss", 4)
    cup.play_round()
    cup.pair()
    before = stored_data()
    with refused("repeat", "met"):
        cup.swap("BC")
    assert stored_data() == before
    cup.swap("BC", even_repeated=True)
    assert meetings(cup).count("AC") == 2


@pytest.mark.parametrize("size", [4, 5])
def test_everyone_still_meets_once_after_a_swap_in_a_round_robin(cast, size):
    cup = Running(cast, "round_robin", size)
    cup.swap("AB")
    cup.play_out()
    assert sorted(meetings(cup)) == ["".join(p) for p in combinations("ABCDE"[:size], 2)]


def test_a_swap_in_a_knockout_exchanges_places_in_the_first_round_only(cast):
    cup = Running(cast, "knockout", 5)
    cup.swap("AE")
    assert (meetings(cup), cup.division.mismatches) == (["AD"], [])
    cup.play_round()
    cup.pair()
    with refused("cannot_swap"):
        cup.swap("AB")
    cup.play_out()
    assert cup.winners == ["A"]


def test_a_swap_joins_no_two_who_should_not_meet(cast):
    cup = Running(cast, "swiss", 4)
    cup.keep_apart("AB")
    with refused("kept_apart"):
        cup.swap("BC")


def test_a_referee_does_not_choose_their_own_opponent(cast):
    cup = Running(cast, "swiss", 4, players={"A": cast.referee})
    for arrange, who in ((cup.swap, "BC"), (cup.keep_apart, "AB")):
        with refused("own_duel"):
            arrange(who)
