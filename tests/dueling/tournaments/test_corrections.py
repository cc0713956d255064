"""Draws, forfeits and results that change after later games were paired."""

from dueling.duels import services as duels
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.tournaments import services
from tests.cast import browser_of
from tests.dueling.tournaments.running import Running, names
from tests.helpers import refused


def test_a_forfeit_can_be_taken_back_and_a_void_duel_is_paired_again(cast):
    cup = Running(cast, "swiss", 4)
    cup.result("A", "double_forfeit")
    services.take_back_award(cast.referee, cup.game("A"))
    first, _ = cup.win("A", "B")
    cup.rule(first, status="void")
    assert cup.points["A"] == 0
    cup.pair()
    assert (cup.waiting(), cup.division.set_aside) == ([names(first)], [first])


def test_a_drawn_knockout_game_is_replayed_or_decided(cast):
    cup = Running(cast, "knockout", 4)
    cup.result("A", "draw")
    cup.result("B", "draw")
    with refused("invalid"):
        cup.result("B", "white_awarded")
    cup.result("B", "white_awarded", "By the toss of a bone")
    for _ in range(2):
        cup.pair()
        assert cup.waiting() == ["DA"]
        cup.result("A", "draw")
    cup.pair()
    assert sorted(cup.waiting()[0]) == ["A", "C"]


def test_a_correction_moves_a_bracket_and_an_unplayed_tie_is_paired_again(cast):
    cup = Running(cast, "knockout", 4)
    first, _ = cup.win("A", "B")
    cup.pair()
    cup.rule(first, "D")
    assert "now belongs to B and D" in cup.division.mismatches[0].words
    cup.pair_again()
    assert ([sorted(each) for each in cup.waiting()], cup.division.mismatches) == ([["B", "D"]], [])


def test_a_played_tie_stands_after_a_correction_unless_it_is_set_aside(cast):
    cup = Running(cast, "knockout", 4)
    first, _ = cup.win("A", "B")
    cup.pair()
    (final,) = cup.win("A")
    cup.rule(first, "D")
    with refused("nothing_to_pair"):
        cup.pair_again()
    assert cup.winners == ["A"]
    assert (
        "stands unless" in browser_of(cast.player).get(cast.url("tournament", cup.tournament)).text
    )
    cup.pair_again(even_played=True)
    cup.win("D")
    assert (cup.winners, cup.division.set_aside) == (["D"], [final])
    assert Duel.objects.get(pk=final.duel.pk).status == "reported"


def test_a_replay_is_dropped_when_its_draw_is_overturned(cast):
    cup = Running(cast, "knockout", 4)
    drawn = cup.result("A", "draw")
    cup.win("B")
    cup.pair()
    cup.rule(drawn, "D")
    assert not cup.state.is_due
    cup.pair_again()
    cup.play_out()
    assert cup.winners == ["B"]


def test_a_corrected_swiss_pairs_again_only_what_has_not_opened(cast):
    cup = Running(cast, "swiss", 8)
    first, *_ = cup.win("A", "B", "C", "D")
    cup.pair()
    (played,) = cup.win("B")
    cup.rule(first, "E")
    assert (cup.points["A"], cup.points["E"]) == (0, 1)
    cup.pair_again()
    assert (cup.game("B"), cup.division.mismatches) == (played, [])
    assert cup.game("E").scores[names(cup.game("E")).index("E")] == 1
    assert sorted(game.board for game in cup.division.games if game.round == 2) == [1, 2, 3, 4]


def test_a_result_that_is_taken_back_reopens_the_tournament(cast):
    cup = Running(cast, "knockout", 3)
    cup.play_out()
    duel = cup.game("A").duel
    duels.take_back(cast.referee, duel, LoadedDuel(duel).log.number)
    assert (cup.state.status, cup.winners) == ("running", [])
