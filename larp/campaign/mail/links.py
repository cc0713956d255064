"""Signing in by a link that is emailed on request.

Asking only records a hash of what was typed, and the sender later looks for its owner. So the
reply, the limits and the time taken are the same for an address that nobody has.

Staff can type a player's address. So an emailed link stands for the form of the player's own link
that all staff can see anyway, which opens no private field.
"""

from datetime import timedelta
from uuid import UUID

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from larp.base.refusals import Forbidden, NotFound, TooMany
from larp.base.transactions import writing
from larp.campaign.campaigns.models import AccessKey, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.mail.destinations import offers_email
from larp.campaign.mail.models import Channel, LinkRequest, Message, Reason, present_generation
from larp.campaign.people import keys

LIFETIME_MINUTES = 30
# In any hour.
MOST_FOR_AN_ADDRESS, MOST_FROM_A_CALLER, MOST_IN_ALL = 3, 20, 1000
_LIFETIME, _HOUR = timedelta(minutes=LIFETIME_MINUTES), timedelta(hours=1)


def require_offered() -> None:
    if not offers_email():
        raise NotFound("address")


@writing()
def ask_for_link(address: str, caller: str) -> None:
    """Record the request, or refuse it as one too many. `caller` is where it came from."""
    require_offered()
    hashes = {"address_hash": _hash(address), "caller_hash": _hash(caller)}
    now = timezone.now()
    LinkRequest.objects.exclude(asked_at__range=(now - _HOUR, now + _HOUR)).delete()
    counts = LinkRequest.objects.aggregate(
        address=Count("pk", filter=Q(address_hash=hashes["address_hash"])),
        caller=Count("pk", filter=Q(caller_hash=hashes["caller_hash"])),
        everyone=Count("pk"),
    )
    if (
        counts["address"] >= MOST_FOR_AN_ADDRESS
        or counts["caller"] >= MOST_FROM_A_CALLER
        or counts["everyone"] >= MOST_IN_ALL
    ):
        raise TooMany(
            "Too many links have been asked for. Look in your spam folder, or ask again in an hour."
        )
    LinkRequest.objects.create(**hashes, generation=present_generation())


def answer_requests() -> None:
    """Queue a link for everyone who has an address that was asked for."""
    unanswered = LinkRequest.objects.filter(is_answered=False)
    if not unanswered.exists():
        return
    addresses = Member.objects.exclude(email="").values_list("pk", "email")
    hashes = {member_pk: _hash(address) for member_pk, address in addresses}
    with writing():
        generation = present_generation()
        fresh = unanswered.filter(generation=generation, asked_at__gt=timezone.now() - _LIFETIME)
        asked = dict(fresh.order_by("id").values_list("address_hash", "asked_at"))
        owners = Member.objects.filter(pk__in=[pk for pk in hashes if hashes[pk] in asked])
        Message.objects.bulk_create(
            Message(
                campaign_id=member.campaign_id,
                member=member,
                channel=Channel.EMAIL,
                reason=Reason.SIGN_IN,
                generation=generation,
                expires_at=asked[hashes[member.pk]] + _LIFETIME,
            )
            for member in owners
            if not _is_shut_out(member)
        )
        unanswered.update(is_answered=True)


def secret_of(message: Message) -> str:
    """The secret in a sign-in email. It changes with the member's address."""
    assert message.member
    signature = keys.derive_secret(f"emailed link {message.uuid} {message.member.email}")
    return f"{message.uuid.hex}.{signature}"


@writing()
def redeem_link(secret: str) -> AccessKey:
    """Use the emailed link up, and return the player's link that it stood for."""
    message = _live_message(secret)
    member = message and message.member
    if not (message and member) or _links_of(member).filter(revoked_at__gte=message.queued_at):
        raise Forbidden(
            "That link is cut short, used or out of date. Ask for a new one.", "bad_link"
        )
    message.used_at = timezone.now()
    message.save(update_fields=["used_at"])
    link = _links_of(member).filter(revoked_at=None).first()
    link = link or keys.create_key(member, AccessKey.Kind.LINK, Role.PLAYER)
    Viewer.holding(link).audit("link.used", member, f"{member} signed in by an emailed link")
    return link


def _live_message(secret: str) -> Message | None:
    try:
        message_id = UUID(secret.partition(".")[0])
    except ValueError:
        return None
    message = Message.objects.filter(
        uuid=message_id,
        reason=Reason.SIGN_IN,
        used_at=None,
        expires_at__gt=timezone.now(),
        # A restore may have forgotten that it was used.
        generation=present_generation(),
    ).first()
    return message if message and constant_time_compare(secret, secret_of(message)) else None


def _is_shut_out(member: Member) -> bool:
    """Whether staff have revoked their link, and given them no other."""
    links = _links_of(member)
    return links.exists() and not links.filter(revoked_at=None).exists()


def _links_of(member: Member) -> QuerySet[AccessKey]:
    return member.keys.filter(kind=AccessKey.Kind.LINK, role=Role.PLAYER)


def _hash(text: str) -> str:
    return keys.derive_secret(f"link request {text.lower()}")
