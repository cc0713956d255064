"""The real server, in a process of its own."""

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory

import psutil

_LONGEST_WAIT_SECONDS = 60


class Server:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process
        assert process.stdout is not None
        address = re.search(rb"127\.0\.0\.1:(\d+)", process.stdout.readline())
        if address is None:
            raise RuntimeError("The server did not start.")
        self.port = int(address[1])

    def megabytes(self) -> float:
        """Resident memory, with its children's. What they share is counted for each."""
        total = 0
        for process in self._family():
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total / 1e6

    def processor_seconds(self) -> float:
        total = 0.0
        for process in self._family():
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:2])
        return total

    def settle(self) -> None:
        """Wait for its workers to load, and for the backup that it takes on starting."""
        deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
        while time.monotonic() < deadline:
            before = self.processor_seconds()
            time.sleep(0.5)
            if self.processor_seconds() - before < 0.03:
                return

    def interrupt(self) -> float:
        """Press Ctrl-C. Returns the seconds until it has gone."""
        started = time.perf_counter()
        if sys.platform == "win32":
            self._process.send_signal(signal.CTRL_BREAK_EVENT)
        else:
            self._process.send_signal(signal.SIGINT)
        self._process.wait(_LONGEST_WAIT_SECONDS)
        return time.perf_counter() - started

    def _family(self) -> list[psutil.Process]:
        return _family_of(self._process)


@contextmanager
def serving(
    *flags: str, environment: Mapping[str, str] | None = None, under: Sequence[str] = ()
) -> Iterator[Server]:
    """Start a server. `under` is a command that ends by becoming the one that follows it."""
    command = [*under, sys.executable, "-m", "larp.site.cli", "serve", "--port", "0", *flags]
    # Windows can interrupt only a whole group of processes.
    own_group = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, env=environment, creationflags=own_group
    ) as process:
        try:
            yield Server(process)
        finally:
            for member in _family_of(process):
                with suppress(psutil.NoSuchProcess):
                    member.kill()


@contextmanager
def demo_server() -> Iterator[int]:
    """Serve the benchmark's own demo, and yield the port."""
    with serving("--demo") as server:
        server.settle()
        yield server.port


@contextmanager
def empty_site() -> Iterator[dict[str, str]]:
    """The environment of a throwaway site, with nothing in it that could lead to a real one."""
    ours = ("BONECASTER_", "DATABASE_URL", "DJANGO_", "PG")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    with TemporaryDirectory(prefix="bonecaster-", ignore_cleanup_errors=True) as folder:
        yield kept | {"BONECASTER_DATA": folder}


def _family_of(process: "subprocess.Popen[bytes]") -> list[psutil.Process]:
    if process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(process.pid)
            return [parent, *parent.children(recursive=True)]
    return []
