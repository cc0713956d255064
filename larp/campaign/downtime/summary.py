"""What a sheet says of downtime, in one query."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any
from uuid import UUID

from django.db.models import F, Func, IntegerField, OuterRef, Q, QuerySet, Subquery

from larp.base.indexes import unindexed
from larp.base.prepared import prepared
from larp.campaign.campaigns.models import Campaign, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import own_characters
from larp.campaign.downtime.access import project_title
from larp.campaign.downtime.models import Bga, Segment, Slot


@dataclass(frozen=True)
class Progress:
    uuid: UUID
    title: str
    done: int
    length: int | None
    has_agreed: bool


@dataclass(frozen=True)
class DowntimeSummary:
    slots: int
    slots_in_words: str
    closes_on: date | None
    last_closes_on: date | None
    unread: int
    projects: list[Progress]


def downtime_summary(campaign: Campaign, character: Character) -> DowntimeSummary | None:
    """A character's downtime as its player may know it. It checks no rights. NPCs have none."""
    if character.player_id is None:
        return None
    rows = _rows_of_character(campaign.pk, character.player_id, character.pk, today=campaign.today)
    return _outlook(campaign, character, rows)


def own_outlooks(viewer: Viewer) -> dict[Character, DowntimeSummary]:
    """The downtime of each of the viewer's own characters, in two queries."""
    campaign, characters = viewer.campaign, list(own_characters(viewer))
    rows = _rows_of_player(campaign.pk, viewer.member.pk, today=campaign.today)
    return {
        character: _outlook(campaign, character, theirs)
        for character in characters
        if (theirs := [row for row in rows if row["pk"] == character.pk])
    }


def _outlook(
    campaign: Campaign, character: Character, rows: Sequence[dict[str, Any]]
) -> DowntimeSummary:
    first = rows[0]
    slots = first["open_slots"] if character.is_active else 0
    return DowntimeSummary(
        slots,
        campaign.count_bgas(slots),
        first["soonest"],
        first["latest"],
        first["unread"],
        [
            Progress(row["project"], row["title"], row["done"], row["length"], row["has_agreed"])
            for row in rows
            if row["project"] and not row["completed_at"]
        ],
    )


@prepared
def _rows_of_character(
    campaign_id: int, member_id: int, character_id: int, *, today: date
) -> QuerySet[Any, Any]:
    return _rows(Character.objects.filter(pk=character_id), campaign_id, member_id, today)


@prepared
def _rows_of_player(campaign_id: int, member_id: int, *, today: date) -> QuerySet[Any, Any]:
    return _rows(Character.objects.filter(player=member_id), campaign_id, member_id, today)


def _rows(
    characters: QuerySet[Character], campaign_id: int, member_id: int, today: date
) -> QuerySet[Any, Any]:
    """A row for each of a character's projects, or one if there are none."""
    player = Viewer(Member(pk=member_id, campaign=Campaign(pk=campaign_id)), Role.PLAYER)
    theirs = Q(character=OuterRef("pk"))
    slots = Slot.objects.filter(unindexed("bga", None), theirs, closes_on__gte=today)
    unread = Bga.objects.filter(theirs, state=Bga.State.RELEASED, is_read=False)
    return characters.order_by("collaborations__id").values(
        "pk",
        project=F("collaborations__project__uuid"),
        length=F("collaborations__project__length"),
        completed_at=F("collaborations__project__completed_at"),
        has_agreed=F("collaborations__has_agreed"),
        title=project_title(player, "collaborations__project__"),
        done=_count(Segment.objects.filter(project=OuterRef("collaborations__project"))),
        open_slots=_count(slots),
        soonest=Subquery(slots.order_by("closes_on").values("closes_on")[:1]),
        latest=Subquery(slots.order_by("-closes_on").values("closes_on")[:1]),
        unread=_count(unread),
    )


def _count(rows: QuerySet[Any]) -> Subquery:
    # Not Count, which would add a GROUP BY.
    count = Func(F("pk"), function="COUNT", output_field=IntegerField())
    return Subquery(rows.order_by().values(count=count))
