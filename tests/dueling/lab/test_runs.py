import re
import threading
from html import unescape

import pytest
from django.db import OperationalError

from dueling import experiments
from dueling.lab import launcher, services, worker
from dueling.lab.models import Run
from dueling.lab.worker import taking_turn
from larp.base.models import Site
from tests.cast import browser_of
from tests.helpers import form_values, refused

SMALL = {"formulas": ["STE", "GAR"], "games": 20, "seed": 7}


def work(stopping=None):
    worker.work(stopping or threading.Event(), workers=1, most_plies=0)


def states():
    return list(Run.objects.order_by("id").values_list("state", flat=True))


def test_a_run_is_asked_on_the_page_and_repeated_from_frozen_inputs(cast):
    staff = browser_of(cast.staff)
    values = form_values(staff.get(cast.url("lab"), {"movement": "WN", "cost": "3"}))
    values |= SMALL | {"in_play": "chosen"}
    address = staff.post(cast.url("lab"), values).url
    assert staff.post(cast.url("lab"), values).url == address
    first = Run.objects.get()
    cast.campaign.formulas.filter(code="STE").update(movement="Q")
    again = staff.post(cast.url("repeat-lab-run", first), {"games": 20}).url
    assert "1 is ahead of this one" in staff.get(again).text
    work()
    second, first = Run.objects.all()
    assert (second.inputs, second.report) == (first.inputs, first.report)
    assert (first.state, first.done, first.report["games"]) == ("finished", 20, 20)
    assert "The movement WN costs 3" in staff.get(address).text
    assert services.repeat_run(cast.staff, first, 80).inputs == first.inputs | {"games": 80}
    with refused("run_finished"):
        services.cancel_run(cast.staff, first)


def finished(cast, worth, **subject):
    run = services.start_run(cast.staff, "worth", **SMALL, **subject)
    estimate = {"value": worth, "low": worth - 0.5, "high": worth + 0.5}
    report = {"games": 20, "worth": estimate}
    Run.objects.filter(pk=run.pk).update(state="finished", report=report)
    return cast.url("lab-run", run)


def link_on(page, label):
    return unescape(re.search(f'href="([^"]*)">{label}<', page.text)[1])


def test_a_verdict_leads_to_an_erratum_with_the_measured_cost(cast):
    staff, steed = browser_of(cast.staff), cast.campaign.formulas.filter(code="STE")
    verdict = finished(cast, 12.2, formula="STE")
    erratum = link_on(staff.get(verdict), "Revise its cost to 12")
    staff.post(erratum, form_values(staff.get(erratum)) | {"note": "It won too often."})
    assert steed.get().cost == 12
    assert link_on(staff.get(verdict), "Revise the formula") == cast.url("edit-formula", "STE")


def test_a_verdict_suggests_no_cost_if_it_is_fair_or_for_an_old_movement(cast):
    staff, steed = browser_of(cast.staff), cast.campaign.formulas.filter(code="STE")
    assert "Revise the formula" in staff.get(finished(cast, steed.get().cost, formula="STE")).text
    verdict = finished(cast, 12.2, formula="STE")
    steed.update(movement="Q")
    assert "Revise the formula" in staff.get(verdict).text


def test_a_verdict_on_a_typed_movement_leads_to_a_new_formula(cast):
    staff = browser_of(cast.staff)
    verdict = staff.get(finished(cast, 14.6, movement="WN", cost=3))
    values = form_values(staff.get(link_on(verdict, "Make it a formula")))
    assert (values["movement"], values["cost"]) == ("WN", "15")


def test_the_page_ignores_what_it_hides_and_keeps_what_it_refuses(cast):
    staff = browser_of(cast.staff)
    values = form_values(staff.get(cast.url("lab"))) | {"movement": "W?", "in_play": "common"}
    refusal = staff.post(cast.url("lab"), values | {"formulas": ["ROC"]})
    kept = form_values(refusal)
    assert (refusal.status_code, kept["movement"], kept["formulas"]) == (400, "W?", "ROC")
    staff.post(cast.url("lab"), values | {"formula": "DRA", "cost": "-1", "formulas": ["ROC"]})
    question = Run.objects.get().question
    common = cast.campaign.formulas.filter(rarity="common")
    assert question.subject.name == "Dragon"
    assert {each.code for each in question.grimoire} == {each.code for each in common}


@pytest.mark.parametrize(
    ("mishap", "outcome"),
    [
        ("cancel", ["cancelled", "finished"]),
        ("fault", ["failed", "finished"]),
        ("server dies", ["waiting", "waiting"]),
        ("read-only", ["waiting", "waiting"]),
    ],
)
def test_a_run_that_is_cut_short_says_why_or_waits_again(cast, monkeypatch, mishap, outcome):
    first, _ = (services.start_run(cast.staff, "edge", **SMALL) for _ in range(2))
    stopping = threading.Event()
    mishaps = [
        {
            "cancel": lambda: services.cancel_run(cast.staff, first),
            "fault": lambda: 1 / 0,
            "server dies": stopping.set,
            "read-only": lambda: Site(pk=1, read_only_reason="At camp").save(),
        }[mishap]
    ]

    def play(experiment, workers, on_progress):
        assert on_progress(5, 20)
        if mishaps:
            mishaps.pop()()
        return {"games": 20} if on_progress(6, 20) else None

    monkeypatch.setattr(experiments, "run", play)
    monkeypatch.setattr(worker, "STORE_SECONDS", 0)
    work(stopping)
    first.refresh_from_db()
    assert (states(), first.done, first.report) == (outcome, 0 if "waiting" in outcome else 5, None)


def test_a_run_that_nobody_is_playing_starts_again_and_gives_the_same_answer(cast):
    """As after a power cut, or a restore of a backup that was taken meanwhile."""
    services.start_run(cast.staff, "edge", **SMALL)
    Run.objects.update(state="running", done=7)
    services.start_run(cast.staff, "edge", **SMALL)
    with taking_turn() as is_ours:
        assert is_ours
        worker.requeue_abandoned()
        assert states() == ["running", "waiting"]
    worker.requeue_abandoned()
    assert list(Run.objects.values_list("state", "done")) == [("waiting", 0)] * 2
    work()
    second, first = Run.objects.all()
    assert (first.state, first.report) == ("finished", second.report)


def test_a_run_is_not_failed_by_the_loss_of_the_database(cast, monkeypatch):
    def play(experiment, workers, on_progress):
        raise OperationalError("the connection is lost")

    services.start_run(cast.staff, "edge", **SMALL)
    monkeypatch.setattr(experiments, "run", play)
    with pytest.raises(OperationalError):
        work()
    worker.requeue_abandoned()
    assert states() == ["waiting"]


def test_a_worker_that_cannot_start_is_not_tried_for_ever(cast, monkeypatch, tmp_path):
    services.start_run(cast.staff, "edge", **SMALL)
    monkeypatch.setattr("sys.executable", tmp_path / "missing")
    assert launcher._run_worker() == launcher.CRASHED
    launcher._clear_up_after_crash()
    assert states() == ["failed"]
