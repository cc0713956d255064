import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dueling.challenges import services as challenges
from dueling.duels import services as duels
from dueling.duels.models import Duel
from dueling.duels.terms import Terms
from dueling.ladder.queries import ranks
from dueling.tournaments import queries, services
from larp.campaign.characters.roster import edit_character
from larp.campaign.ledger.services import spend
from tests.cast import Script, browser_of
from tests.dueling.tournaments.running import Running, names
from tests.helpers import refused


@pytest.mark.parametrize(("kind", "games"), [("round_robin", 10), ("swiss", 6), ("knockout", 4)])
def test_each_format_is_played_to_its_winner(cast, kind, games):
    cup = Running(cast, kind, 5, terms=Terms(is_ranked=True))
    assert cup.winners == []
    cup.play_out()
    assert (cup.state.status, cup.winners) == ("finished", ["A"])
    assert Duel.objects.filter(status="reported").count() == games
    assert ranks(cast.campaign)[cup.characters["A"].pk] == 1
    for route in ("tournament", "print-tournament"):
        assert (
            "<bdi>A</bdi> wins" in browser_of(cast.player).get(cast.url(route, cup.tournament)).text
        )
    with refused("nothing_to_pair"):
        cup.pair()


def test_seeds_go_by_the_ladder_and_then_by_pool(cast):
    cup = Running(cast, "swiss", 4, start=False)
    duel = cast.duel_on(Terms(is_ranked=True), cup.characters["D"], cup.characters["C"])
    duels.end_duel(cast.referee, duel, 0, "reported", "white")
    cup.pair()
    assert "".join(map(str, cup.state.entries)) == "DCAB"


def test_each_division_has_its_own_winner_and_needs_three(cast):
    cup = Running(cast, "knockout", 6, start=False, division_floors=[29])
    with refused("too_few") as caught:
        cup.pair()
    assert "Budgets of 29 and over" in caught.value.message
    services.update_tournament(cast.referee, cup.tournament, {"division_floors": [28]})
    cup.pair()
    cup.play_out()
    assert cup.winners == ["A", "D"]


def test_a_stale_button_pairs_and_decides_nothing(cast):
    cup = Running(cast, "round_robin", 4)
    stale = cup.game("A")
    cup.play_round()
    with refused("stale"):
        services.pair_next(cast.referee, cup.tournament, 0)
    with refused("already_played"):
        services.enter_result(cast.referee, stale, "draw")
    assert (cup.division.round, cup.points["A"]) == (1, 1)


def test_a_player_enters_and_withdraws_only_their_own(cast):
    cup = Running(cast, "swiss", 3, start=False)
    with refused("forbidden"):
        services.enter(cast.player, cup.tournament, [cast.marrow])
    for _ in range(2):
        services.enter(cast.player, cup.tournament, [cast.ysolde])
    assert [str(each) for each in cup.state.entries_seen_by(cast.player)] == ["Ysolde"]
    cup.pair()
    with refused("already_started"):
        services.enter(cast.rival, cup.tournament, [cast.marrow])
    with refused("forbidden"):
        cup.withdraw("Ysolde", cast.rival)
    cup.withdraw("Ysolde", cast.player)
    assert (cup.points["B"], len(cup.waiting())) == (1, 1)


def test_a_withdrawal_lets_an_open_duel_finish_and_forfeits_the_rest_of_a_round_robin(cast):
    cup = Running(cast, "round_robin", 4)
    challenges.waive(cast.referee, cup.game("A").challenge, "Tired")
    cup.withdraw("A")
    cup.win("A")
    cup.play_out()
    assert cup.points == {"B": 3, "C": 2, "A": 1, "D": 0}


def test_the_dead_are_not_paired(cast):
    cup = Running(cast, "swiss", 5, start=False)
    edit_character(cast.staff, cup.characters["E"], {"status": "dead"})
    cup.pair()
    cup.play_round()
    edit_character(cast.staff, cup.characters["D"], {"status": "dead"})
    cup.pair()
    assert sorted("".join(names(p) for p in cup.state.pairings if p.round == 2)) == list("ABC")


def test_a_latecomer_meets_everyone_in_a_round_robin(cast):
    cup = Running(cast, "round_robin", 3)
    cup.enter("Z")
    cup.play_out()
    assert cup.points == {"A": 3, "B": 2, "C": 1, "Z": 0}
    with refused("too_late"):
        cup.enter("Y")


def test_a_latecomer_to_a_swiss_can_join_the_round_but_not_after_the_last(cast):
    cup = Running(cast, "swiss", 5, rounds=2)
    cup.win("A")
    cup.enter("Z")
    cup.pair_again()
    assert sorted("".join(cup.waiting())) == ["B", "D", "E", "Z"]
    cup.play_round()
    cup.pair()
    with refused("too_late"):
        cup.enter("Y")


def test_a_latecomer_to_a_knockout_takes_a_bye_while_there_is_one(cast):
    cup = Running(cast, "knockout", 3)
    cup.enter("Z")
    cup.pair()
    assert sorted(map(sorted, cup.waiting())) == [["A", "Z"], ["B", "C"]]
    with refused("too_late") as caught:
        cup.enter("Y")
    assert "bracket is full" in caught.value.message


def test_a_referee_who_plays_runs_all_but_their_own_game(cast):
    cup = Running(cast, "swiss", 4, players={"A": cast.referee})
    for result in services.RESULTS:
        with refused("own_duel"):
            cup.result("A", result)
    with refused("own_duel"):
        cup.withdraw("C")
    services.waive_games(cast.referee, cup.tournament, cup.state.version, "All are tired")
    assert cup.waiting() == ["AC"]


def test_one_tap_decides_an_open_duel_only_while_it_has_no_moves(cast):
    cup = Running(cast, "swiss", 6)
    services.waive_games(cast.referee, cup.tournament, cup.state.version, "All are tired")
    cast.play(cup.game("A").duel, "done")
    with refused("already_played"):
        cup.win("A")
    cup.win("B")
    cup.result("C", "white_awarded", "Never came")
    assert (cup.points["B"], cup.points["C"], cup.game("C").duel.status) == (1, 1, "void")


def test_who_cannot_open_is_shown_before_and_after_pairing_but_not_to_others(cast):
    cup = Running(cast, "swiss", 4, start=False, players={"A": cast.player})
    spend(cast.staff, cup.characters["A"], "fatigue", 27)
    spend(cast.staff, cup.characters["C"], "fatigue", 24)

    def is_told(viewer, route):
        return "needs 5 more bones" in browser_of(viewer).get(cast.url(route, cup.tournament)).text

    assert is_told(cast.referee, "pair-tournament")
    cup.pair()
    told = [is_told(each, "tournament") for each in (cast.referee, cast.player, cast.rival)]
    assert told == [True, True, False]


def test_the_display_keeps_to_the_parts_of_a_bracket_that_are_in_play(cast):
    cup = Running(cast, "knockout", 17)

    def shown():
        (state,) = queries.on_display(cast.campaign)
        return [(each.name, len(each.columns)) for each in state.views[0].sections_in_play]

    assert shown() == [(f"Section {number}", 3) for number in (1, 2, 3, 4)]
    (game,) = cup.win("P")
    assert shown() == [("", 4)]
    assert queries.tournament_of(game.duel) == cup.tournament


def test_paper_gives_the_terms_and_the_pools_that_the_duels_have(cast):
    terms = Terms(tradition="running", level_pools=True, clock_seconds=600, banned_codes=("DRA",))
    cup = Running(cast, "knockout", 4, terms=terms)
    challenges.waive(cast.referee, cup.game("A").challenge, "It is late")
    for name in "BD":
        edit_character(cast.staff, cup.characters[name], {"caster": "mana", "full_mana": 0})
    paper = browser_of(cast.staff).get(cast.url("print-tournament", cup.tournament)).text
    assert re.findall(r"<small>budget (\d+)", paper) == ["37", "37", "10", "10"]
    assert "10 minutes each" in paper
    assert "Some formulas are banned" in paper
    assert "Dragon" not in paper


def test_a_wide_gap_in_pools_is_told_before_a_waiver_can_open_the_game(cast):
    cup = Running(cast, "knockout", 3, start=False, players={"A": cast.player})
    cup.enter("Z")

    def warnings(viewer, route):
        page = browser_of(viewer).get(cast.url(route, cup.tournament)).text
        return re.findall(r"The budgets differ by (\d+)", page)

    assert warnings(cast.referee, "pair-tournament") == ["25"]
    cup.pair()
    assert warnings(cast.referee, "tournament") == ["25"]
    assert warnings(cast.player, "tournament") == ["25", "25"]


def test_a_game_whose_duelist_has_died_asks_for_a_forfeit(cast):
    cup = Running(cast, "knockout", 3, players={"B": cast.player})
    edit_character(cast.staff, cup.characters["C"], {"status": "dead"})
    for viewer in (cast.referee, cast.player):
        page = browser_of(viewer).get(cast.url("tournament", cup.tournament)).text
        assert "C is dead, and must forfeit" in page
        assert not re.search("Can open|White won|Open your duel", page)
    reply = Script(cast.referee).get(cast.url("api-tournament", cup.tournament)).json()
    assert reply["divisions"][0]["pairings"][-1]["can_open"] is False
    cup.withdraw("C")
    page = browser_of(cast.player).get(cast.url("challenge", cup.game("B").challenge)).text
    assert "This game will not be played" in page
    assert cast.url("tournament", cup.tournament) in page


def test_a_ban_names_no_formula_that_the_viewer_has_not_met(cast):
    cup = Running(cast, "swiss", 3, terms=Terms(banned_codes=("DRA",)))
    for route, word in (("tournament", "Dragon"), ("api-tournament", '"DRA"')):
        address = cast.url(route, cup.tournament)
        assert word in browser_of(cast.rival).get(address).text
        assert word not in browser_of(cast.player).get(address).text


def test_ending_early_drops_waiting_games_and_names_the_leader(cast):
    cup = Running(cast, "round_robin", 4)
    cup.win("B")
    services.stop(cast.referee, cup.tournament)
    assert (cup.waiting(), cup.winners) == ([], ["B"])


def test_terms_stake_no_amount_and_are_fixed_at_the_start(cast):
    with refused("invalid"):
        Running(cast, "swiss", 3, terms=Terms(stake_amount=2))
    cup = Running(cast, "swiss", 3)
    with refused("already_started"):
        services.update_tournament(cast.referee, cup.tournament, {}, Terms(level_pools=True))


def test_a_script_runs_a_tournament(cast):
    script, field = Script(cast.referee), [cast.ysolde, cast.marrow, cast.character("Sexton")]
    cup = script.post(cast.url("api-tournaments"), {"name": "Cup", "format": "round_robin"}).json()
    entries = {"characters": [each.uuid for each in field]}
    cup = script.post(cast.url("api-tournament-entries", cup["id"]), entries).json()
    while cup["status"] != "finished":
        version = {"version": cup["version"]}
        cup = script.post(cast.url("api-tournament-pairings", cup["id"]), version).json()
        address = cast.url(
            "api-tournament-result", cup["id"], cup["divisions"][0]["pairings"][-1]["id"]
        )
        cup = script.post(address, {"result": "draw"}).json()
    division = cup["divisions"][0]
    assert [row["points"] for row in division["standings"]] == [1, 1, 1]
    assert division["winner"] == cup["entries"][0]["id"]


@pytest.mark.parametrize("kind", ["round_robin", "swiss", "knockout"])
def test_no_page_asks_more_of_the_database_as_the_field_grows(cast, kind):
    cup, client = Running(cast, kind, 6), browser_of(cast.referee)

    def counts():
        challenges.waive(cast.referee, cup.game(cup.waiting()[-1]).challenge, "It is late")
        pages = (cast.url(route, cup.tournament) for route in ("tournament", "print-tournament"))
        for address in (cast.url("tournaments"), *pages):
            with CaptureQueriesContext(connection) as queries_made:
                assert client.get(address).status_code == 200
            yield len(queries_made)

    before, opened = list(counts()), next(each for each in cup.state.pairings if each.duel)
    for name in "YZ":
        cup.enter(name)
    cup.rule(opened, str(opened.white))
    cup.play_round()
    cup.pair()
    assert list(counts()) == before
    assert [state.tournament for state in queries.on_display(cast.campaign)] == [cup.tournament]
