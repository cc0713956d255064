from datetime import date, timedelta

import pytest
from django.test import Client

from dueling.puzzles import searching
from dueling.puzzles.models import Attempt, Puzzle
from dueling.puzzles.queries import daily_puzzle, get_puzzle, next_puzzle, visible_puzzles
from dueling.puzzles.stock import stock
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.services import revise_formula
from larp.campaign.merging.queries import plan_merge
from larp.campaign.merging.services import merge
from larp.campaign.people import keys
from larp.campaign.people.displays import issue_display
from larp.campaign.people.members import add_member
from tests.cast import Script, browser_of
from tests.puzzles import MORPHY, back_rank, store_puzzle


@pytest.fixture
def puzzle(cast):
    return store_puzzle(cast.campaign, MORPHY, 2)


@pytest.fixture
def send(cast, puzzle):
    script = Script(cast.player)
    return lambda part="", **body: script.post(cast.url(f"api-puzzle{part}", puzzle), body).json()


def outcome(cast, puzzle):
    return get_puzzle(cast.player, puzzle.uuid).outcome


def test_a_new_campaign_has_puzzles_and_searches_for_none(cast):
    page = browser_of(cast.player).get(cast.url("puzzles"))
    assert "Solve a puzzle" in page.text
    assert page.context["next"].puzzle.mate_in == 1
    assert Script(cast.player).get(cast.url("api-puzzles")).json()["count"] == len(stock())
    assert searching.claim() is None


def test_the_right_actions_are_answered_and_remembered(cast, puzzle, send):
    state = send(action="GARa6")
    assert state["line"] == ["a1a6", "b7a6"]
    assert (state["progress"], state["prompt"]) == ("solving", "Now mate in 1.")
    assert outcome(cast, puzzle) == ""
    state = send(line=state["line"], action="b7")
    assert (state["progress"], state["status"]) == ("finished", "checkmate")
    assert outcome(cast, puzzle) == "solved"

    send("-solution")
    send(action="a1a2")
    assert outcome(cast, puzzle) == "solved"
    assert get_puzzle(cast.rival, puzzle.uuid).outcome == ""


def test_a_wrong_action_is_shown_its_refutation(cast, puzzle, send):
    state = send(action="a1a7")
    assert (state["line"], state["acts_for"]) == (["a1a7", "b8a7"], [])
    assert state["progress"] == "refuted"
    assert "Now there is no mate in 1 move." in state["remark"]["text"]
    assert send(line=state["line"], action="b6a7")["code"] == "wrong_line"
    assert send(line=["a1a6", "b7a6"], action="c8d8")["code"] == "wrong_action"
    assert send(line=["a1a6", "b7a6"], action="b6b7")["progress"] == "finished"
    assert outcome(cast, puzzle) == "helped"


def test_an_illegal_action_is_no_wrong_answer(cast, puzzle, send):
    assert send(action="a1b2")["code"] == "cannot_reach"
    assert outcome(cast, puzzle) == ""


def test_the_solution_comes_only_when_it_is_asked_for(cast, puzzle, send):
    hinted = send("-hint")
    assert hinted["marks"] == {"goal": [], "hint": ["a1"], "arrows": []}
    assert outcome(cast, puzzle) == "begun"
    staff = browser_of(cast.staff)
    pages = [staff.get(cast.url(name, puzzle)).text for name in ("puzzle", "puzzle-prop")]
    for text in (*pages, str(hinted), str(send(action="a1a2"))):
        assert not any(sign in text for sign in ('"a1a6"', "'a1a6'", "a1 moves to a6", "escapes"))
    # A line of the right first action tells no more than one of a wrong one.
    assert send(line=["a1a6"]) == send(line=["a1a2"])

    assert send("-solution")["line"] == ["a1a6", "b7a6", "b6b7"]
    assert outcome(cast, puzzle) == "shown"
    assert "a1 moves to a6" in staff.get(cast.url("puzzle-solution", puzzle)).text


def test_staff_in_a_real_duel_get_no_solution(cast, puzzle):
    cast.duel(white=cast.character("Sunniva", cast.staff))
    client = browser_of(cast.staff)
    assert client.get(cast.url("puzzle-solution", puzzle)).status_code == 403
    assert "Go to your duel" in client.get(cast.url("puzzles")).text


def test_the_prop_warns_of_a_formula_that_is_not_common(cast, puzzle):
    client, secret = browser_of(cast.staff), store_puzzle(cast.campaign, back_rank("DRA"), 1)
    assert "not common: Dragon" in client.get(cast.url("puzzle-prop", secret)).text
    assert "not common" not in client.get(cast.url("puzzle-prop", puzzle)).text


def test_next_grows_longer_and_never_repeats(cast):
    lengths = []
    while seen := next_puzzle(visible_puzzles(cast.player)):
        lengths.append(seen.puzzle.mate_in)
        Attempt.objects.create(member=cast.player.member, puzzle=seen.puzzle.uuid, outcome="solved")
    assert (lengths[:7], len(lengths)) == ([1, 1, 1, 2, 2, 2, 3], len(stock()))
    last = browser_of(cast.player).get(cast.url("next-puzzle", stock()[0]), follow=True)
    assert "You have finished them all" in last.text


def test_the_daily_puzzle_stays_all_day_and_differs_through_a_week(cast, at):
    def today():
        return daily_puzzle(cast.campaign).puzzle.uuid

    week = []
    for days in range(7):
        day = date(2031, 5, 1) + timedelta(days)
        at(f"{day} 00:01")
        week.append(today())
        for file in "bcde":
            pieces = back_rank("GAR") | {f"{file}{2 + days % 4}": "white pawn"}
            pieces |= {"h2": "white pawn"} if days > 3 else {}
            store_puzzle(cast.campaign, pieces, 1, is_of_commons=True)
        at(f"{day} 23:59")
        assert today() == week[-1]
    assert len(set(week)) == 7


def test_the_display_shows_the_daily_puzzle_of_common_formulas_only(cast):
    screen = Client()
    screen.post("/display/", {"secret": keys.secret_of(issue_display(cast.staff))})
    seen = daily_puzzle(cast.campaign)
    page = screen.get("/display/boards/")
    assert page.context["daily"]["url"].endswith(cast.url("puzzle", seen.puzzle))
    assert all(card["name"] in page.text for card in seen.cards.values())
    assert "data-seldom" not in page.text
    cast.duel()
    assert "data-seldom" in screen.get("/display/boards/").text

    store_puzzle(cast.campaign, back_rank("GAR"), 1, is_of_commons=True)
    for formula in cast.campaign.formulas.filter(rarity="common").exclude(code="WIS"):
        revise_formula(cast.staff, formula, {"rarity": "rare"})
    page = screen.get("/display/boards/")
    assert (page.context["daily"], "Gargoyle" in page.text) == (None, False)


def test_merging_twins_joins_what_they_have_solved(cast):
    twin, (first, second, *_) = Viewer.of(add_member(cast.staff, "Pat Twin")), stock()
    for viewer, tried in ((cast.player, [first]), (twin, [first, second])):
        for each in tried:
            Script(viewer).post(cast.url("api-puzzle-solution", each), {})
    job = searching.claim(), searching.claim()
    stays, goes = cast.player.member, twin.member
    merge(cast.organiser, stays, goes, plan_merge(cast.organiser, stays, goes).fingerprint)
    assert sorted(Attempt.objects.values_list("member", "puzzle")) == sorted(
        (stays.pk, each.uuid) for each in (first, second)
    )
    # A step of the twin's search was under way.
    job[1].store(None)
    assert not Puzzle.objects.exists()
