"""Searching the campaign's two records: the audit log and the ledger."""

from django.db.models import Q, QuerySet

from larp.base.indexes import unindexed
from larp.base.search import filter_history_by_search
from larp.campaign.campaigns.models import AuditRecord, Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Engagement
from larp.campaign.ledger.models import Entry


def search_audit(viewer: Viewer, search: str = "") -> QuerySet[AuditRecord]:
    viewer.require(Role.STAFF)
    # What was granted to a rival is their grimoire.
    rivals = Engagement.objects.filter(character__player=viewer.member)
    # A list, so that with no rivals the index alone can count the records.
    hidden = list(rivals.values_list("rival__uuid", flat=True))
    records = AuditRecord.objects.filter(campaign=viewer.campaign).exclude(subject__in=hidden)
    found = filter_history_by_search(records, search, "summary", "actor__name")
    return found.select_related("actor").order_by("-id")


def search_ledger(viewer: Viewer, search: str = "") -> QuerySet[Entry]:
    viewer.require(Role.STAFF)
    entries = Entry.objects.filter(unindexed("character__campaign", viewer.campaign.pk))
    fields = ["reason", "pool__name", "stock__name", "actor__name", "character__name"]
    # An index on the pool alone would lead SQLite astray in other queries.
    leads = {"pool__name": Q(character__in=viewer.campaign.characters.all())}
    found = filter_history_by_search(entries, search, *fields, repeated={"reason"}, leads=leads)
    return found.select_related(
        "character", "player", "pool", "stock", "actor", "game_day__event", "reversal"
    )


def count_ledger(viewer: Viewer) -> int:
    """Count the entries, through the index of characters that `search_ledger` must avoid."""
    viewer.require(Role.STAFF)
    if not Campaign.objects.exclude(pk=viewer.campaign.pk).exists():
        # SQLite counts a whole table by its pages, without reading the rows.
        return Entry.objects.count()
    return Entry.objects.filter(character__in=viewer.campaign.characters.all()).count()
