"""Naming the readers of private fields, erasing such a field, and players' email addresses."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q

from larp.base.edits import Edit
from larp.base.refusals import Conflict, Forbidden
from larp.base.transactions import writing
from larp.base.validation import assign, save_valid
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime.models import Effect
from larp.campaign.fields.access import STAFF_ROLES, Rights, require_reader, whom_to_ask
from larp.campaign.fields.models import Field, Proposal, Reader, Revision, Value
from larp.campaign.fields.queries import get_field
from larp.campaign.joining.models import Answer
from larp.campaign.people.members import get_member, get_player


@writing()
def set_reader(viewer: Viewer, member: Member, is_reader: bool) -> Member:
    """Let a member of staff read private fields, or no longer. Organisers too must be named."""
    viewer.require(Role.ORGANISER)
    member = get_member(viewer, member.uuid)
    if not is_reader:
        if Reader.objects.filter(member=member).delete()[0]:
            viewer.audit("reader.removed", member, f"Stopped {member} reading private fields")
    elif member.role not in STAFF_ROLES:
        raise Conflict("not_staff", f"Only staff can be named. Give {member} that role first.")
    elif Reader.objects.get_or_create(member=member)[1]:
        viewer.audit("reader.named", member, f"Let {member} read private fields")
    return member


@writing()
def erase(viewer: Viewer, field: Field, player: Member | None) -> Field:
    """Delete a private field's values, history and proposals, for one player or for everyone."""
    require_may_erase(viewer)
    field = get_field(viewer, field.uuid)
    if not field.is_private:
        raise Conflict("not_private", f"{field} is not private, so its history is kept.")
    theirs = Q(player=player) | Q(character__player=player) | Q(registration__player=player)
    whose = theirs if player else Q()
    for model in (Value, Revision, Proposal):
        model._default_manager.filter(whose, field=field).delete()
    Answer.objects.filter(Q(application__member=player) if player else Q(), field=field).delete()
    # From before the field was private. They hold its new value, and some its old one.
    Effect.objects.filter(Q(character__player=player) if player else Q(), field=field).delete()
    summary = f"Erased a private field of {player}" if player else f"Erased {field} for everyone"
    viewer.audit("field.erased", None, summary)
    return field


def require_may_erase(viewer: Viewer) -> None:
    viewer.require(Role.STAFF)
    if not viewer.is_organiser:
        require_reader(viewer, "erase one, unless they are an organiser")


@writing()
def set_email(viewer: Viewer, member: Member, changes: Mapping[str, Any]) -> Member:
    """Set or empty a player's `email`. No older address is kept."""
    member, rights = get_player(viewer, member.uuid), Rights(viewer)
    require_email_rights(viewer, member)
    # Whoever may not read it must not test a guess by saying what they saw.
    assign(member, changes if rights.reads_email(member) else Edit(changes, {}), ["email"])
    if changes:
        save_valid(member)
        viewer.audit("member.changed", member, f"Changed the email address of {member}")
    return member


def require_email_rights(viewer: Viewer, member: Member) -> None:
    if not Rights(viewer).changes_email(member):
        message = f"An email address is private. {whom_to_ask(viewer.campaign)}"
        raise Forbidden(message, "not_a_reader")
