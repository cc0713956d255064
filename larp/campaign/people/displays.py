"""The display link. It shows a screen the public boards, and signs nobody in."""

from uuid import UUID

from django.contrib import auth
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from larp.base.prepared import prepared
from larp.base.transactions import writing
from larp.campaign.campaigns.feed import ACCESS, publish
from larp.campaign.campaigns.models import AccessKey, Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.people import keys

_SESSION_DISPLAY = "display"


def current_display(viewer: Viewer) -> AccessKey | None:
    return _displays(viewer).first()


@writing()
def issue_display(viewer: Viewer) -> AccessKey:
    key = current_display(viewer)
    if key is None or keys.secret_of(key) is None:
        key = keys.create_key(viewer.member, AccessKey.Kind.DISPLAY, Role.PLAYER)
        viewer.audit("display.issued", key, "Made a display link")
    return key


@writing()
def revoke_displays(viewer: Viewer) -> Campaign:
    if _displays(viewer).update(revoked_at=timezone.now()):
        publish(viewer.campaign.pk, ACCESS)
        viewer.audit("display.revoked", None, "Revoked the display link")
    return viewer.campaign


def start_display_session(request: HttpRequest, key: AccessKey) -> None:
    """Make the session a display's. Whoever set it up is signed out, as it is left unattended."""
    auth.logout(request)
    request.session[_SESSION_DISPLAY] = str(key.uuid)


def watched_campaign(request: HttpRequest) -> Campaign | None:
    key_id = request.session.get(_SESSION_DISPLAY)
    found = _live_display(UUID(key_id)) if key_id else ()
    return next((key.member.campaign for key in found), None)


@prepared
def _live_display(key_id: UUID) -> QuerySet[AccessKey]:
    return keys.live_keys(AccessKey.Kind.DISPLAY).filter(uuid=key_id)


def _displays(viewer: Viewer) -> QuerySet[AccessKey]:
    viewer.require(Role.STAFF)
    return keys.live_keys(AccessKey.Kind.DISPLAY).filter(member__campaign=viewer.campaign)
