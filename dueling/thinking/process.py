"""The engine in a low-priority process of its own, which needs no Django.

It reads pickled questions from its input and writes their answers. The end of that input
ends it, and the system closes the pipe however the server dies, so it is never left behind.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast

from larp.base.selfplay.background import work_in_background

PATIENCE_SECONDS = 60
Answer = TypeVar("Answer", covariant=True)
_BROKEN = (OSError, EOFError, pickle.UnpicklingError)


class Question(Protocol[Answer]):
    """Anything that can be pickled, from a module that imports no Django."""

    def answer(self) -> Answer: ...


class NoAnswerError(Exception):
    """The process died, or took too long."""


class Thinker:
    """One process, started on first use and again after it dies. One thread at a time may ask."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.is_dismissed = False

    def ask(self, question: Question[Answer]) -> Answer:
        """Raises `NoAnswerError` if a second process fails too: the first may have died idle."""
        try:
            return self._ask(question)
        except NoAnswerError:
            return self._ask(question)

    def _ask(self, question: Question[Answer]) -> Answer:
        if self.is_dismissed:
            raise NoAnswerError("The server is stopping.")
        process = self.process = self.process or _spawn()
        assert process.stdin
        assert process.stdout
        alarm = threading.Timer(PATIENCE_SECONDS, process.kill)
        alarm.daemon = True
        alarm.start()
        try:
            # Wrapped, so that the thread that listens need not import what the question does.
            pickle.dump(pickle.dumps(question), process.stdin)
            process.stdin.flush()
            return cast(Answer, pickle.load(process.stdout))
        except _BROKEN:
            self.close()
            message = f"The engine's process ended with status {process.returncode}."
            raise NoAnswerError(message) from None
        finally:
            alarm.cancel()

    def dismiss(self) -> None:
        """Kill the process for good. Any thread may call it."""
        self.is_dismissed = True
        if process := self.process:
            process.kill()

    def close(self) -> None:
        process, self.process = self.process, None
        if process:
            # Leaving the block closes the pipes and waits.
            with suppress(OSError), process:
                process.kill()
            process.wait()


def _spawn() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-m", "dueling.thinking.process"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
        # A group of its own, out of Ctrl-C's reach. Each system ignores the other's way.
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _serve() -> None:
    work_in_background()
    questions: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        # Not through sys.stdin, whose lock this thread would hold as a failing process exits.
        with open(sys.stdin.fileno(), "rb", closefd=False) as pipe, suppress(*_BROKEN):
            while True:
                questions.put(pickle.load(pipe))
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as pipe:
        while True:
            question: Question[Any] = pickle.loads(questions.get())
            pipe.write(pickle.dumps(question.answer()))
            pipe.flush()


if __name__ == "__main__":
    _serve()
