"""Applications as staff see them. A draft that was never sent is only counted."""

from uuid import UUID

from django.db.models import QuerySet

from larp.base.prepared import prepared
from larp.base.refusals import NotFound
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.joining.models import Application, JoinLink
from larp.campaign.people.members import members_called


def sent_applications(viewer: Viewer) -> QuerySet[Application]:
    """Oldest first."""
    sent = _kept(viewer).exclude(state=Application.State.DRAFT)
    return sent.select_related("campaign", "member", "character")


def drafts(viewer: Viewer) -> QuerySet[Application]:
    return _kept(viewer).filter(state=Application.State.DRAFT)


def get_application(viewer: Viewer, application_id: UUID) -> Application:
    application = sent_applications(viewer).filter(uuid=application_id).first()
    if application is None:
        raise NotFound("application")
    return application


def namesakes_of(viewer: Viewer, application: Application) -> list[Member]:
    """The members who have a newcomer's name."""
    if application.member_id or not application.is_open:
        return []
    return list(members_called(viewer, application.player_name).prefetch_related("characters"))


def count_waiting(viewer: Viewer) -> int:
    return len(_waiting(viewer.campaign.pk)) if viewer.is_staff else 0


def has_opened_joining(viewer: Viewer) -> bool:
    return bool(_links(viewer.campaign.pk))


def _kept(viewer: Viewer) -> QuerySet[Application]:
    viewer.require(Role.STAFF)
    return Application.objects.kept().filter(campaign=viewer.campaign)


@prepared
def _waiting(campaign_id: int) -> QuerySet[Application, int]:
    waiting = Application.objects.filter(campaign=campaign_id, state=Application.State.WAITING)
    return waiting.values_list("pk", flat=True)


@prepared
def _links(campaign_id: int) -> QuerySet[JoinLink, int]:
    return JoinLink.objects.filter(campaign=campaign_id).values_list("pk", flat=True)[:1]
