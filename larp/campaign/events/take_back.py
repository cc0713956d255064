"""Taking back a game day that began by mistake.

No entry is edited. The day becomes a part of the one before it, so its entries count there, and
all else that names it is pointed at that day.
"""

from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from larp.base.refusals import Conflict
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Event, GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.events import clock
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day, get_day, replaced_start, scheduled_end
from larp.campaign.ledger.balances import balances_of_all
from larp.campaign.ledger.exemptions import move_exemptions
from larp.campaign.ledger.models import Entry, Pool, Stock
from larp.campaign.ledger.services import append
from larp.campaign.notices.services import notify
from larp.campaign.outbox.models import QueuedSpend
from larp.campaign.paper.joined_days import join_paper
from larp.campaign.paper.models import Tally
from larp.campaign.rituals.models import Casting


@dataclass(frozen=True)
class WriteOff:
    """What two days used of a daily pool beyond its limit."""

    character: Character
    pool: Pool
    amount: int


@dataclass(frozen=True)
class TakeBack:
    """What taking a day back comes to."""

    goes_on: GameDay
    # The event that the day belonged to, as it is afterwards.
    event: Event
    entries: int
    tallies: int
    # Those who are left with less of a daily pool.
    worse_off: list[Character]
    written_off: list[WriteOff]
    # Neither of these is known while the clock is in doubt.
    next_start: datetime | None
    # A scheduled start that has gone by, and will start no day.
    passed_start: datetime | None


def preview_take_back(viewer: Viewer, day: GameDay) -> TakeBack:
    """What taking a day back would do. It is done and rolled back, so the two cannot differ."""
    with writing(even_if_read_only=True):
        outcome = _take_back(viewer, day)
        transaction.set_rollback(True)
    return outcome


@writing()
def take_back_day(viewer: Viewer, day: GameDay) -> GameDay:
    """Go on with the day before today, and return it. Taking a day back twice does nothing."""
    viewer.require(Role.STAFF)
    day = get_day(viewer.campaign, day.uuid)
    if day.joined_to_id:
        return current_day(viewer.campaign)
    outcome = _take_back(viewer, day)
    news = f"{viewer.member} took back day {day.number}, so what you used before it counts again."
    for character in outcome.worse_off:
        notify(viewer, character, "day.taken_back", news)
    summary = f"Took back {day}, and joined it to the day before ({outcome.goes_on})"
    viewer.audit("day.taken_back", outcome.event, summary)
    return outcome.goes_on


def _take_back(viewer: Viewer, asked_for: GameDay) -> TakeBack:
    viewer.require(Role.STAFF)
    day = current_day(viewer.campaign)
    if day != asked_for:
        raise Conflict("not_today", f"Only the latest day can be taken back, and that is {day}.")
    if (event := day.running_event) is None:
        raise Conflict("event_not_open", "A day can be taken back only while its event is open.")
    earlier = viewer.campaign.days.standing().filter(pk__lt=day.pk).latest("id")
    tallies = Tally.objects.filter(game_day=day).count()
    if tallies and earlier.event != event:
        raise Conflict(
            "has_tallies",
            f"{day} has paper tallies, and the day before it is not of this event. "
            "If it was not played, withdraw them first.",
        )
    everyone = list(viewer.campaign.characters.all())
    before = balances_of_all(everyone, day)
    entries = Entry.objects.filter(
        character__campaign=viewer.campaign, game_day__in=day.part_pks()
    ).count()

    if earlier.event == event:
        join_paper(viewer, day, earlier)
    move_exemptions(day, earlier)
    Stock.objects.filter(only_on=day).update(only_on=earlier)
    Casting.objects.filter(game_day=day).update(game_day=earlier)
    QueuedSpend.objects.filter(game_day=day).update(game_day=earlier)
    events.join_to_earlier(day, earlier)

    today = current_day(viewer.campaign)
    after = balances_of_all(everyone, today)
    written_off = [
        WriteOff(character, balance.pool, -balance.available)
        for character in everyone
        for balance in after[character.pk].values()
        if balance.pool.is_daily and balance.available < 0
    ]
    reason = f"Written off: taking back day {day.number} went past the limit"
    for each in written_off:
        amount = -each.amount * each.pool.spend_sign
        append(viewer, each.character, each.pool, today, Entry.Kind.WRITE_OFF, amount, reason)
    worse_off = [
        character
        for character in everyone
        if any(
            after[character.pk][key].available < was.available
            for key, was in before[character.pk].items()
        )
    ]
    is_on_schedule = today.running_event is not None and not clock.doubt_about(today.event)
    return TakeBack(
        goes_on=today,
        event=event,
        entries=entries,
        tallies=tallies,
        worse_off=worse_off,
        written_off=written_off,
        next_start=scheduled_end(today) if is_on_schedule else None,
        passed_start=_passed_start(today) if is_on_schedule else None,
    )


def _passed_start(today: GameDay) -> datetime | None:
    now = timezone.now()
    start = replaced_start(today, now)
    return start if start and start <= now else None
