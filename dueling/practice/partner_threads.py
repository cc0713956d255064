"""The threads that carry turns from the database to the engine's processes, and answers back."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error, connection

from dueling.practice import replies
from dueling.practice.engine_process import NoAnswerError, Thinker
from larp.base.refusals import ReadOnly

logger = logging.getLogger(__name__)

# One core is left to the site, where there is more than one.
PROCESSES = max(1, min(3, (os.cpu_count() or 1) - 1))
# How soon it finds a turn that nobody woke it for, such as one whose claim has lapsed.
LOOK_SECONDS = 2


class Partner:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._threads: dict[threading.Thread, Thinker] = {}
        self._woken = threading.Event()
        self._stopping = threading.Event()

    def wake(self) -> None:
        """Have the threads look for turns, starting them if need be. Returns at once."""
        with self._lock:
            while len(self._threads) < PROCESSES and not self._stopping.is_set():
                thinker = Thinker()
                thread = threading.Thread(target=self._work, args=[thinker], daemon=True)
                self._threads[thread] = thinker
                thread.start()
        self._woken.set()

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Take up what an earlier server left, and leave no process behind."""
        with suppress(Error, ReadOnly):
            replies.release_claims()
        self.wake()
        try:
            yield
        finally:
            self._stop()

    def _stop(self) -> None:
        with self._lock:
            self._stopping.set()
        self._woken.set()
        for thinker in self._threads.values():
            thinker.dismiss()
        for thread in self._threads:
            thread.join(0.3)

    def _work(self, thinker: Thinker) -> None:
        while not self._stopping.is_set():
            self._woken.clear()
            if not take_turn(thinker) and not self._stopping.is_set():
                self._woken.wait(LOOK_SECONDS)
        thinker.close()
        connection.close()


def take_turn(thinker: Thinker) -> bool:
    """Answer a turn if one is due, and say whether. It never raises: the turn comes again."""
    turn = None
    try:
        turn = replies.claim_turn()
        if turn and (question := replies.question_for(turn)):
            try:
                action = thinker.ask(question)
            except NoAnswerError:
                action = thinker.ask(question)
            replies.store_reply(turn, action)
    except (Error, ReadOnly):
        connection.close()
    except Exception:
        if not thinker.is_dismissed:
            logger.exception("The sparring partner could not answer.")
            with suppress(Exception):
                if turn:
                    replies.put_off(turn)
    else:
        return turn is not None
    return False


partner = Partner()
