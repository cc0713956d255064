from datetime import timedelta

import pytest
from django.utils import timezone

from dueling.duels import services as duels
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.practice import services as practising
from dueling.practice.choices import Choices
from dueling.reviews import known_duel, services, working
from dueling.reviews.models import Review
from dueling.reviews.queries import get_subject, study_board
from dueling.reviews.report import report
from larp.campaign.formulas.services import grant_formulas
from tests.cast import Script, browser_of
from tests.helpers import refused, stored_data

PIECES = {"g1": "white wizard", "g8": "black wizard", "a1": "white GAR", "d4": "black GAR"}
PIECES |= dict.fromkeys(["f2", "g2", "h3"], "white pawn")
PIECES |= dict.fromkeys(["f7", "g7", "h6"], "black pawn")


def number(duel):
    return LoadedDuel(duel).log.number


def end(cast, duel, winner="black"):
    return duels.end_duel(cast.referee, duel, number(duel), "ruling", winner, "Dusk")


def lost(cast, *actions, position=None, **options):
    duel = cast.duel(**options)
    duels.set_position(cast.referee, duel, 0, position or {"pieces": PIECES})
    return end(cast, cast.play(duel, *(actions or ("a1a4", "d4a4"))))


def work():
    while job := working.claim():
        job.store(job.question.answer())


def seen(viewer, duel):
    return report(get_subject(viewer, duel_id=duel.uuid).known)


def reviewed(viewer, duel):
    services.request_review(viewer, duel_id=duel.uuid)
    work()
    return seen(viewer, duel)


def test_a_review_is_asked_for_worked_out_once_and_shown(cast):
    duel, script = lost(cast), Script(cast.player)
    url = cast.url("api-duel-review", duel)
    assert (script.get(url).json()["status"], working.claim()) == ("unasked", None)
    assert script.post(url, {}).json()["status"] == "working"
    work()
    before = stored_data()
    review = script.post(url, {}).json()
    assert (working.claim(), stored_data()) == (None, before)
    assert [each["number"] for each in review["positions"]] == [0, 1, 2, 3]
    assert review["positions"][-1]["text"] == "Black is winning."
    (mistake,) = review["mistakes"]
    assert (mistake["number"], mistake["before"], mistake["mark"]) == (2, 1, "blunder")
    assert (mistake["move"], mistake["squares"]) == ("1. GARa4", ["a4"])
    page = browser_of(cast.player).get(cast.url("duel-review", duel))
    assert "This left the Gargoyle on a4 to be taken. Better: White" in page.text


def test_a_line_starts_from_any_position_and_has_an_opinion(cast):
    duel, script = lost(cast), Script(cast.player)
    board = script.post(cast.url("api-duel-line", duel, 1), {"action": "Ra4"}).json()
    assert (board["line"], board["to_act"]) == (["a1a4"], "black")
    opinion = script.post(cast.url("api-duel-opinion", duel, 1), {"line": ["a1a4"]}).json()
    assert (opinion["best"], opinion["text"]) == ("d4a4", "Black is winning.")
    assert script.post(cast.url("api-duel-opinion", duel, 1), {"line": ["a1b2"]}).status_code == 422
    assert script.get(cast.url("api-duel-line", duel, 4)).status_code == 404


def test_a_ruling_keeps_a_review_and_a_reopened_duel_loses_it(cast):
    duel = lost(cast)
    first = reviewed(cast.staff, duel)
    end(cast, duel, "white")
    assert seen(cast.staff, duel)["mistakes"] == first["mistakes"] != []
    services.request_review(cast.referee, duel_id=duel.uuid)
    for _ in range(4):
        duels.take_back(cast.referee, duel, number(duel))
    assert (working.claim(), Review.objects.count()) == (None, 1)
    with refused("not_finished"):
        seen(cast.staff, duel)
    end(cast, cast.play(duel, first["mistakes"][0]["better"]))
    assert seen(cast.staff, duel)["status"] == "unasked"
    assert reviewed(cast.staff, duel)["mistakes"] == []


def test_a_step_that_was_lost_is_taken_again_and_counts_once(cast, time_machine):
    duel = lost(cast)
    services.request_review(cast.player, duel_id=duel.uuid)
    first = working.claim()
    assert working.claim() is None
    time_machine.move_to(timezone.now() + working.CLAIM + timedelta(seconds=1))
    second = working.claim()
    answer = second.question.answer()
    second.store(answer)
    first.store(answer)
    assert seen(cast.player, duel)["done"] == len(answer)
    work()
    assert seen(cast.player, duel)["status"] == "ready"


def fail_until_given_up(time_machine):
    """Claims each step as it comes due and answers none. Returns the last."""
    for _ in range(working.MOST_TRIES):
        job = working.claim()
        assert job
        time_machine.move_to(timezone.now() + working.CLAIM + timedelta(seconds=1))
    assert working.claim() is None
    return job


def test_a_step_that_always_fails_stops_its_review_until_it_is_asked_for(cast, time_machine):
    duel = lost(cast)
    services.request_review(cast.player, duel_id=duel.uuid)
    job = working.claim()
    job.store(job.question.answer()[:1])
    fail_until_given_up(time_machine)
    assert seen(cast.player, duel)["status"] == "failed"
    again = Script(cast.player).post(cast.url("api-duel-review", duel), {}).json()
    assert (again["status"], again["done"]) == ("working", 1)
    work()
    assert seen(cast.player, duel)["status"] == "ready"


def test_a_step_that_was_only_slow_takes_its_review_up_again(cast, time_machine):
    duel = lost(cast)
    services.request_review(cast.player, duel_id=duel.uuid)
    slow = fail_until_given_up(time_machine)
    slow.store(slow.question.answer())
    work()
    assert seen(cast.player, duel)["status"] == "ready"


def test_only_so_many_reviews_wait(cast, monkeypatch):
    monkeypatch.setattr(services, "MOST_IN_ALL", services.MOST_EACH + 1)
    *allowed, last = (lost(cast) for _ in range(services.MOST_EACH + 1))
    for duel in allowed * 2:
        services.request_review(cast.player, duel_id=duel.uuid)
    with refused("too_many_reviews"):
        services.request_review(cast.player, duel_id=last.uuid)
    services.request_review(cast.rival, duel_id=last.uuid)
    with refused("too_many_reviews"):
        services.request_review(cast.staff, duel_id=last.uuid)


def test_there_is_none_with_no_moves_or_during_a_real_duel(cast):
    duel = lost(cast)
    with refused("no_moves"):
        seen(cast.player, end(cast, cast.duel()))
    cast.duel()
    with refused("in_real_duel"):
        seen(cast.player, duel)


def test_a_very_long_duel_is_cut_short(cast, monkeypatch):
    monkeypatch.setattr(known_duel, "MOST_ACTIONS", 2)
    duel = lost(cast, "a1a4", "d4d5", "a4a5")
    review = reviewed(cast.player, duel)
    assert (review["is_cut_short"], [each["number"] for each in review["mistakes"]]) == (True, [2])
    assert "only its first 2" in browser_of(cast.player).get(cast.url("duel-review", duel)).text


def test_practice_is_reviewed_from_its_muster(cast):
    practice = practising.start_practice(cast.player, Choices())
    practising.play(cast.player, practice, 0, "done")
    practising.resign(cast.player, practice, 1)
    services.request_review(cast.player, practice_id=practice.uuid)
    work()
    (mistake,) = (
        Script(cast.player).get(cast.url("api-practice-review", practice)).json()["mistakes"]
    )
    assert (mistake["move"], mistake["kind"]) == ("done in the muster", "budget_unspent")


# Black could have promoted, and in the running tradition summoned, to a secret that mates.
TEMPTING = {"g1": "white wizard", "g8": "black wizard", "b2": "black pawn"}
TEMPTING |= dict.fromkeys(["f2", "g2", "h2"], "white pawn")


@pytest.mark.parametrize("tradition", ["arcane", "running"])
def test_a_formula_that_was_never_shown_changes_nothing_that_others_are_told(cast, tradition):
    def played():
        position = {"pieces": TEMPTING, "to_act": "black"}
        return lost(cast, "g8h8", position=position, tradition=tradition)

    def told(viewer, duel):
        review, script = reviewed(viewer, duel), Script(viewer)
        line = script.get(cast.url("api-duel-line", duel, 1)).json()
        del line["id"], line["log"]
        opinion = script.post(cast.url("api-duel-opinion", duel, 1), {}).json()
        guesses = [
            script.post(cast.url("api-duel-line", duel, 1), {"action": action}).json()
            for action in ("b2b1=AAA", "AAA@a8", "aardwolf@a8")
        ]
        return review, line, opinion, guesses

    without = played()
    secret = {"code": "AAA", "name": "Aardwolf", "movement": "QN", "cost": 1, "limit": 2}
    cast.campaign.formulas.create(**secret, type="beast", rarity="rare", icon="summon")
    grant_formulas(cast.staff, cast.marrow, ["AAA"])
    holding = played()
    for viewer in (cast.player, cast.referee):
        assert told(viewer, holding) == told(viewer, without)
        for url in (cast.url("duel-review", holding), cast.url("duel-lines", holding, 1)):
            assert "Aardwolf" not in browser_of(viewer).get(url).text
    for viewer in (cast.rival, cast.staff):
        assert reviewed(viewer, holding)["positions"] != reviewed(viewer, without)["positions"]
        assert "Aardwolf" in browser_of(viewer).get(cast.url("duel-lines", holding, 1)).text


def test_an_imported_formula_is_not_taken_for_a_common_one(cast):
    duel = lost(cast, "a1a2", position={"pieces": PIECES | {"d4": "black pawn"}})
    settings = duel.settings | {"foreign_codes": list(duel.settings["cards"])}
    Duel.objects.filter(pk=duel.pk).update(settings=settings)
    board = study_board(get_subject(cast.referee, duel_id=duel.uuid), 1)
    assert list(board.setup.white.grimoire) == ["GAR"]
    assert [card["name"] for card in board.state()["hands"]["black"]] == ["Unrevealed"]
