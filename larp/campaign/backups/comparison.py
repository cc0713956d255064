"""What a restore would lose, worked out on copies of both sides."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from django.apps import apps
from django.db import Error, models

from larp.base.models import Operation, Site
from larp.campaign.accounts.models import Revocation
from larp.campaign.backups import databases
from larp.campaign.backups.revocations import Access
from larp.campaign.backups.rows import site_models
from larp.campaign.backups.snapshots import DamagedDatabase, snapshot
from larp.campaign.campaigns.models import AuditRecord, Campaign, Change
from larp.campaign.characters.models import Engagement
from larp.campaign.ledger.models import Entry

LATEST_SHOWN = 20
_BOOKKEEPING = (Change, Engagement, Operation, Revocation, Site)


@dataclass
class Comparison:
    # Such as "12 entries".
    newer_counts: list[str] = field(default_factory=list)
    # The last of those changes, in words, oldest first.
    latest_changes: list[str] = field(default_factory=list)
    present_access: Access = field(default_factory=Access)


def describe(copy: Path) -> list[str]:
    """A line for each campaign in a checked copy."""
    lines = []
    with databases.opened(copy):
        for campaign in Campaign.objects.order_by("name"):
            entries = Entry.objects.filter(character__campaign=campaign)
            line = f"{campaign}: {campaign.characters.count()} characters"
            if last := entries.first():
                line += f", {entries.count()} entries, the last at {_clock(last.at, campaign)}"
            lines.append(line)
    return lines


def compare(copy: Path) -> Comparison | None:
    """The present site against a checked copy. None if the present site cannot be read."""
    with databases.opened(copy):
        known = {model: set(_identities(model)) for model in _compared_models()}
    try:
        with snapshot() as present, databases.opened(present):
            if not databases.applied_migrations():
                return Comparison()
            if databases.unknown_migrations():
                return None
            databases.migrate()
            newer = {
                model: [pk for identity, pk in _identities(model).items() if identity not in old]
                for model, old in known.items()
            }
            counts = [_count(model, len(pks)) for model, pks in newer.items() if pks]
            latest = _latest_changes(newer[AuditRecord], newer[Entry])
            return Comparison(counts, latest, Access.read())
    except (DamagedDatabase, Error):
        return None


def _compared_models() -> list[type[models.Model]]:
    every = site_models(apps)
    parents = {parent for model in every for parent in model._meta.parents}
    return [model for model in every if model not in (*_BOOKKEEPING, *parents)]


def _identities(model: type[models.Model]) -> dict[Hashable, object]:
    """Each row's pk, by what tells it from a row that took the same pk on another computer."""
    names = {each.name for each in model._meta.concrete_fields}
    telling = [name for name in ("uuid", "slug", "username", "at") if name in names]
    return {row: row[0] for row in model._base_manager.order_by("pk").values_list("pk", *telling)}


def _count(model: type[models.Model], number: int) -> str:
    noun = model._meta.verbose_name if number == 1 else model._meta.verbose_name_plural
    return f"{number} {noun}"


def _latest_changes(audit_pks: list[object], entry_pks: list[object]) -> list[str]:
    changes = [
        (record.at, record.actor, record.summary)
        for record in AuditRecord.objects.filter(pk__in=audit_pks[-LATEST_SHOWN:])
    ] + [
        (entry.at, entry.actor, f"{entry} for {entry.character}")
        for entry in Entry.objects.filter(pk__in=entry_pks[-LATEST_SHOWN:])
    ]
    changes.sort(key=lambda change: change[0])
    return [
        f"{_clock(at, actor.campaign)}  {actor}: {text}"
        for at, actor, text in changes[-LATEST_SHOWN:]
    ]


def _clock(moment: datetime, campaign: Campaign) -> str:
    return f"{moment.astimezone(ZoneInfo(campaign.time_zone)):%a %d %b %Y %H:%M}"
