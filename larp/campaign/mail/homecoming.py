"""What becomes of the queue when the site comes home from camp."""

from larp.campaign.mail.destinations import read_destinations
from larp.campaign.mail.models import Channel, Message, present_generation


def adopt_messages() -> None:
    """Let what waited at camp be sent. Call it in the transaction that brings the site home.

    Nothing is sent while the site is away, so a message that was never tried has gone nowhere.
    Those that an earlier restore brought back are not waiting: the sender has marked them failed.
    """
    destinations = read_destinations()
    untried = Message.objects.filter(state=Message.State.WAITING, attempts=0)
    if destinations.server is None:
        untried.filter(channel=Channel.EMAIL).delete()
    posts = untried.filter(channel=Channel.DISCORD)
    posts.exclude(campaign__slug__in=list(destinations.webhooks)).delete()
    untried.update(generation=present_generation())
