from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError

from larp.cli.errors import CommandError
from larp.core.transactions import writing


def prepare_database() -> None:
    """Create or migrate the database, and prove that it takes writes."""
    try:
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        with writing():
            pass
    except DatabaseError as error:
        name = settings.DATABASES["default"]["NAME"]
        raise CommandError(f"Cannot use the database {name}: {error}.") from error
