"""The buttons of an answer's effects, on its own page and at the desk."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime.effects import services
from larp.campaign.downtime.effects.queries import get_effect
from larp.campaign.downtime.models import Effect
from larp.campaign.web.pages import BUTTON, campaign_page, flash_result, go, local_next, write


@campaign_page(Role.STAFF, BUTTON)
def mark_done(request: HttpRequest, viewer: Viewer, effect_id: UUID) -> HttpResponse:
    effect = get_effect(viewer, effect_id)
    with flash_result(request, f"Done, and on the sheet of {effect.character}."):
        write(request, services.mark_done, viewer, effect)
    return _back(request, viewer, effect)


@campaign_page(Role.STAFF, BUTTON)
def undo(request: HttpRequest, viewer: Viewer, effect_id: UUID) -> HttpResponse:
    effect = get_effect(viewer, effect_id)
    with flash_result(request, f"That is off the sheet of {effect.character}, and waits again."):
        write(request, services.undo_done, viewer, effect)
    return _back(request, viewer, effect)


def _back(request: HttpRequest, viewer: Viewer, effect: Effect) -> HttpResponse:
    if address := local_next(request):
        return HttpResponseRedirect(address)
    player = effect.character.player
    return go(viewer, "desk-person", player.uuid) if player else go(viewer, "bga", effect.bga.uuid)
