"""Passing the site from one owner to the next."""

from django.db.models import QuerySet
from django.utils import timezone

from larp.base.refusals import Forbidden, Invalid
from larp.base.transactions import writing
from larp.campaign.accounts.models import User
from larp.campaign.camp.models import Laptop
from larp.campaign.campaigns.feed import ACCESS, publish
from larp.campaign.campaigns.models import AuditRecord, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer


def owns_site(viewer: Viewer) -> bool:
    """Whether the viewer is the site owner, by password. A token is scoped to its campaign."""
    return not viewer.by_key and viewer.member.user is not None and viewer.member.user.is_site_owner


def possible_heirs(viewer: Viewer) -> QuerySet[Member]:
    """The campaign's other organisers who can sign in. Only the site owner may ask."""
    if not (viewer.is_organiser and owns_site(viewer)):
        raise Forbidden("Only the site owner may hand the site over.")
    organisers = viewer.campaign.members.filter(role=Role.ORGANISER, user__isnull=False)
    return organisers.exclude(pk=viewer.member.pk).select_related("user")


@writing()
def hand_over_site(viewer: Viewer, heir: Member) -> Member:
    """Make another organiser the only owner. The old one keeps their roles."""
    if viewer.member.user:
        viewer.member.user.refresh_from_db(fields=["is_site_owner"])
    found = possible_heirs(viewer).filter(pk=heir.pk).first()
    if found is None or found.user is None:
        raise Invalid.field("heir", "Choose another organiser of this campaign.")
    _make_owner(found.user)
    viewer.audit("site.handed_over", found, f"Handed the site to {found}")
    return found


def appoint_owner(user: User) -> list[str]:
    """Make an account the only owner, inside `writing()` and with no check of rights.

    They become an organiser of each campaign that they are in. Returns those campaigns' names.
    """
    _make_owner(user)
    members = list(user.members.select_related("campaign"))
    user.members.update(role=Role.ORGANISER)
    for member in members:
        summary = f"Made {member} the site owner and an organiser, by a command on the server"
        AuditRecord.objects.create(
            campaign=member.campaign, actor=member, action="site.handed_over", summary=summary
        )
        publish(member.campaign_id, ACCESS)
    return [str(member.campaign) for member in members]


def _make_owner(user: User) -> None:
    User.objects.exclude(pk=user.pk).update(is_site_owner=False)
    User.objects.filter(pk=user.pk).update(is_site_owner=True)
    # For good, in case the site is handed back.
    others = Laptop.objects.filter(revoked_at=None).exclude(owner=user.username)
    others.update(revoked_at=timezone.now())
