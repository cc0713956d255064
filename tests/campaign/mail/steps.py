import re
import threading

from larp.base.transactions import writing
from larp.campaign.fields.privacy import set_email
from larp.campaign.mail.destinations import MailServer
from larp.campaign.mail.models import Channel
from larp.campaign.mail.queue import Reason, queue_emails
from larp.campaign.mail.sender import send_due
from tests.mail_servers import PASSWORD, USERNAME

SITE = "https://larp.example"


def server_at(port, security="starttls", password=PASSWORD):
    return MailServer("127.0.0.1", port, security, "plot@example.org", USERNAME, password)


def give_address(viewer, address):
    set_email(viewer, viewer.member, {"email": address})


def tell(*viewers, reason=Reason.ANSWERS_RELEASED, subject=""):
    with writing():
        queue_emails([each.member for each in viewers], reason, subject)


def send():
    for channel in Channel:
        send_due(channel, threading.Event())


def links_in(letter):
    """The paths on the site that an email leads to."""
    return re.findall(rf"{re.escape(SITE)}(\S+)", letter.get_content())
