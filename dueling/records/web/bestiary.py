from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import get_character, own_characters
from larp.campaign.formulas.sightings import bestiary_of
from larp.campaign.web.pages import campaign_page, go


@campaign_page(Role.PLAYER)
def bestiary(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_character(viewer, character_id)
    context = {"character": character, "beasts": bestiary_of(viewer, character)}
    return render(request, "records/bestiary.html", context)


@campaign_page(Role.PLAYER)
def my_bestiary(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Ask whose bestiary to show, or go straight to that of a player's one character."""
    own = list(own_characters(viewer))
    if len(own) == 1 and not viewer.is_staff:
        return go(viewer, "bestiary", own[0].uuid)
    others = viewer.campaign.characters.exclude(player=viewer.member) if viewer.is_staff else []
    return render(request, "records/bestiaries.html", {"characters": [*own, *others]})
