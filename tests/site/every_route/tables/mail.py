from dataclasses import replace

from django.utils import timezone

from larp.campaign.mail import links, opt_outs
from larp.campaign.mail.models import (
    Channel,
    LinkRequest,
    Message,
    OptOut,
    Reason,
    present_generation,
)
from larp.campaign.mail.queue import LIFETIME
from tests.site.every_route.route import (
    ANYONE,
    ITS_PLAYER,
    ORGANISER,
    RANKS,
    STAFF,
    delete,
    form,
    page,
    post,
)

# These tests' site is not hosted, so nothing is ever sent to either.
SERVER = {"host": "127.0.0.1", "port": 2525, "security": "tls", "sender": "plot@example.org"}
WEBHOOK = {"webhook": "http://127.0.0.1:2580/api/webhooks/1/token"}
TEST = {"address": "olive@example.org"}
OWNERS_API = [
    *page("api-mail-settings", ORGANISER),
    *post("api-mail-server", ORGANISER, SERVER),
    *delete("api-mail-server", ORGANISER),
    *post("api-test-mail-server", ORGANISER, TEST),
    *post("api-webhook", ORGANISER, WEBHOOK),
    *delete("api-webhook", ORGANISER),
    *post("api-test-webhook", ORGANISER),
]

ROUTES = [
    *page("mail-settings", ORGANISER),
    *form("edit-mail-server", ORGANISER, SERVER),
    *post("remove-mail-server", ORGANISER),
    *post("test-mail-server", ORGANISER, TEST),
    *form("edit-webhook", ORGANISER, WEBHOOK),
    *post("remove-webhook", ORGANISER),
    *post("test-webhook", ORGANISER),
    *page("unsent-messages", STAFF),
    *post("retry-messages", STAFF),
    *post("dismiss-messages", STAFF),
    *post("retry-message", STAFF),
    *post("dismiss-message", STAFF),
    *post("email-on", ITS_PLAYER, but_not=["referee"]),
    *post("email-off", ITS_PLAYER, but_not=["referee"]),
    *form("turn-email-off", ANYONE, {}),
    # Only a hosted site with a mail server offers this, so it is tested with the rest of the mail.
    *form("ask-for-link", ANYONE, {"email": "pat@example.org"}, but_not=RANKS),
    *form("follow-emailed-link", ANYONE, {"secret": "{emailed_secret}"}),
    *(replace(each, takes_tokens=False) for each in OWNERS_API),
    *page("api-unsent-messages", STAFF),
    *post("api-retry-messages", STAFF, {"message": "{message_id}"}),
    *post("api-dismiss-messages", STAFF, {"message": "{message_id}"}),
    *form("api-email-switch", ITS_PLAYER, {"is_on": False}, but_not=["referee"]),
]


def furnish(cast, scene):
    """An email to Pat has failed, Riley has been sent a link, and Remy wants no email."""
    generation = present_generation()

    def email(viewer, reason, **outcome):
        return Message.objects.create(
            campaign=cast.campaign,
            member=viewer.member,
            channel=Channel.EMAIL,
            reason=reason,
            generation=generation,
            expires_at=timezone.now() + LIFETIME,
            **outcome,
        )

    failed = email(cast.player, Reason.APPROVED, state="failed", problem="It was refused.")
    scene.message_id = failed.uuid
    sent = email(cast.rival, Reason.SIGN_IN, state="sent")
    scene.emailed_secret = links.secret_of(Message.objects.get(pk=sent.pk))
    scene.signature = opt_outs.signature_of(cast.player.member.uuid)
    OptOut.objects.create(member=cast.referee.member)
    LinkRequest.objects.create(generation=generation, is_answered=True)
