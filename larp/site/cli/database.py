"""What a command needs of the database: that it is ready, and someone to act as."""

import atexit
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakSet

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from larp.base.models import Site
from larp.base.transactions import writing
from larp.campaign.backups.databases import needs_migrating
from larp.campaign.campaigns.models import Campaign, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer


def prepare_database() -> None:
    """Create the database, or back it up and migrate it, and prove that it takes writes."""
    with explaining_failure():
        if needs_migrating():
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        with writing(even_if_read_only=True):
            Site.get()


def close_connections_at_exit() -> None:
    """Close every thread's. The last one folds SQLite's log into the database, and deletes it."""
    opened: WeakSet[BaseDatabaseWrapper] = WeakSet()

    def close_all() -> None:
        for each in list(opened):
            each.inc_thread_sharing()
            each.close()

    connection_created.connect(lambda connection, **_: opened.add(connection), weak=False)
    atexit.register(close_all)


@contextmanager
def explaining_failure() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        cause = str(error).partition("\n")[0]
        raise CommandError(f"Cannot use the database {database_name()}: {cause}.") from error


def database_name() -> str:
    return str(connection.settings_dict["NAME"])


def first_organiser(slug: str) -> Viewer:
    """Whom a command acts as, in the campaign that it names."""
    slugs = list(Campaign.objects.order_by("slug").values_list("slug", flat=True))
    if not slugs:
        raise CommandError("There is no campaign yet. Run `bonecaster serve` to start one.")
    if slug not in slugs:
        raise CommandError(f"There is no campaign {slug!r}. There are: {', '.join(slugs)}.")
    return Viewer.of(Member.objects.filter(campaign__slug=slug, role=Role.ORGANISER).earliest("id"))
