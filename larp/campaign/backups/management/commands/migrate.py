from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate

from larp.campaign.backups.databases import applied_migrations, create_if_empty, needs_migrating
from larp.campaign.backups.errors import BackupError
from larp.campaign.backups.folders import safety_backup
from larp.campaign.backups.snapshots import write_backup


class Command(migrate.Command):
    """Django's `migrate`, after a backup. If that fails, nothing is migrated."""

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        if not only_looks and not options["app_label"]:
            create_if_empty()
        if not only_looks and applied_migrations() and (options["app_label"] or needs_migrating()):
            try:
                write_backup(path := safety_backup("migration"))
            except BackupError as error:
                raise CommandError(f"Nothing was migrated, for want of a backup. {error}") from None
            self.stderr.write(f"Backed up to {path} before migrating.", style_func=str)
        super().handle(*args, **options)
