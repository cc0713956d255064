from datetime import timedelta
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from dueling.boards.cards import clock_face, running_cards
from dueling.duels.boards import Glance, glances
from dueling.duels.queries import get_duel, own_sides
from dueling.duels.services.moves import answer_call, call_stamp
from dueling.offline.queries import holders
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.pages import BUTTON, campaign_page, flash_result, go, write


@campaign_page(Role.PLAYER)
def all_boards(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    found = glances(viewer.campaign)
    context = {
        "cards": running_cards(found, holders(viewer.campaign)),
        "calls": _calls(viewer, found) if viewer.is_referee else [],
    }
    return render(request, "boards/boards.html", context)


@campaign_page(Role.REFEREE, BUTTON)
def answer(request: HttpRequest, viewer: Viewer, duel_id: UUID, stamp: int) -> HttpResponse:
    duel = get_duel(viewer, duel_id)
    with flash_result(request, "You have answered the call. The duelists are told."):
        write(request, answer_call, viewer, duel, stamp)
        return go(viewer, "duel", duel.uuid)
    return go(viewer, "boards")


def _calls(viewer: Viewer, found: list[Glance]) -> list[dict[str, object]]:
    """The open calls for a referee, with the longest wait first."""
    now, calls = timezone.now(), []
    for glance in sorted(found, key=lambda each: each.duel.called_at or now):
        duel, call = glance.duel, glance.proceedings.call
        if call and duel.called_at:
            waited = max(0, (now - duel.called_at) // timedelta(milliseconds=1))
            calls.append(
                {
                    "duel": duel,
                    "caller": duel.duelist(call.by),
                    "reason": call.reason,
                    "waited": waited,
                    "reading": clock_face(waited // 1000),
                    "stamp": call_stamp(duel),
                    "is_own": bool(own_sides(viewer, duel)),
                }
            )
    return calls
