"""Only Marrow knows the Vorpaline, which moves as a rook does, and more."""

import re
from uuid import uuid4

import pytest

from dueling.puzzles import searching, services
from dueling.puzzles.models import Puzzle
from dueling.puzzles.queries import visible_puzzles
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.services import delete_formula, grant_formulas, revise_formula
from larp.campaign.people.members import add_member
from tests.cast import Script, browser_of
from tests.puzzles import MORPHY, back_rank, duel_with_a_mate, store_puzzle

SECRET = {"code": "VOR", "name": "Vorpaline", "movement": "R(6,1)", "type": "eldritchling"}


@pytest.fixture
def secret(cast):
    return cast.campaign.formulas.create(**SECRET, cost=9, limit=2, rarity="rare", icon="summon")


def all_that_is_listed(cast, viewer):
    client = browser_of(viewer)
    names = ("puzzles", "api-puzzles", "api-next-puzzle", "api-daily-puzzle", "api-puzzle-search")
    text = " ".join(client.get(cast.url(name)).text for name in names)
    return re.sub('name="(csrfmiddlewaretoken|operation_id)" value="[^"]*"', "", text)


def sees(viewer, puzzle):
    return puzzle.uuid in [each.puzzle.uuid for each in visible_puzzles(viewer)]


def search_duel(cast):
    services.find_more(cast.staff)
    job = searching.claim()
    job.store(job.question.answer())
    return Puzzle.objects.get()


def test_a_secret_puzzle_leaves_no_trace(cast, secret):
    grant_formulas(cast.staff, cast.marrow, ["VOR"])
    before = all_that_is_listed(cast, cast.player)
    puzzle = store_puzzle(cast.campaign, back_rank("VOR"), 1)
    assert all_that_is_listed(cast, cast.player) == before
    assert "Vorpaline" in all_that_is_listed(cast, cast.rival)

    script = Script(cast.player)
    for name in ("api-puzzle", "api-puzzle-hint", "api-puzzle-solution"):
        real, unreal = (script.post(cast.url(name, each), {}) for each in (puzzle, uuid4()))
        assert (real.status_code, real.text) == (404, unreal.text)
    for name in ("puzzle", "next-puzzle"):
        assert browser_of(cast.player).get(cast.url(name, puzzle)).status_code == 404


def test_a_guess_at_a_secret_is_refused_like_a_guess_at_nothing(cast, secret):
    script, url = (
        Script(cast.player),
        cast.url("api-puzzle", store_puzzle(cast.campaign, MORPHY, 2)),
    )
    real, unreal = (
        script.post(url, {"action": f"{word}@a2"}).text.replace(word, "it")
        for word in ("vorpaline", "nonesuchs")
    )
    assert real == unreal


def test_a_duels_puzzle_shows_no_hand_and_only_to_those_who_met_its_pieces(cast, secret):
    grant_formulas(cast.staff, cast.ysolde, ["VOR"])
    duel_with_a_mate(cast, "VOR")
    puzzle = search_duel(cast)
    assert set(puzzle.needs) == {"VOR", "SYL"}
    assert not sees(Viewer.of(add_member(cast.staff, "Bo")), puzzle)
    for viewer in (cast.player, cast.rival):
        text = browser_of(viewer).get(cast.url("puzzle", puzzle)).text
        text += Script(viewer).post(cast.url("api-puzzle-solution", puzzle), {}).text
        assert "Vorpaline" in text
        assert not any(word in text for word in ("Dragon", '"DRA"', "Salamander", '"SAL"'))


def test_one_who_only_faced_a_formula_learns_of_no_erratum(cast, secret):
    grant_formulas(cast.staff, cast.ysolde, ["VOR"])
    duel_with_a_mate(cast, "VOR")
    old = search_duel(cast)
    before = all_that_is_listed(cast, cast.rival)

    revise_formula(cast.staff, secret, {"name": "Snickersnack", "movement": "R(5,5)", "cost": 3})
    new = store_puzzle(cast.campaign, back_rank("VOR"), 1)
    assert all_that_is_listed(cast, cast.rival) == before
    page = browser_of(cast.rival).get(cast.url("puzzle", old)).text
    assert ("Vorpaline" in page, "Snickersnack" in page, "(5,5)" in page) == (True, False, False)
    assert (sees(cast.player, old), sees(cast.player, new)) == (False, True)


def test_a_puzzle_follows_its_formulas_name_rarity_and_deletion(cast, secret):
    puzzle = store_puzzle(cast.campaign, back_rank("VOR"), 1)
    revise_formula(cast.staff, secret, {"rarity": "common", "name": "Snickersnack", "cost": 3})
    page = browser_of(cast.player).get(cast.url("puzzle", puzzle)).text
    assert ("Vorpaline" in page, "Snickersnack" in page) == (False, True)

    revise_formula(cast.staff, secret, {"rarity": "rare"}, withdraw=True)
    assert (sees(cast.player, puzzle), sees(cast.staff, puzzle)) == (False, True)
    delete_formula(cast.staff, "VOR")
    assert not sees(cast.staff, puzzle)
