"""A throwaway PostgreSQL cluster, for the benchmark and the tests."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote


def find_programs() -> Path | None:
    """The folder of the server's programs, which Debian keeps off the path."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return Path(found).resolve().parent if found and os.name == "posix" else None


class Cluster:
    """A PostgreSQL server on a private socket alone. `url` lacks only a database's name."""

    def __init__(self, folder: str, *, is_durable: bool = False) -> None:
        self.url = f"postgres://postgres@{quote(folder, safe='')}:5432/"
        self._folder = folder
        self._options = f"-k {folder} -p 5432 -c listen_addresses= -c fsync={int(is_durable)}"
        # PostgreSQL will not run as root.
        self._user = "postgres" if sys.platform != "win32" and os.getuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        locale = "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8"
        self._run(
            "initdb", "--no-sync", "-A", "trust", "-U", "postgres", "-E", "UTF8", "--locale", locale
        )

    def start(self) -> None:
        self._run("pg_ctl", "-l", f"{self._folder}/log", "-o", self._options, "start")

    def stop(self) -> None:
        """Stop the server at once, as a crash would."""
        self._run("pg_ctl", "-m", "immediate", "stop")

    def _run(self, program: str, *arguments: str) -> None:
        programs = find_programs()
        assert programs is not None
        subprocess.run(
            [str(programs / program), "-D", f"{self._folder}/data", *arguments],
            user=self._user,
            cwd=self._folder,
            stdout=subprocess.DEVNULL,
            check=True,
        )


@contextmanager
def cluster(*, is_durable: bool = False) -> Iterator[str]:
    """Yields a running cluster's URL."""
    with tempfile.TemporaryDirectory(prefix="bonecaster-pg-") as folder:
        postgres = Cluster(folder, is_durable=is_durable)
        postgres.start()
        try:
            yield postgres.url
        finally:
            postgres.stop()
