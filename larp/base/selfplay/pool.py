"""Playing many games on every core."""

import multiprocessing
import os
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import TypeVar

from larp.base.selfplay.background import holding_interrupts, work_in_background

Game = TypeVar("Game")
Result = TypeVar("Result")
Progress = Callable[[int, int], bool]
_REPORT_SECONDS = 0.5


def play_all(
    play: Callable[[Game], Result],
    games: Sequence[Game],
    workers: int | None,
    on_progress: Progress,
) -> list[Result] | None:
    """Play the games and return their results in order, or None once `on_progress` is False.

    With one worker they are played in this process. None stands for one a core.
    """
    workers = workers or os.cpu_count() or 1
    if workers == 1:
        results = _here(play, games, on_progress)
    else:
        results = _apart(play, games, workers, on_progress)
    return results if results is not None and on_progress(len(games), len(games)) else None


def _here(
    play: Callable[[Game], Result], games: Sequence[Game], on_progress: Progress
) -> list[Result] | None:
    results: list[Result] = []
    reported = -_REPORT_SECONDS
    for game in games:
        if time.monotonic() - reported >= _REPORT_SECONDS:
            reported = time.monotonic()
            if not on_progress(len(results), len(games)):
                return None
        results.append(play(game))
    return results


def _apart(
    play: Callable[[Game], Result], games: Sequence[Game], workers: int, on_progress: Progress
) -> list[Result] | None:
    # Leaving the block ends the workers at once, which an executor's does not.
    context = multiprocessing.get_context("spawn")
    with ExitStack() as stack:
        with holding_interrupts():
            pool = stack.enter_context(context.Pool(min(workers, len(games)), work_in_background))
        crew = multiprocessing.active_children()
        results = [pool.apply_async(play, [game]) for game in games]
        while waiting := [result for result in results if not result.ready()]:
            if not on_progress(len(games) - len(waiting), len(games)):
                return None
            if not all(worker.is_alive() for worker in crew):
                raise RuntimeError("A process that was playing games has been killed.")
            waiting[-1].wait(_REPORT_SECONDS)
        return [result.get() for result in results]
