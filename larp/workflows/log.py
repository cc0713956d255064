"""Searching the campaign's two records: the audit log and the ledger."""

from collections.abc import Sequence
from typing import TypeVar

from django.db.models import Model, Q, QuerySet

from larp.campaigns.models import AuditRecord
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.characters.models import Engagement
from larp.core.planning import sifted
from larp.core.validation import name_key
from larp.ledger.models import Entry

M = TypeVar("M", bound=Model)


def search_audit(viewer: Viewer, search: str = "") -> QuerySet[AuditRecord]:
    viewer.require(Role.STAFF)
    # What was granted to a rival is their grimoire.
    rivals = Engagement.objects.filter(character__player=viewer.member)
    # A list, so that with no rivals the index alone can count the records.
    hidden = list(rivals.values_list("rival__uuid", flat=True))
    records = AuditRecord.objects.filter(campaign=viewer.campaign).exclude(subject__in=hidden)
    found = _matching(records, search, texts=["summary"], names=["actor"])
    return found.select_related("actor").order_by("-id")


def search_ledger(viewer: Viewer, search: str = "") -> QuerySet[Entry]:
    viewer.require(Role.STAFF)
    entries = Entry.objects.filter(sifted("character__campaign", viewer.campaign.pk))
    texts = ["reason", "pool__name", "stock__name"]
    return _matching(entries, search, texts, names=["actor", "character"]).select_related(
        "character", "pool", "stock", "actor", "game_day__event", "reversal"
    )


def count_ledger(viewer: Viewer) -> int:
    """From the index of characters, which `search_ledger` must avoid to find the newest."""
    viewer.require(Role.STAFF)
    return Entry.objects.filter(character__in=viewer.campaign.characters.all()).count()


def _matching(
    rows: QuerySet[M], search: str, texts: Sequence[str], names: Sequence[str]
) -> QuerySet[M]:
    """Rows that have each word somewhere."""
    for word in search.replace("\0", "")[:80].split():
        places = {f"{text}__icontains": word for text in texts}
        places |= {f"{name}__name_key__contains": name_key(word) for name in names}
        rows = rows.filter(Q(*places.items(), _connector=Q.OR))
    return rows
