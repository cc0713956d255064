from django.db.models import QuerySet

from larp.base.prepared import prepared
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer

_ROLES = (Role.STAFF, Role.ORGANISER)


def staff_of(viewer: Viewer) -> QuerySet[Member]:
    return viewer.campaign.members.filter(role__in=_ROLES)


def is_only_staff(viewer: Viewer) -> bool:
    """Whether they have nobody else to ask, and so may decide on their own characters."""
    return viewer.is_staff and not _another(viewer.campaign.pk, viewer.member.pk)


@prepared
def _another(campaign_id: int, member_id: int) -> QuerySet[Member, int]:
    others = Member.objects.filter(campaign=campaign_id, role__in=_ROLES).exclude(pk=member_id)
    return others.order_by().values_list("pk", flat=True)[:1]
