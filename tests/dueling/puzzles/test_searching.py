import pickle
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from dueling.duels.services import set_position
from dueling.practice.choices import Choices
from dueling.practice.services import start_practice
from dueling.puzzles import searching, services
from dueling.puzzles.finding.games import DuelQuestion
from dueling.puzzles.models import Puzzle, Search, SearchedDuel
from dueling.puzzles.queries import daily_puzzle, visible_puzzles
from dueling.puzzles.stock import stock
from larp.campaign.formulas.services import revise_formula
from tests.cast import Script
from tests.helpers import refused
from tests.puzzles import duel_with_a_mate, reopen


def own(viewer):
    return [each for each in visible_puzzles(viewer) if each.puzzle.pk]


def take_step():
    job = searching.claim()
    job.store(pickle.loads(pickle.dumps(job.question)).answer())
    return job.question


def test_an_idle_server_makes_one_read(cast):
    duel_with_a_mate(cast)
    with CaptureQueriesContext(connection) as queries:
        assert searching.claim() is None
    assert len(queries) == 1


def test_a_campaign_with_its_own_commons_gets_its_own_puzzles(cast):
    for formula in cast.campaign.formulas.filter(rarity="common"):
        revise_formula(cast.staff, formula, {"movement": f"{formula.movement}fD"})
    assert (visible_puzzles(cast.referee), daily_puzzle(cast.campaign)) == ([], None)
    script = Script(cast.referee)
    assert script.post(cast.url("api-puzzle-search")).json() == {"is_running": True}
    while not own(cast.referee):
        take_step()
    (seen,) = own(cast.referee)
    assert daily_puzzle(cast.campaign).puzzle == seen.puzzle
    state = script.post(cast.url("api-puzzle-solution", seen.puzzle), {}).json()
    assert state["status"] == "checkmate"


def test_a_search_that_finds_nothing_or_fails_ends(cast):
    services.find_more(cast.player)
    steps = 0
    while job := searching.claim():
        assert searching.claim() is None
        steps += 1
        job.put_off()
    assert steps == searching.MOST_STEPS
    assert Script(cast.player).get(cast.url("api-puzzle-search")).json() == {"is_running": False}


def test_a_claim_that_was_lost_comes_again(cast, time_machine):
    services.find_more(cast.player)
    assert searching.claim()
    time_machine.move_to(timezone.now() + searching.CLAIM + timedelta(seconds=1))
    assert searching.claim()


def test_self_play_uses_only_what_its_member_knows(cast):
    services.find_more(cast.player)
    played = set()
    while job := searching.claim():
        played |= {formula.code for formula in job.question.formulas}
        job.store(None)
    commons = set(cast.campaign.formulas.filter(rarity="common").values_list("code", flat=True))
    assert played == commons | {"SAL"}


def test_finishing_a_puzzle_has_finished_duels_searched_once(cast):
    duel = duel_with_a_mate(cast)
    start_practice(cast.player, Choices())
    cast.duel("done", "done", "a1a2", "a8a7", white=cast.character("A"), black=cast.character("B"))
    script = Script(cast.player)
    script.post(cast.url("api-puzzle-solution", stock()[0]), {})
    assert isinstance(take_step(), DuelQuestion)
    assert not searching.unsearched_duels(cast.campaign).exists()
    assert [each.duel for each in SearchedDuel.objects.all()] == [duel]

    (seen,) = own(cast.player)
    assert script.get(cast.url("api-puzzle", seen.puzzle)).json()["duel"] is None
    state = script.post(cast.url("api-puzzle", seen.puzzle), {"action": "a1a8"}).json()
    assert state["duel"] == {"id": str(duel.uuid), "name": "Ysolde against Marrow"}


def test_a_reopened_duel_withholds_its_puzzle(cast):
    duel = duel_with_a_mate(cast)
    services.find_more(cast.staff)
    take_step()
    url = cast.url("api-puzzle", Puzzle.objects.get())
    reopen(cast, duel)
    assert (own(cast.staff), Script(cast.staff).get(url).status_code) == ([], 404)
    cast.play(duel, "a1a8")
    assert len(own(cast.staff)) == 1


def test_a_duel_that_is_reopened_during_its_step_gives_nothing_yet(cast):
    duel = duel_with_a_mate(cast)
    services.find_more(cast.staff)
    job = searching.claim()
    reopen(cast, duel)
    job.store(job.question.answer())
    assert (Puzzle.objects.count(), SearchedDuel.objects.count()) == (0, 0)


def test_the_same_mate_in_two_duels_is_one_puzzle(cast):
    for _ in "ab":
        duel_with_a_mate(cast)
    services.find_more(cast.staff)
    Search.objects.update(wanted=0)
    for _ in "ab":
        take_step()
    assert (Puzzle.objects.count(), searching.claim()) == (1, None)


def test_a_search_is_refused_past_its_limits(cast, monkeypatch):
    monkeypatch.setattr(services, "MOST_PUZZLES", 0)
    with refused("too_many_puzzles"):
        services.find_more(cast.player)
    monkeypatch.setattr(services, "MOST_UNFINISHED", len(stock()))
    with refused("enough_puzzles"):
        services.find_more(cast.player)


def test_a_duel_that_a_summon_ended_gives_a_puzzle_with_a_hand(cast):
    duel = cast.duel(tradition="running")
    pieces = {"c2": "white wizard", "h2": "white pawn", "a2": "black wizard", "a1": "black WIS"}
    set_position(
        cast.referee, duel, 0, {"pieces": pieces | dict.fromkeys(("a3", "h7"), "black pawn")}
    )
    cast.play(duel, "h2h3", "h7h6", "STE@c1")
    services.find_more(cast.player)
    take_step()
    puzzle, script = Puzzle.objects.get(), Script(cast.player)
    state = script.post(cast.url("api-puzzle-hint", puzzle), {}).json()
    assert {card["code"] for card in state["hands"]["white"]} == {"STE", "WIS"}
    assert state["remark"]["text"] == "Summon something on c1."
    state = script.post(cast.url("api-puzzle", puzzle), {"action": "steed@c1"}).json()
    assert state["progress"] == "finished"

    steed = cast.campaign.formulas.get(code="STE")
    revise_formula(cast.staff, steed, {"cost": steed.cost + 1})
    assert own(cast.player) == []
