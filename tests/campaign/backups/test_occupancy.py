"""A site on PostgreSQL holds off a restore from another computer, across a restart."""

from contextlib import ExitStack

import pytest
from django.db import connection

from larp.campaign.backups.site_lock import occupying
from tests.helpers import refused

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="It needs PostgreSQL.")


@pytest.fixture
def elsewhere(transactional_db, settings, tmp_path):
    """Moves to another data folder, as if to another computer."""

    def move():
        (folder := tmp_path / "elsewhere").mkdir()
        settings.DATA_FOLDER = folder

    return move


def end_the_sessions_that_hold_locks():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid, 60000) FROM pg_locks WHERE locktype = 'advisory' "
            "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
        )
        assert cursor.fetchall() == [(True,)]


def test_a_running_site_takes_its_lock_again(elsewhere):
    with occupying(alone=False):
        elsewhere()
        end_the_sessions_that_hold_locks()
        with refused("backup_failed", "is running"), occupying(alone=True):
            pass
    with occupying(alone=True):
        pass


def test_a_restore_that_lost_its_lock_notices_a_site_that_has_started(elsewhere):
    with ExitStack() as running:
        confirm = running.enter_context(occupying(alone=True))
        confirm()
        elsewhere()
        end_the_sessions_that_hold_locks()
        running.enter_context(occupying(alone=False))
        with refused("backup_failed", "is running"):
            confirm()
