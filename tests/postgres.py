"""A throwaway PostgreSQL cluster. `python -m tests.postgres [pytest arguments]` tests on one."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

TEST_DATABASE = "BONECASTER_TEST_DATABASE_URL"


def find_programs():
    """The folder of the server's programs, which Debian keeps off the path."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return Path(found).resolve().parent if found and os.name == "posix" else None


@contextmanager
def cluster():
    """Yields a URL that lacks only a database's name. It listens on a private socket alone."""
    with tempfile.TemporaryDirectory(prefix="bonecaster-pg-") as folder:
        # PostgreSQL will not run as root.
        user = "postgres" if os.getuid() == 0 else None
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [find_programs() / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, stdout=subprocess.DEVNULL, check=True)

        run("initdb", "--no-sync", "-A", "trust", "-U", "postgres", "-E", "UTF8", *_locale())
        options = f"-k {folder} -c listen_addresses= -c fsync=off"
        run("pg_ctl", "-l", f"{folder}/log", "-o", options, "start")
        try:
            yield f"postgres://postgres@{quote(folder, safe='')}/"
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


def _locale():
    return ["--locale", "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8"]


def pytest_collection_modifyitems(items):
    """As a plugin: leave out what would run just as it does on SQLite."""
    items[:] = [
        item
        for item in items
        if (
            {"db", "transactional_db"} & set(item.fixturenames)
            or item.get_closest_marker("django_db")
        )
        and not item.get_closest_marker("any_database")
    ]


if __name__ == "__main__":
    if find_programs() is None:
        sys.exit("PostgreSQL's server is not installed.")
    with cluster() as url:
        pytest = [sys.executable, "-m", "pytest", "-p", "tests.postgres", "-m", "not browser"]
        environment = os.environ | {TEST_DATABASE: f"{url}postgres"}
        sys.exit(subprocess.run([*pytest, *sys.argv[1:]], env=environment, check=False).returncode)
