"""The one reminder before each deadline."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from larp.base.transactions import writing
from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import Character
from larp.campaign.downtime.models import Slot
from larp.campaign.downtime.slots import in_words
from larp.campaign.mail.destinations import read_destinations, save_destinations
from larp.campaign.mail.models import Reason
from larp.campaign.mail.queue import queue_emails
from larp.campaign.registrations.queries import events_closing_by, yet_to_answer

# From the start of a deadline's day, so at 09:00 two days before it.
_NOTICE = timedelta(days=2, hours=-9)
_DAY = timedelta(days=1)


def queue_reminders() -> None:
    """Remind players of each deadline that has come near since this was last called."""
    destinations = read_destinations()
    for campaign in Campaign.objects.all() if destinations.server else ():
        horizon = (timezone.localtime(timezone=ZoneInfo(campaign.time_zone)) + _NOTICE).date()
        if destinations.reminded_until.get(campaign.slug, date.min) < horizon:
            _remind_until(campaign, horizon)


@writing()
def _remind_until(campaign: Campaign, horizon: date) -> None:
    destinations = read_destinations()
    # With no record, the site may have been restored from a machine that has sent these.
    done = destinations.reminded_until.get(campaign.slug, horizon)
    day = max(done + _DAY, campaign.today)
    while day <= horizon:
        _remind_of(campaign, day)
        day += _DAY
    destinations.reminded_until[campaign.slug] = max(done, horizon)
    save_destinations(destinations)


def _remind_of(campaign: Campaign, day: date) -> None:
    lifetime = datetime.combine(day + _DAY, time(), ZoneInfo(campaign.time_zone)) - timezone.now()
    unused = Slot.objects.filter(bga=None, closes_on=day, character__status=Character.Status.ACTIVE)
    players = campaign.members.filter(pk__in=unused.values("character__player"))
    queue_emails(players, Reason.BGAS_CLOSE, in_words(day), lifetime)
    for event in events_closing_by(day):
        if event.campaign == campaign and event.register_by == day:
            closing = f"{event} closes on {in_words(day)}"
            queue_emails(yet_to_answer(event), Reason.REGISTRATION_CLOSES, closing, lifetime)
