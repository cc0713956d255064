"""Game days. No timer runs: whoever first asks after a boundary starts the days that are due."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone

from larp.campaigns.feed import EVERYONE, publish
from larp.campaigns.models import Campaign, Event, GameDay
from larp.core.prepared import prepared
from larp.core.refusals import NotFound, ReadOnly
from larp.core.transactions import writing


def current_day(campaign: Campaign) -> GameDay:
    day = _newest_day(campaign)
    if _due_boundary(day):
        # While the site is at camp, its days start there.
        with suppress(ReadOnly), writing():
            day = _newest_day(campaign)
            while boundary := _due_boundary(day):
                day = begin_day_after(day, boundary)
    return day


def scheduled_end(day: GameDay) -> datetime | None:
    """When the next day starts by itself, if it does."""
    event = day.event
    if event is None or event.state != Event.State.OPEN:
        return None
    earliest = max(day.started_at, event.schedule_set_at or day.started_at)
    later = (
        moment
        for on, moment in _boundaries(event)
        if moment > earliest and (day.scheduled_for is None or on > day.scheduled_for)
    )
    return next(later, None)


def get_day(campaign: Campaign, day_id: UUID) -> GameDay:
    day = campaign.days.select_related("event").filter(uuid=day_id).first()
    if day is None:
        raise NotFound("game day")
    return day


def begin_day_after(day: GameDay, moment: datetime) -> GameDay:
    """Start the next day. Started early, it replaces the next scheduled one."""
    assert day.event is not None
    publish(day.campaign_id, EVERYONE)
    return GameDay.objects.create(
        campaign=day.campaign,
        event=day.event,
        number=day.number + 1,
        started_at=moment,
        scheduled_for=next((on for on, at in _boundaries(day.event) if at >= moment), None),
    )


def _newest_day(campaign: Campaign) -> GameDay:
    (day,) = _newest_days(campaign.pk)
    day.campaign = campaign
    return day


@prepared
def _newest_days(campaign_id: int) -> QuerySet[GameDay]:
    return GameDay.objects.filter(campaign=campaign_id).select_related("event").order_by("-id")[:1]


def _due_boundary(day: GameDay) -> datetime | None:
    end = scheduled_end(day)
    return end if end and end <= timezone.now() else None


def _boundaries(event: Event) -> Iterator[tuple[date, datetime]]:
    # Wall-clock times, so that a change of daylight saving moves none of them.
    zone = ZoneInfo(event.time_zone)
    for offset in range((event.ends_on - event.starts_on).days + 1):
        on = event.starts_on + timedelta(days=offset)
        yield on, datetime.combine(on, event.day_starts_at, zone).astimezone(UTC)
