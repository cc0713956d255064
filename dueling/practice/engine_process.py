"""The engine in a low-priority process of its own, which needs no Django.

It reads a question from each line of its input and prints an action. The end of that input
ends it, and the system closes the pipe however the server dies, so it is never left behind.
"""

import json
import os
import queue
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from dueling import engine, rules
from larp.base.selfplay.background import work_in_background

PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class MoveRequest:
    setup: dict[str, Any]
    # Those that could be repeated, oldest first. The last is the present one.
    positions: list[dict[str, Any]]
    level: str
    seed: int
    known: list[str]

    def answer(self) -> str:
        *earlier, present = map(rules.Position.from_json, self.positions)
        duel = rules.Duel(rules.Setup.from_json(self.setup), present, earlier=earlier)
        return str(engine.choose_action(duel, self.level, seed=self.seed, known=self.known))


class NoAnswerError(Exception):
    """The process died, or took too long."""


class Thinker:
    """One process, started on first use and again after it dies. One thread at a time may ask."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.is_dismissed = False

    def ask(self, question: MoveRequest) -> str:
        if self.is_dismissed:
            raise NoAnswerError("The server is stopping.")
        process = self.process = self.process or _spawn()
        assert process.stdin
        assert process.stdout
        alarm, line = threading.Timer(PATIENCE_SECONDS, process.kill), b""
        alarm.daemon = True
        alarm.start()
        with suppress(OSError):
            process.stdin.write(json.dumps(asdict(question)).encode() + b"\n")
            process.stdin.flush()
            line = process.stdout.readline()
        alarm.cancel()
        if not line.endswith(b"\n"):
            self.close()
            raise NoAnswerError(f"The engine's process ended with status {process.returncode}.")
        return line.decode().strip()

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
        [sys.executable, "-m", "dueling.practice.engine_process"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
        # A group of its own, out of Ctrl-C's reach. Each system ignores the other's way.
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _serve() -> None:
    work_in_background()
    lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        # Not through sys.stdin, whose lock this thread would hold as a failing process exits.
        with open(sys.stdin.fileno(), "rb", closefd=False) as questions:
            while (line := questions.readline()).endswith(b"\n"):
                lines.put(line)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError):
        while True:
            action = MoveRequest(**json.loads(lines.get())).answer()
            os.write(sys.stdout.fileno(), f"{action}\n".encode())


if __name__ == "__main__":
    _serve()
