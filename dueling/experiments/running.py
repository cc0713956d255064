"""Playing an experiment's bouts on every core."""

import multiprocessing
import os
import time
from collections.abc import Callable

from dueling.engine.background import work_in_background
from dueling.experiments.bouts import Bout, Outcome, play
from dueling.experiments.questions import Experiment, Report

Progress = Callable[[int, int], bool]
_REPORT_SECONDS = 0.5


def run(
    experiment: Experiment, *, workers: int | None = None, on_progress: Progress = lambda *_: True
) -> Report | None:
    """Returns None as soon as `on_progress(done, total)` returns False.

    The report depends on the experiment alone. With one worker it is played in this process.
    """
    bouts, workers = experiment.bouts(), workers or os.cpu_count() or 1
    outcomes = _here(bouts, on_progress) if workers == 1 else _apart(bouts, workers, on_progress)
    if outcomes is None or not on_progress(len(bouts), len(bouts)):
        return None
    return experiment.report(outcomes)


def _here(bouts: list[Bout], on_progress: Progress) -> list[Outcome] | None:
    outcomes: list[Outcome] = []
    reported = -_REPORT_SECONDS
    for bout in bouts:
        if time.monotonic() - reported >= _REPORT_SECONDS:
            reported = time.monotonic()
            if not on_progress(len(outcomes), len(bouts)):
                return None
        outcomes.append(play(bout))
    return outcomes


def _apart(bouts: list[Bout], workers: int, on_progress: Progress) -> list[Outcome] | None:
    # Leaving the block ends the workers at once, which an executor's does not.
    context = multiprocessing.get_context("spawn")
    with context.Pool(min(workers, len(bouts)), work_in_background) as pool:
        crew = multiprocessing.active_children()
        results = [pool.apply_async(play, [bout]) for bout in bouts]
        while waiting := [result for result in results if not result.ready()]:
            if not on_progress(len(bouts) - len(waiting), len(bouts)):
                return None
            if not all(worker.is_alive() for worker in crew):
                raise RuntimeError("A process that was playing games has been killed.")
            waiting[-1].wait(_REPORT_SECONDS)
        return [result.get() for result in results]
