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


@contextmanager
def cluster(*, is_durable: bool = False) -> Iterator[str]:
    """Yields a URL that lacks only a database's name. It listens on a private socket alone."""
    programs = find_programs()
    assert programs is not None
    with tempfile.TemporaryDirectory(prefix="bonecaster-pg-") as folder:
        # PostgreSQL will not run as root.
        user = "postgres" if sys.platform != "win32" and os.getuid() == 0 else None
        if user:
            shutil.chown(folder, user)

        def run(program: str, *arguments: str) -> None:
            command = [str(programs / program), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, stdout=subprocess.DEVNULL, check=True)

        locale = "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8"
        run(
            "initdb", "--no-sync", "-A", "trust", "-U", "postgres", "-E", "UTF8", "--locale", locale
        )
        options = f"-k {folder} -p 5432 -c listen_addresses= -c fsync={int(is_durable)}"
        run("pg_ctl", "-l", f"{folder}/log", "-o", options, "start")
        try:
            yield f"postgres://postgres@{quote(folder, safe='')}:5432/"
        finally:
            run("pg_ctl", "-m", "immediate", "stop")
