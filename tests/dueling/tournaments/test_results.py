"""A referee can always enter a result, and pairs only what they were shown."""

import pytest

from dueling.duels import services as duels
from dueling.duels.loaded import LoadedDuel
from dueling.duels.terms import Terms
from dueling.tournaments import services
from tests.cast import Script, browser_of
from tests.dueling.tournaments.running import Running, names
from tests.helpers import form_values, refused


def page(cast, cup, route="tournament"):
    return browser_of(cast.referee).get(cast.url(route, cup.tournament))


def waive(cup):
    services.waive_games(cup.referee, cup.tournament, cup.state.version, "It is late")


def take_back(cup, who):
    duel = cup.game(who).duel
    duels.take_back(cup.referee, duel, LoadedDuel(duel).log.number)


def test_ending_early_after_a_waiver_finishes_the_tournament(cast):
    cup = Running(cast, "swiss", 6)
    waive(cup)
    cup.win("B")
    browser_of(cast.referee).post(cast.url("stop-tournament", cup.tournament))
    assert (cup.state.status, cup.winners, cup.game("A").duel.status) == ("finished", ["B"], "void")
    with refused("tournament_over"):
        cup.result("A", "white_awarded")


def test_a_game_that_outlasts_an_early_end_can_still_be_given_its_result(cast):
    cup = Running(cast, "swiss", 4)
    waive(cup)
    cast.play(cup.game("A").duel, "done")
    services.stop(cast.referee, cup.tournament)
    assert "waits for 1 game" in page(cast, cup).text
    take_back(cup, "A")
    assert page(cast, cup).text.count("White won") == 1
    cup.win("C")
    assert (cup.state.status, cup.winners) == ("finished", ["C"])


def test_a_referee_does_not_void_their_own_duel_by_ending_early(cast):
    cup = Running(cast, "swiss", 4, players={"A": cast.referee})
    services.waive_games(cast.staff, cup.tournament, cup.state.version, "It is late")
    services.stop(cast.referee, cup.tournament)
    services.enter_result(cast.staff, cup.game("A"), "white")
    assert cup.winners == ["A"]


@pytest.mark.parametrize("terms", [Terms(), Terms(clock_seconds=600)])
def test_the_buttons_return_when_a_result_is_taken_back(cast, terms):
    cup = Running(cast, "swiss", 4, terms=terms)
    cup.win("A")
    take_back(cup, "A")
    assert page(cast, cup).text.count("White won") == 2
    cup.win("C")
    assert (cup.points["A"], cup.points["C"]) == (0, 1)


def test_an_old_forfeit_does_not_decide_a_game_that_was_played_after_all(cast):
    cup = Running(cast, "knockout", 4)
    waive(cup)
    cup.result("A", "black_awarded")
    take_back(cup, "A")
    duel = cup.game("A").duel
    duels.end_duel(cast.referee, duel, LoadedDuel(duel).log.number, "agreement")
    assert cup.game("A").outcome == "draw"
    cup.result("A", "white_awarded", "By lot")
    assert cup.division.ties[0].winner == 1


def test_a_decision_lapses_with_the_draw_that_it_decided(cast):
    cup = Running(cast, "knockout", 4)
    cup.result("A", "draw")
    cup.result("A", "black_awarded", "By lot")
    take_back(cup, "A")
    cup.result("A", "draw")
    assert cup.game("A").outcome == "draw"


def correct(cup):
    cup.rule(cup.game("A"), "C")


@pytest.mark.parametrize(
    ("start", "change"), [(False, lambda cup: cup.enter("Z")), (True, correct)]
)
def test_only_the_pairings_that_were_shown_are_confirmed(cast, start, change):
    cup, client = Running(cast, "swiss", 4, start=start), browser_of(cast.referee)
    cup.play_round()
    url, seen = cast.url("pair-tournament", cup.tournament), page(cast, cup, "pair-tournament")
    change(cup)
    again = client.post(url, form_values(seen), follow=True)
    assert cup.waiting() == []
    assert "changed since you looked" in again.text
    shown = [names(row[1]) for row in again.context["groups"][0][1] if row[1].black]
    client.post(url, form_values(again))
    assert cup.waiting() == shown


def test_a_script_previews_and_confirms(cast):
    cup, script = Running(cast, "swiss", 4, start=False), Script(cast.referee)
    url = cast.url("api-tournament-pairings", cup.tournament)
    seen = script.get(url).json()
    cup.withdraw("D")
    assert script.post(url, {"version": 0, "preview": seen["preview"]}).json()["code"] == "stale"
    seen = script.get(url).json()
    made = script.post(url, {"version": 0, "preview": seen["preview"]}).json()
    assert [(each["white"], each["black"]) for each in made["divisions"][0]["pairings"]] == [
        (each["white"], each["black"]) for each in seen["pairings"]
    ]
