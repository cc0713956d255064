"""What a command needs of the database: that it is ready, and someone to act as."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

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
