"""A backup from each release restores whole. `scripts/add_release_backup.py` adds one."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from larp.base.data_folder import DATABASE_FILE
from tests.faults import releases
from tests.faults.client import Client
from tests.server import Server, bonecaster

# The API's list, the pages' folder, and the table.
THINGS = [
    ("characters/", "characters/", "characters_character"),
    ("duels/", "duels/", "duels_duel"),
    ("scenes/", "scenes/", "scenes_scene"),
    ("arena/battles/", "arena/battles/", "arena_battle"),
]
each_release = pytest.mark.parametrize("name", releases.names() or ["none is kept"])


@each_release
@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_it_restores_whole_and_everything_in_it_opens(name, database, tmp_path, request):
    backup, record = releases.unpack(name, tmp_path)
    data = tmp_path / "data"
    url = request.getfixturevalue("postgres_url") if database == "PostgreSQL" else ""
    variables = {"DATABASE_URL": url}
    restored = bonecaster(data, "restore", backup, "--yes", variables=variables)
    assert (restored.returncode, restored.stderr) == (0, "")
    with closing(psycopg.connect(url) if url else sqlite3.connect(data / DATABASE_FILE)) as site:
        for table, shape in record.items():
            assert releases.measured(site, table, shape) == shape, table
    with ThreadPoolExecutor(1) as beside:
        verdict = beside.submit(bonecaster, data, "verify", variables=variables)
        with Server(data, variables=variables) as server:
            open_everything(server, record)
            cast_every_ritual(server, record)
    assert (verdict.result().returncode, verdict.result().stderr) == (0, ""), (
        verdict.result().stdout
    )


def open_everything(server, record):
    organiser = Client(server)
    assert organiser.follow(releases.ORGANISERS_LINK).status == 302
    for listing, pages, table in THINGS:
        things = organiser.get(f"{listing}?page_size=500")["results"]
        assert len(things) == record[table]["rows"] > 0
        for thing in things:
            assert organiser.get(f"{listing}{thing['id']}/")["id"] == thing["id"]
            assert organiser.request("GET", f"/c/demo/{pages}{thing['id']}/").status == 200


def cast_every_ritual(server, record):
    organiser = Client(server)
    organiser.follow(releases.ORGANISERS_LINK)
    rituals = organiser.get("rituals/")["results"]
    assert len(rituals) == record["rituals_ritual"]["rows"] > 0
    leader = organiser.create("characters/", name="Newcomer", bones=999)["id"]
    for ritual in rituals:
        casting = organiser.create("castings/", ritual=ritual["id"], leader=leader)
        assert (ritual["is_secret"], casting["state"]) == (False, "recorded")


@each_release
def test_it_holds_no_session_password_or_path(name, tmp_path):
    backup, _ = releases.unpack(name, tmp_path)
    with closing(sqlite3.connect(backup)) as database:
        assert database.execute("SELECT * FROM django_session").fetchall() == []
        text = "\n".join(database.iterdump())
    assert re.findall(r"pbkdf2_|/(?:tmp|home|root|Users|var)/|\b[A-Z]:\\\\?[A-Z]\w+\\", text) == []
