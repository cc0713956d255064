import threading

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
    monkeypatch.setattr(launcher, "COMMAND", [tmp_path / "missing"])
    assert launcher._run_worker() == launcher.CRASHED
    launcher._clear_up_after_crash()
    assert states() == ["failed"]
