"""Adding and removing an answer's effects, and marking them at the desk."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime.access import get_bga_to_answer
from larp.campaign.downtime.effects import services
from larp.campaign.downtime.effects.queries import get_effect, shown_effects
from larp.campaign.downtime.models import Effect
from larp.campaign.downtime.web.effect_form import EffectForm
from larp.campaign.web.forms import Values, submit
from larp.campaign.web.pages import (
    BUTTON,
    campaign_page,
    flash_result,
    go,
    local_next,
    page_url,
    write,
)


@campaign_page(Role.STAFF, BUTTON)
def add(request: HttpRequest, viewer: Viewer, bga_id: UUID) -> HttpResponse:
    bga = get_bga_to_answer(viewer, bga_id)
    form = EffectForm(viewer, bga, request.POST)
    back = local_next(request) or page_url(viewer, "bga", bga.uuid)

    def save(values: Values) -> HttpResponse:
        write(request, services.add_effect, viewer, bga, values["terms"], values["at_desk"])
        return HttpResponseRedirect(back)

    outcome = submit(form, save)
    if isinstance(outcome, HttpResponse):
        return outcome
    context = {"bga": bga, "effects": shown_effects(bga), "effect_form": form, "back": back}
    return render(request, "downtime/add_effect.html", context, status=outcome)


@campaign_page(Role.STAFF, BUTTON)
def remove(request: HttpRequest, viewer: Viewer, effect_id: UUID) -> HttpResponse:
    effect = get_effect(viewer, effect_id)
    with flash_result(request):
        write(request, services.remove_effect, viewer, effect)
    return HttpResponseRedirect(local_next(request) or page_url(viewer, "bga", effect.bga.uuid))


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
