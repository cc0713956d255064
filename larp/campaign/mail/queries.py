"""What staff are shown of the queue. None of it holds an address."""

from django.db.models import QuerySet

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields.access import is_reader
from larp.campaign.mail.models import Channel, Message, Reason


def unsent_messages(viewer: Viewer) -> QuerySet[Message]:
    """Those that have failed, for good or so far."""
    viewer.require(Role.STAFF)
    unsent = Message.objects.filter(
        campaign=viewer.campaign, state__in=[Message.State.WAITING, Message.State.FAILED]
    )
    # Whoever saw a sign-in link fail could test a guess at an address by asking for one.
    hidden = [Reason.TEST] if is_reader(viewer) else [Reason.TEST, Reason.SIGN_IN]
    return unsent.exclude(problem="").exclude(reason__in=hidden).select_related("member")


def failed_messages(viewer: Viewer) -> QuerySet[Message]:
    return unsent_messages(viewer).filter(state=Message.State.FAILED)


def last_test(viewer: Viewer, channel: Channel) -> Message | None:
    viewer.require(Role.STAFF)
    tests = Message.objects.filter(campaign=viewer.campaign, reason=Reason.TEST, channel=channel)
    return tests.exclude(state=Message.State.DISMISSED).first()
