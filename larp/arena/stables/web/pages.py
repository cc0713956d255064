from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Concatenate

from django.http import HttpRequest, HttpResponse

from larp.arena.stables.house import require_arena
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.pages import READ, View, campaign_page

Page = Callable[Concatenate[HttpRequest, Viewer, ...], HttpResponse]


def arena_page(role: Role, methods: Sequence[str] = READ) -> Callable[[Page], View]:
    """A campaign's page that does not exist while its arena is off."""

    def decorate(view: Page) -> View:
        @campaign_page(Role.PLAYER, methods)
        @wraps(view)
        def respond(request: HttpRequest, viewer: Viewer, /, **ids: Any) -> HttpResponse:
            require_arena(viewer.campaign)
            viewer.require(role)
            return view(request, viewer, **ids)

        return respond

    return decorate
