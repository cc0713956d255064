"""A mail server that is never called, and an email that did not arrive."""

from django.utils import timezone

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.mail.destinations import MailServer, Security
from larp.campaign.mail.models import Channel, Message, Reason, present_generation
from larp.campaign.mail.queue import LIFETIME
from larp.campaign.mail.services import set_mail_server


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    organiser = crew[Role.ORGANISER]
    set_mail_server(organiser, MailServer("localhost", 587, Security.STARTTLS, "plot@example.org"))
    Message.objects.create(
        campaign=organiser.campaign,
        member=crew[Role.PLAYER].member,
        channel=Channel.EMAIL,
        reason=Reason.ANSWERS_RELEASED,
        state=Message.State.FAILED,
        problem="The demo sends nothing.",
        generation=present_generation(),
        expires_at=timezone.now() + LIFETIME,
    )
