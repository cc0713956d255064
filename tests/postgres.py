"""`python -m tests.postgres [pytest arguments]` tests on a throwaway PostgreSQL cluster."""

import os
import subprocess
import sys

from larp.site.bench.postgres import cluster, find_programs

TEST_DATABASE = "BONECASTER_TEST_DATABASE_URL"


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
