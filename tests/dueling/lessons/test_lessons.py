from decimal import Decimal

import pytest

from dueling.challenges import services as challenges
from dueling.duels import services as duels
from dueling.lessons.basics import BASICS
from dueling.lessons.queries import is_newcomer
from dueling.rules import TRADITIONS
from dueling.traditions.services import create_tradition
from larp.base.models import Site
from larp.campaign.formulas.services import grant_formulas
from tests.cast import Script, browser_of


class Learner:
    def __init__(self, cast, viewer=None):
        self.cast, self.script = cast, Script(viewer or cast.player)

    def url(self, key, step):
        route = "api-formula-lesson-step" if key.isupper() else "api-lesson-step"
        return self.cast.url(route, key, step)

    def play(self, key, step, action, line=()):
        return self.script.post(self.url(key, step), {"line": list(line), "action": action}).json()

    def solve(self, key, step):
        state = self.script.get(self.url(key, step)).json()
        assert not state["is_solved"]
        while not state["is_solved"]:
            state = self.play(key, step, state["help"]["action"], state["line"])
        return state

    def finish(self, key):
        for step in range(2, self.solve(key, 1)["step_count"] + 1):
            self.solve(key, step)

    def progress(self):
        rows = self.script.get(self.cast.url("api-duel-lessons")).json()["results"]
        return {row["key"]: (row["steps_done"], row["is_finished"]) for row in rows}


@pytest.fixture
def learner(cast):
    return Learner(cast)


def test_the_basics_can_be_finished_and_then_the_invitation_goes(cast, learner):
    page = browser_of(cast.player)
    assert "New to dueling?" in page.get(cast.url("duels")).text

    for key in BASICS:
        learner.finish(key)

    assert all(learner.progress()[key][1] for key in BASICS)
    assert "New to dueling?" not in page.get(cast.url("duels")).text
    assert Learner(cast, cast.rival).progress()["wizard"] == (0, False)


@pytest.mark.parametrize("movement", ["mfW", "Q", None])
def test_the_basics_need_none_of_the_starters(cast, learner, movement):
    commons = cast.campaign.formulas.filter(rarity="common")
    commons.update(**{"movement": movement, "cost": 0} if movement else {"rarity": "rare"})

    for key in BASICS:
        learner.finish(key)

    assert "Tower" in learner.solve("check", 1)["prompt"]
    assert "Gargoyle" not in browser_of(cast.player).get(cast.url("duel-rules")).text


def test_they_use_the_campaigns_words_pieces_and_traditions(cast, learner):
    cast.campaign.bones_term, cast.campaign.mana_rate = "Runes", Decimal("1.50")
    cast.campaign.save()
    cast.campaign.formulas.filter(code="GAR").update(name="Siege Ox")
    way = TRADITIONS["arcane"].to_json() | {"name": "Marsh", "promotion": "none"}
    create_tradition(cast.staff, way, "")

    assert (
        "your full Runes, or your full Mana times 1.5."
        in learner.solve("muster", 2)["remark"]["text"]
    )
    assert "Siege Ox" in learner.solve("check", 1)["prompt"]
    page = browser_of(cast.player).get(cast.url("duel-lesson", "promotion"))
    assert "In the Marsh tradition, pawns are never promoted." in page.text


@pytest.mark.parametrize(
    ("key", "step", "action", "words"),
    [
        ("wizard", 1, "e1e3", "no move that reaches e3. It steps one square in any direction"),
        ("wizard", 4, "d3d4", "A pawn steps straight forward, and captures diagonally forward."),
        ("wizard", 4, "d4d5", "Only the pawn on d3 moves"),
        ("muster", 1, "done", "That would end your muster for good"),
        ("muster", 1, "STE@b4", "it goes on rank 2"),
        ("salute", 1, "c2c7", "first move is a salute. Choose a peaceful move."),
        ("salute", 2, "c2e2", "may not give check"),
        ("salute", 3, "a1a2", "is there for the taking"),
        ("check", 1, "a3b3", "From b3 the Gargoyle does not attack the black wizard on e7."),
        ("check", 2, "e1e2", "Your wizard must always end your move safe."),
        ("check", 3, "e1d1", "this time block the line"),
        ("check", 4, "a1h1", "That is check, but the black wizard escapes to g8."),
        ("promotion", 3, "c7c8=STE", "From c8 the Steed does not attack"),
    ],
)
def test_a_wrong_action_is_explained_and_counts_for_nothing(learner, key, step, action, words):
    refusal = learner.play(key, step, action)

    assert refusal["code"] == "wrong_action"
    assert words in refusal["message"]
    assert learner.progress()[key] == (0, False)


@pytest.mark.parametrize(
    ("key", "step", "line"),
    [
        ("wizard", 1, ["e1e2"]),
        ("wizard", 1, ["Ke2"]),
        ("wizard", 3, ["d1d3", "d3d4", "d4d5", "d5d6", "d6d7", "d7d8"]),
        ("muster", 2, ["done"]),
        ("muster", 2, ["done", "done"]),
        ("muster", 1, ["done", "done"]),
        ("check", 4, ["a1a2"]),
        ("check", 4, ["a1a2", "h8g8"]),
        ("check", 1, ["a3b3", "e7e6"]),
    ],
)
def test_a_line_that_the_page_would_never_send_does_no_harm(learner, key, step, line):
    for body in ({}, {"action": "done"}, {"action": "a2a8"}):
        reply = learner.script.post(learner.url(key, step), {"line": line, **body})
        assert reply.status_code in (200, 422)


def test_a_lesson_resumes_where_it_was_left_and_never_goes_back(cast, learner):
    def opens_at():
        return (
            browser_of(cast.player).get(cast.url("duel-lesson", "check")).context["state"]["step"]
        )

    for step in (1, 2, 1):
        learner.solve("check", step)
    assert opens_at() == 3

    learner.finish("check")
    learner.solve("check", 1)
    assert opens_at() == 1
    assert learner.progress()["check"] == (4, True)


def test_a_new_formula_comes_with_a_lesson_which_starts_afresh_after_errata(cast, learner):
    assert "HOU" not in learner.progress()
    grant_formulas(cast.staff, cast.ysolde, ["HOU"])
    page = browser_of(cast.player).get(cast.url("formula", "HOU"))
    assert cast.url("formula-lesson", "HOU") in page.text

    learner.finish("HOU")
    assert learner.progress()["HOU"][1]

    cast.campaign.formulas.filter(code="HOU").update(movement="nZ")
    assert learner.progress()["HOU"] == (0, False)
    learner.solve("HOU", 1)
    assert learner.progress()["HOU"] == (1, False)


def test_a_secret_formulas_lesson_is_refused_like_that_of_none(cast, learner):
    def answers(code):
        url = learner.url(code, 1)
        replies = [learner.script.get(url), learner.script.post(url, {"action": "d3d4"})]
        page = browser_of(cast.player).get(cast.url("formula-lesson", code))
        return [(reply.status_code, reply.json()) for reply in replies], page.status_code

    assert answers("DRA") == answers("ZZZ")
    assert answers("DRA")[1] == 404
    assert Learner(cast, cast.rival).solve("DRA", 1)["is_solved"]


def test_a_guess_in_a_basic_lesson_tells_nothing(learner):
    def answers(word):
        tries = (("muster", 1, f"{word}@a2"), ("promotion", 1, f"b7b8={word}"))
        return [learner.play(*each)["message"].lower().replace(word, "it") for each in tries]

    assert answers("dragon") == answers("wombat")


def test_a_formula_that_was_only_faced_is_taught_as_it_was_met(cast, learner):
    pieces = {"a1": "white wizard", "h8": "black wizard", "d7": "black DRA"}
    duels.set_position(cast.referee, cast.duel(), 0, {"pieces": pieces})
    cast.campaign.formulas.filter(code="DRA").update(movement="(6,1)", name="Renamed")

    card = learner.solve("DRA", 1)["formulas"]["DRA"]

    assert (card["name"], card["movement"]) == ("Dragon", "Q")


def test_a_newcomer_is_invited_from_a_first_duel_but_not_a_second(cast):
    page, first = browser_of(cast.player), cast.duel()
    assert "New to dueling?" in page.get(cast.url("duel", first)).text

    duels.resign(cast.player, first, 0)

    assert not is_newcomer(cast.player)
    assert "New to dueling?" not in page.get(cast.url("duel", cast.duel())).text


def test_a_first_challenge_invites_its_players_but_not_a_referee(cast):
    url = cast.url("challenge", challenges.issue(cast.player, cast.ysolde, cast.marrow))

    assert "New to dueling?" in browser_of(cast.rival).get(url).text
    assert "New to dueling?" not in browser_of(cast.referee).get(url).text


def test_a_read_only_site_still_teaches(learner, monkeypatch):
    monkeypatch.setattr(Site, "why_read_only", lambda: "The game is at camp.")

    assert learner.solve("wizard", 1)["is_solved"]
    assert learner.progress()["wizard"] == (0, False)
