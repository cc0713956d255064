"""The battle page. Its script draws everything from the JSON that the API gives."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.api.arena.shapes import battle_json
from larp.arena.queries import get_battle
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.web.pages import campaign_page


@campaign_page(Role.PLAYER)
def battle(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> HttpResponse:
    state = battle_json(viewer, get_battle(viewer, battle_id))
    is_playing = any(side["is_yours"] for side in state["sides"])
    return render(request, "arena/battle.html", {"state": state, "is_playing": is_playing})
