from django.db.models import QuerySet

from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer


def staff_of(viewer: Viewer) -> QuerySet[Member]:
    return viewer.campaign.members.filter(role__in=(Role.STAFF, Role.ORGANISER))


def is_only_staff(viewer: Viewer) -> bool:
    """Whether they have nobody else to ask, and so may decide on their own characters."""
    return viewer.is_staff and not staff_of(viewer).exclude(pk=viewer.member.pk).exists()
