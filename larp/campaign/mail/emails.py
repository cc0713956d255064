"""What each email says. It is plain text, and holds only public names and links to the site."""

from email.header import Header
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse

from larp.campaign.mail import links, opt_outs
from larp.campaign.mail.models import Message, Reason

# A subject, a sentence, and the route of the page to read.
_WORDING: dict[str, tuple[str, str, str]] = {
    Reason.APPROVED: ("You are in", "Staff have approved {text}. Welcome!", "campaign"),
    Reason.GIVEN_A_PLACE: (
        "You have a place at {text}",
        "A place at {text} has come free, and it is yours. If you cannot come, please say so.",
        "coming-events",
    ),
    Reason.ANSWERS_RELEASED: (
        "Your {bgas} have been answered",
        "There are new answers for you to read.",
        "downtime",
    ),
    Reason.REGISTRATION_CLOSES: (
        "Registration closes soon",
        "Registration for {text}. You have not said whether you are coming.",
        "coming-events",
    ),
    Reason.BGAS_CLOSE: (
        "Your {bgas} are due soon",
        "You have {bgas} left to send, and the last day is {text}.",
        "downtime",
    ),
    Reason.TEST: ("A test", "This site can send email.", "campaign"),
}


def compose(message: Message, sender: str) -> EmailMessage:
    site, campaign, member = settings.PUBLIC_URL, message.campaign, message.member
    # The same on every try, so that a mailbox can drop a second copy.
    headers = {
        "Message-ID": f"<{message.uuid.hex}@{urlsplit(site).hostname}>",
        "Auto-Submitted": "auto-generated",
    }
    subject, paragraphs = _words_of(message)
    if member:
        leaving = site + opt_outs.page_for(member)
        paragraphs = [
            f"Hello {member},",
            *paragraphs,
            f"To turn off email from {campaign}:\n{leaving}",
        ]
        headers["List-Unsubscribe"] = f"<{leaving}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return EmailMessage(
        _as_header(f"{campaign}: {subject}"),
        "\n\n".join(paragraphs) + "\n",
        sender,
        [member.email if member else message.test_address],
        headers=headers,
    )


def _words_of(message: Message) -> tuple[str, list[str]]:
    site, campaign = settings.PUBLIC_URL, message.campaign
    if message.reason == Reason.SIGN_IN:
        return "Your sign-in link", [
            f"This link signs you in to {campaign}. It works once, within "
            f"{links.LIFETIME_MINUTES} minutes of when you asked for it:\n"
            f"{site}{reverse('follow-emailed-link')}#{links.secret_of(message)}",
            "If you did not ask for it, you need do nothing.",
        ]
    subject, sentence, route = _WORDING[message.reason]
    names = {"text": message.text, "bgas": campaign.bgas_term}
    page = site + reverse(route, args=[campaign.slug])
    return subject.format(**names), [f"{sentence.format(**names)}\n{page}"]


def _as_header(text: str) -> str:
    line = " ".join(text.split())
    # A name that looks like an encoded word would otherwise be decoded by whoever reads it.
    return Header(line, "utf-8").encode(linesep="") if "=?" in line else line
