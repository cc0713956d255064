"""Campaign time, as the dice systems are told it."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from larp.base.tabletop.moves import Moment
from larp.campaign.campaigns.models import Campaign, Event, GameDay
from larp.campaign.events.days import current_day
from larp.scenes.traits.models import Profile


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
