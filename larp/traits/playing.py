"""What the site hands the rules, and how it passes on their refusals."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from random import SystemRandom

from django.db.models import Max
from django.utils import timezone

from larp.campaigns.days import current_day
from larp.campaigns.models import Campaign, Event, GameDay
from larp.core.refusals import Conflict, Invalid, Refusal
from larp.tabletop.dice import Dice
from larp.tabletop.illegal import Illegal
from larp.tabletop.moves import Moment
from larp.traits.models import Profile

_BAD_REQUESTS = ("invalid", "unknown_move", "too_many_dice")


def campaign_time(campaign: Campaign) -> datetime:
    return timezone.now() + timedelta(days=campaign.days_skipped)


def moment(campaign: Campaign, scene: str = "") -> Moment:
    return moment_on(current_day(campaign), scene)


def moment_on(today: GameDay, scene: str = "") -> Moment:
    """Game days run only during an event. Between events, each date is a day."""
    campaign = today.campaign
    if today.event and today.event.state == Event.State.OPEN:
        game_day = f"{today.uuid.hex}+{campaign.days_skipped}"
    else:
        game_day = campaign.story_date.isoformat()
    return Moment(campaign_time(campaign), game_day, scene)


def latest_save(campaign: Campaign) -> datetime | None:
    """The latest campaign time at which anyone's condition was saved."""
    profiles = Profile.objects.filter(ruleset__campaign=campaign, ruleset__is_on=True)
    latest: datetime | None = profiles.aggregate(latest=Max("written_at"))["latest"]
    return latest


def for_dating(campaign: Campaign, now: Moment) -> Moment:
    """The moment to date new harm by. Dated by a clock that is behind, it would heal too soon."""
    return replace(now, at=max(now.at, latest_save(campaign) or now.at))


def dice_for(faces: Sequence[int] = (), *, typed: bool) -> Dice:
    if typed:
        return Dice(faces)
    if faces:
        raise Invalid.field("faces", "The server rolls these dice, so give no faces.")
    return Dice(generator=SystemRandom())


def refusal_of(illegal: Illegal) -> Refusal:
    kind = Refusal if illegal.code in _BAD_REQUESTS else Conflict
    fields = {illegal.field: [illegal.message]} if illegal.field else None
    return kind(illegal.code, illegal.message, fields=fields)


@contextmanager
def refusing() -> Iterator[None]:
    """Also a decorator: `@refusing()`."""
    try:
        yield
    except Illegal as illegal:
        raise refusal_of(illegal) from illegal
