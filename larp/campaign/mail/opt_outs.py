"""Turning a player's email off and on, from their details or by the link in any email."""

from uuid import UUID

from django.urls import reverse
from django.utils.crypto import constant_time_compare

from larp.base.refusals import NotFound
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.mail.models import OptOut
from larp.campaign.people.keys import derive_secret
from larp.campaign.people.members import get_player


def wants_email(member: Member) -> bool:
    return not OptOut.objects.filter(member=member).exists()


@writing()
def set_wants_email(viewer: Viewer, member: Member, is_wanted: bool) -> Member:
    """Turn email on or off, for oneself or, as staff, for someone who has asked."""
    member = get_player(viewer, member.uuid)
    if is_wanted != wants_email(member):
        if is_wanted:
            OptOut.objects.filter(member=member).delete()
        else:
            OptOut.objects.create(member=member)
        summary = f"Turned email {'on' if is_wanted else 'off'} for {member}"
        viewer.audit("email.switched", member, summary)
    return member


def page_for(member: Member) -> str:
    """The path of the page that turns their email off. It opens nothing else."""
    return reverse("turn-email-off", args=[member.uuid, signature_of(member.uuid)])


def signature_of(member_id: UUID) -> str:
    return derive_secret(f"no email {member_id}")


def get_recipient(member_id: UUID, signature: str) -> Member:
    is_genuine = constant_time_compare(signature, signature_of(member_id))
    member = Member.objects.filter(uuid=member_id).first() if is_genuine else None
    if member is None:
        raise NotFound("link")
    return member
