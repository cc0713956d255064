"""Who may listen to what. No middleware runs for a stream, so this checks host and session too."""

import io
from collections.abc import Mapping
from importlib import import_module
from typing import Any, NamedTuple
from uuid import UUID

from django.conf import settings
from django.core.exceptions import SuspiciousOperation
from django.core.handlers.asgi import ASGIRequest

from larp.base.refusals import Forbidden, Refusal
from larp.campaign.campaigns import feed
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import get_character
from larp.campaign.games import games
from larp.campaign.live.hub import ALL
from larp.campaign.people.displays import watched_campaign
from larp.campaign.people.identity import identify

MOST_TOPICS = 8


class Admission(NamedTuple):
    campaign_id: int
    topics: frozenset[str]
    # The member's id, or the campaign's slug for its displays.
    holder: UUID | str


def admit(scope: Mapping[str, Any], slug: str) -> Admission:
    """Or raises a Refusal."""
    request = ASGIRequest(scope, io.BytesIO())
    try:
        request.get_host()
        topics = frozenset(filter(None, request.GET.get("topics", "").split(",")))
    except SuspiciousOperation as error:
        raise Refusal("bad_request", "The site does not answer to this address.") from error
    if len(topics) > MOST_TOPICS:
        raise Refusal("invalid", f"A stream follows at most {MOST_TOPICS} topics.")
    sessions = import_module(settings.SESSION_ENGINE)
    request.session = sessions.SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    identity = identify(request)
    if identity is None:
        campaign = watched_campaign(request)
        is_public = topics and topics <= {each for game in games() for each in game.display_topics}
        if campaign is None or campaign.slug != slug or not is_public:
            raise Forbidden("Sign in first.", "not_authenticated")
        return Admission(campaign.pk, topics, slug)
    viewer = identity.viewer_in(slug)
    for topic in topics:
        _check_topic(viewer, topic)
    return Admission(viewer.campaign.pk, topics, viewer.member.uuid)


def _check_topic(viewer: Viewer, topic: str) -> None:
    if topic == ALL:
        viewer.require(Role.STAFF)
    elif not any(game.admits(viewer, topic) for game in games()):
        get_character(viewer, feed.id_in_topic(topic))
