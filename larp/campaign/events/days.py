"""Game days. No timer runs: whoever first asks after a boundary starts the days that are due.

None is started while the clock is in doubt.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone

from larp.base.indexes import unindexed
from larp.base.prepared import prepared
from larp.base.refusals import NotFound, ReadOnly
from larp.base.transactions import writing
from larp.campaign.campaigns.feed import EVERYONE, publish
from larp.campaign.campaigns.models import Campaign, Event, GameDay
from larp.campaign.events import clock


def current_day(campaign: Campaign) -> GameDay:
    day = _newest_day(campaign)
    if _is_over(day):
        # While the site is at camp, its days start there.
        with suppress(ReadOnly), writing():
            day = _newest_day(campaign)
            for boundary in due_starts(day) if _is_over(day) else ():
                day = begin_day_after(day, boundary)
    return day


def scheduled_end(day: GameDay) -> datetime | None:
    """When the next day starts by itself, if it does."""
    return next(_later_starts(day), None)


def due_starts(day: GameDay) -> list[datetime]:
    """The scheduled starts that have come since the day began, if the clock is right."""
    now = timezone.now()
    return [moment for moment in _later_starts(day) if moment <= now]


def get_day(campaign: Campaign, day_id: UUID) -> GameDay:
    """Fetch a game day, even one that was taken back: see `GameDay.counts_as`."""
    day = campaign.days.select_related("event").filter(uuid=day_id).first()
    if day is None:
        raise NotFound("game day")
    return day


def replaced_start(day: GameDay, moment: datetime) -> datetime | None:
    """The scheduled start whose place the next day takes if it begins at `moment`.

    That is the next one, unless that date's own has gone by without starting a day.
    """
    assert day.event is not None
    today = _date_at(day.event, moment)
    for on, start in _boundaries(day.event):
        is_owed = on == today and start > day.started_at and _is_unused(day, on)
        if is_owed or start >= moment:
            return start
    return None


def begin_day_after(day: GameDay, moment: datetime) -> GameDay:
    """Start the next day, in place of its `replaced_start`."""
    assert day.event is not None
    publish(day.campaign_id, EVERYONE)
    start = replaced_start(day, moment)
    return GameDay.objects.create(
        campaign=day.campaign,
        event=day.event,
        number=day.number + 1,
        started_at=moment,
        scheduled_for=_date_at(day.event, start) if start else None,
    )


def _newest_day(campaign: Campaign) -> GameDay:
    (day,) = _newest_days(campaign.pk)
    day.campaign = campaign
    return day


@prepared
def _newest_days(campaign_id: int) -> QuerySet[GameDay]:
    days = GameDay.objects.filter(unindexed("joined_to", None), campaign=campaign_id)
    return days.select_related("event").order_by("-id")[:1]


def _is_over(day: GameDay) -> bool:
    end = scheduled_end(day)
    return end is not None and end <= timezone.now() and not clock.doubt_about(day.event)


def _later_starts(day: GameDay) -> Iterator[datetime]:
    if event := day.running_event:
        earliest = max(day.started_at, event.schedule_set_at or day.started_at)
        for on, moment in _boundaries(event):
            if moment > earliest and _is_unused(day, on):
                yield moment


def _is_unused(day: GameDay, on: date) -> bool:
    return day.scheduled_for is None or on > day.scheduled_for


def _date_at(event: Event, moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(event.time_zone)).date()


def _boundaries(event: Event) -> Iterator[tuple[date, datetime]]:
    """The scheduled start on each date but the first, which starts when the event opens."""
    # Wall-clock times, so that a change of daylight saving moves none of them.
    zone = ZoneInfo(event.time_zone)
    for offset in range(1, (event.ends_on - event.starts_on).days + 1):
        on = event.starts_on + timedelta(days=offset)
        yield on, datetime.combine(on, event.day_starts_at, zone).astimezone(UTC)
