"""Staff's writes. They only queue: `worker` plays the games, in a process of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from dueling.lab import queries
from dueling.lab.launcher import tend_queue
from dueling.lab.models import Run
from dueling.lab.questions import BadQuestion, LabQuestion, ask
from dueling.lab.worker import announce
from dueling.traditions.queries import get_tradition
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer

MOST_QUEUED = 30


@writing()
def start_run(viewer: Viewer, question: str, tradition: str = "arcane", **choices: Any) -> Run:
    """Queue a run. `choices` are the keywords of `questions.ask`."""
    viewer.require(Role.STAFF)
    chosen = get_tradition(viewer.campaign, tradition)
    with _refusing():
        return _queue(viewer, ask(question, queries.catalogue(viewer), chosen, **choices))


@writing()
def repeat_run(viewer: Viewer, run: Run, games: int | None = None) -> Run:
    """Queue a new run with the same frozen inputs and seed."""
    question = queries.get_run(viewer, run.uuid).question
    with _refusing():
        question.require_answerable()
        return _queue(viewer, question if games is None else replace(question, games=games))


@writing()
def cancel_run(viewer: Viewer, run: Run) -> Run:
    """Cancel a run. The worker sees that when it next stores its progress."""
    run = queries.get_run(viewer, run.uuid)
    if run.state == Run.State.FINISHED:
        raise Conflict("run_finished", "This run has already finished, so its result is kept.")
    if run.is_unfinished:
        announce()
        run.state = Run.State.CANCELLED
        run.save(update_fields=["state"])
        viewer.audit("lab.cancelled", run, f"Cancelled the lab's run “{run}”")
    return run


@writing()
def keep_finished_run(viewer: Viewer, question: LabQuestion, report: dict[str, Any]) -> Run:
    """Store the report of games that were played elsewhere."""
    viewer.require(Role.STAFF)
    return Run.objects.create(
        campaign=viewer.campaign,
        inputs=question.to_json(),
        state=Run.State.FINISHED,
        done=report["games"],
        total=report["games"],
        report=report,
    )


def _queue(viewer: Viewer, question: LabQuestion) -> Run:
    if queries.runs(viewer).filter(state__in=Run.UNFINISHED).count() >= MOST_QUEUED:
        raise Conflict(
            "lab_busy", f"{MOST_QUEUED} runs are in the queue. Cancel one, or let one finish."
        )
    run = Run.objects.create(
        campaign=viewer.campaign, inputs=question.to_json(), total=question.games
    )
    viewer.audit("lab.started", run, f"Asked the lab “{run}”")
    announce()
    tend_queue()
    return run


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except BadQuestion as error:
        raise Invalid.field(error.field, str(error)) from error
