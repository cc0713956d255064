"""Child processes, which trade pickled messages with their parent. It needs no Django.

The end of its input ends a child. The system closes that pipe however the parent dies, so no
child is left behind.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any

_WATCH_SECONDS = 0.1
_BROKEN = (OSError, EOFError, pickle.UnpicklingError)


class ChildLost(Exception):
    """The process died, or was killed for taking too long."""


class Child:
    """A module run as a program, which makes a `Parent`. One thread at a time may talk to it."""

    def __init__(self, module: str, variables: Mapping[str, str] | None = None) -> None:
        self.process = subprocess.Popen(
            # -P keeps whatever lies in the current folder from being imported.
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **(variables or {})},
            # Ctrl-C is the parent's to answer. Each system ignores the other's way to say so.
            # A new session would not do: Linux shares time by session, whatever the priority.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def send(self, message: object) -> None:
        assert self.process.stdin
        with self._noticing_loss():
            # Wrapped, so that the thread that listens need not import what the message does.
            pickle.dump(pickle.dumps(message), self.process.stdin)
            self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        with self._noticing_loss():
            return pickle.load(self.process.stdout)

    @contextmanager
    def within(self, seconds: float, stopping: threading.Event | None = None) -> Iterator[None]:
        """Kill the process if the block lasts longer than that, or if `stopping` is set."""
        deadline, is_over = monotonic() + seconds, threading.Event()

        def watch() -> None:
            while not is_over.wait(_WATCH_SECONDS):
                if monotonic() > deadline or (stopping and stopping.is_set()):
                    self.process.kill()

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            is_over.set()

    def close(self) -> None:
        """Kill the process, and wait until it has gone."""
        # Leaving the block closes the pipes.
        with suppress(OSError), self.process:
            self.process.kill()
        self.process.wait()

    @contextmanager
    def _noticing_loss(self) -> Iterator[None]:
        try:
            yield
        except _BROKEN:
            self.close()
            raise ChildLost(f"The process ended with status {self.process.returncode}.") from None


class Parent:
    """A child's end of the pipes. If the parent goes, `on_loss` is called and the process ends."""

    def __init__(self, on_loss: Callable[[], object] = lambda: None) -> None:
        self._on_loss = on_loss
        self._messages: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        # The pipes are moved aside, so that a stray `print` spoils no message, and because on
        # Windows a process that inherits a pipe being read hangs.
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        with open(os.devnull, "r+b") as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), 0)
            os.dup2(nothing.fileno(), 1)
        threading.Thread(target=self._listen, daemon=True).start()

    def receive(self) -> Any:
        return pickle.loads(self._messages.get())

    def send(self, message: object) -> None:
        try:
            self._output.write(pickle.dumps(message))
            self._output.flush()
        except OSError:
            self._end()

    def _listen(self) -> None:
        with suppress(*_BROKEN):
            while True:
                self._messages.put(pickle.load(self._input))
        self._end()

    def _end(self) -> None:
        try:
            self._on_loss()
        finally:
            os._exit(0)
