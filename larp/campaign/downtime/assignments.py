"""Sharing out BGAs among staff. An assignment sorts the work, and locks nobody out."""

from collections.abc import Collection
from uuid import UUID

from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Campaign, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime.access import answerable_bgas
from larp.campaign.downtime.models import Bga
from larp.campaign.people.staff import is_only_staff, staff_of

MOST_ASSIGNED = 500


@writing()
def assign_bgas(viewer: Viewer, bga_ids: Collection[UUID], to: Member | None) -> Campaign:
    """Assign unreleased BGAs to a member of staff, or to nobody: all of them, or none."""
    viewer.require(Role.STAFF)
    campaign = viewer.campaign
    if not 1 <= len(bga_ids) <= MOST_ASSIGNED:
        raise Invalid.field("bgas", f"Choose from 1 to {MOST_ASSIGNED} {campaign.bgas_term}.")
    if to and not staff_of(viewer).filter(pk=to.pk).exists():
        raise Invalid.field("to", "Choose a member of staff.")
    bgas = list(answerable_bgas(viewer).filter(uuid__in=bga_ids, state=Bga.State.SENT))
    if len(bgas) != len(set(bga_ids)):
        message = "Nothing was assigned: one of those is released, taken back or closed to you."
        raise Conflict("not_in_queue", message)
    own = next((bga.character for bga in bgas if to and bga.character.player_id == to.pk), None)
    if own and not is_only_staff(viewer):
        raise Conflict("own_bga", f"Nothing was assigned: {to} plays {own}, so cannot answer that.")
    Bga.objects.filter(pk__in=[bga.pk for bga in bgas]).update(assigned_to=to)
    summary = f"Assigned {campaign.count_bgas(len(bgas))} to {to or 'nobody'}"
    viewer.audit("bga.assigned", to or viewer.member, summary)
    return campaign
