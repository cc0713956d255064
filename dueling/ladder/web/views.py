from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dueling.ladder import careers, queries
from dueling.ladder.ratings import SETTLED_AFTER, STARTING_RATING
from dueling.ladder.web.chart import rating_chart
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.pages import campaign_page, paged

_SCALE = {"starting_rating": STARTING_RATING, "settled_after": SETTLED_AFTER}


@campaign_page(Role.PLAYER)
def ladder(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(
        request, "ladder/ladder.html", {"rungs": queries.ladder(viewer.campaign)} | _SCALE
    )


@campaign_page(Role.PLAYER)
def duelist(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = careers.get_duelist(viewer, character_id)
    career, page = careers.career(character), paged(request, careers.duels_of(character))
    context = {
        "character": character,
        "career": career,
        "tallies": {"Ranked": career.ranked, "Friendly": career.friendly},
        "chart": rating_chart([step.rating for step in career.steps.values()]),
        "page": page,
        "bouts": [career.bout(duel) for duel in page],
    }
    return render(request, "ladder/duelist.html", context | _SCALE)
