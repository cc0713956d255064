"""Queueing, inside the transaction that causes it. A site that sends nothing queues nothing.

The laptop at camp queues all that the hosted site might send, for when the site has come home.
"""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from larp.campaign.camp.trips import is_at_camp
from larp.campaign.campaigns.models import Campaign, Member
from larp.campaign.mail.destinations import is_sending_site, read_destinations
from larp.campaign.mail.models import Channel, Message, OptOut, Reason, present_generation

__all__ = ["Reason", "queue_emails", "queue_news", "takes_news"]

LIFETIME = timedelta(days=14)


def queue_emails(
    members: Iterable[Member], reason: Reason, subject: str = "", lifetime: timedelta = LIFETIME
) -> None:
    """Tell them that there is something to read. `subject` is a public name, such as an event's.

    It leaves out whoever has no address, has turned email off, or has the same email waiting.
    """
    if not (read_destinations().server if is_sending_site() else is_at_camp()):
        return
    alike = {"reason": reason, "text": subject, "generation": present_generation()}
    waiting = Message.objects.filter(**alike, state=Message.State.WAITING, member=OuterRef("pk"))
    recipients = (
        Member.objects.filter(pk__in=[each.pk for each in members])
        .filter(~Exists(OptOut.objects.filter(member=OuterRef("pk"))), ~Exists(waiting))
        .exclude(email="")
    )
    expires_at = timezone.now() + lifetime
    Message.objects.bulk_create(
        Message(
            **alike,
            campaign_id=campaign_pk,
            member_id=member_pk,
            channel=Channel.EMAIL,
            expires_at=expires_at,
        )
        for member_pk, campaign_pk in recipients.values_list("pk", "campaign")
    )


def queue_news(campaign: Campaign, text: str) -> None:
    """Post a sentence that anyone may read."""
    if takes_news(campaign):
        Message.objects.create(
            campaign=campaign,
            channel=Channel.DISCORD,
            reason=Reason.NEWS,
            text=text,
            generation=present_generation(),
            expires_at=timezone.now() + LIFETIME,
        )


def takes_news(campaign: Campaign) -> bool:
    return campaign.slug in read_destinations().webhooks if is_sending_site() else is_at_camp()
