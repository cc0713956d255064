"""The table, where a scene is played, and its whole story, to read, print or keep."""

from uuid import UUID

from django import forms
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.base.refusals import Refusal
from larp.base.storage_faults import unsaved_refusal
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.dice_forms.form_data import whole_number
from larp.campaign.dice_forms.real_dice import Handful, with_real_dice
from larp.campaign.web.forms import Values, submit
from larp.campaign.web.pages import (
    BUTTON,
    FORM,
    campaign_page,
    flash_result,
    go,
    page_url,
    was_sent_before,
    write,
)
from larp.scenes.scenes import services
from larp.scenes.scenes.bgas import bgas_of
from larp.scenes.scenes.models import LONGEST_NARRATION, Scene
from larp.scenes.scenes.queries import get_scene, may_referee, require_referee
from larp.scenes.scenes.story import story_file, story_of
from larp.scenes.scenes.view import find_offer, lapsed_offer, view_scene
from larp.scenes.scenes.web.moves import Group, MoveForm, Odds, acting_seat, movers, odds_of

_PASSAGES_SHOWN = 30


class NarrationForm(forms.Form):
    text = forms.CharField(max_length=LONGEST_NARRATION, label="Words")
    who = forms.CharField(required=False, max_length=20, label="Speaker")


@campaign_page(Role.PLAYER, FORM)
def scene_page(request: HttpRequest, viewer: Viewer, scene_id: UUID) -> HttpResponse:
    scene = get_scene(viewer, scene_id)
    if request.method != "POST":
        return _table(request, viewer, scene)
    try:
        offer = find_offer(viewer, scene, request.POST.get("who", ""), request.POST.get("kind", ""))
        sent = MoveForm(offer, request.POST)
    except Refusal as refusal:
        if was_sent_before(request):
            return _to_result(viewer, scene)
        lapsed = _lapsed(request, viewer, scene)
        return _table(request, viewer, scene, lapsed, refusal, refusal.status)
    if "preview" in request.POST:
        return _table(request, viewer, scene, sent)
    try:
        return _move(request, viewer, scene, sent)
    except (Refusal, OperationalError) as error:
        refused = error if isinstance(error, Refusal) else unsaved_refusal(error)
        if refused is None:
            raise
        status = sent.questions.refuse(refused)
        return _table(request, viewer, scene, sent, refused, status)


def _lapsed(request: HttpRequest, viewer: Viewer, scene: Scene) -> MoveForm | None:
    after, who, kind = (request.POST.get(name, "") for name in ("after", "who", "kind"))
    number = whole_number(after)
    offer = lapsed_offer(viewer, scene, number, who, kind) if isinstance(number, int) else None
    return MoveForm(offer, request.POST) if offer else None


def _move(request: HttpRequest, viewer: Viewer, scene: Scene, sent: MoveForm) -> HttpResponse:
    asked = _after(request), sent.who, sent.move.kind, sent.questions.values

    def attempt(faces: list[int]) -> Scene:
        return write(request, services.act, viewer, scene, *asked, faces or None, sent.dice or None)

    outcome = with_real_dice(request.POST, attempt)
    if isinstance(outcome, Handful):
        context = {"handful": outcome, "title": f"{sent.move.label}: {scene.title}"}
        return render(request, "dice_forms/handful_page.html", context, status=outcome.status)
    return _to_result(viewer, scene)


def _to_result(viewer: Viewer, scene: Scene) -> HttpResponse:
    return HttpResponseRedirect(page_url(viewer, "scene", scene.uuid) + "?moved")


def _after(request: HttpRequest) -> int:
    after = whole_number(request.POST.get("after", ""))
    if not isinstance(after, int):
        raise Refusal("invalid", "The button did not say which step it follows. Try again.")
    return after


def _table(
    request: HttpRequest,
    viewer: Viewer,
    scene: Scene,
    sent: MoveForm | None = None,
    refusal: Refusal | None = None,
    status: int = 200,
    narration: NarrationForm | None = None,
) -> HttpResponse:
    view = view_scene(viewer, scene)
    asked_for = request.GET.get("as", "")
    seat = acting_seat(view, (sent and sent.who) or asked_for, request.GET.get("keep", ""))
    shown = movers(viewer, view, seat, sent)
    is_beside_its_form = any(group.was_sent for mover in shown for group in mover.groups)
    if view.awaits_referee and not asked_for and not (sent and sent.who):
        shown.reverse()
    lapsed = None
    if sent and sent.questions.fields and not is_beside_its_form:
        lapsed = Group("", [sent])
    story = [passage for passage in reversed(view.story(_PASSAGES_SHOWN)) if passage.lines]
    context = {
        "scene": view.scene,
        "view": view,
        "seat": seat,
        "able": [each for each in view.seats if each.offers],
        "speakers": [each for each in view.seats if each.is_own or view.is_referee],
        "awaited": [each for each in view.seats if each.is_awaited],
        "is_own_turn": any(each.is_own and each.is_awaited for each in view.seats),
        "movers": shown,
        "refusal": None if is_beside_its_form else refusal,
        "lapsed": lapsed,
        "latest": story[0] if story else None,
        "earlier": story[1:],
        "narration": narration or NarrationForm(),
        "bgas": bgas_of(viewer, scene) if viewer.is_staff else (),
    }
    return render(request, "scenes/table.html", context, status=status)


@campaign_page(Role.PLAYER)
def odds(request: HttpRequest, viewer: Viewer, scene_id: UUID) -> HttpResponse:
    """The part of a move's form that follows its values."""
    scene = get_scene(viewer, scene_id)
    who, kind = request.GET.get("who", ""), request.GET.get("kind", "")
    try:
        values = MoveForm(find_offer(viewer, scene, who, kind), request.GET).questions.values
    except Refusal as refusal:
        found = Odds(reason=refusal.message)
    else:
        found = odds_of(viewer, scene, who, kind, values)
    return render(request, "scenes/odds.html", {"odds": found})


@campaign_page(Role.PLAYER, BUTTON)
def narrate(request: HttpRequest, viewer: Viewer, scene_id: UUID) -> HttpResponse:
    scene, form = get_scene(viewer, scene_id), NarrationForm(request.POST)

    def save(values: Values) -> HttpResponse:
        write(request, services.narrate, viewer, scene, values["text"], values["who"] or None)
        return _to_result(viewer, scene)

    outcome = submit(form, save)
    if isinstance(outcome, HttpResponse):
        return outcome
    return _table(request, viewer, scene, status=outcome, narration=form)


@campaign_page(Role.REFEREE, BUTTON)
def undo(request: HttpRequest, viewer: Viewer, scene_id: UUID) -> HttpResponse:
    scene, after = get_scene(viewer, scene_id), _after(request)
    require_referee(viewer, scene)
    with flash_result(
        request, "Took back the last step." if scene.is_open else "Reopened the scene."
    ):
        write(request, services.undo, viewer, scene, after)
    return go(viewer, "scene", scene.uuid)


@campaign_page(Role.REFEREE, BUTTON)
def close(request: HttpRequest, viewer: Viewer, scene_id: UUID) -> HttpResponse:
    scene, after = get_scene(viewer, scene_id), _after(request)
    require_referee(viewer, scene)
    with flash_result(request, "Closed the scene. What lasts is on each character's sheet."):
        write(request, services.close_scene, viewer, scene, after)
    return go(viewer, "scene", scene.uuid)


@campaign_page(Role.PLAYER)
def story(request: HttpRequest, viewer: Viewer, scene_id: UUID) -> HttpResponse:
    scene = get_scene(viewer, scene_id)
    is_referee = may_referee(viewer, scene)
    with_undone = is_referee and "undone" in request.GET
    context = {
        "scene": scene,
        "is_referee": is_referee,
        "with_undone": with_undone,
        "story": story_of(viewer, scene, with_undone=with_undone),
    }
    return render(request, "scenes/story.html", context)


@campaign_page(Role.PLAYER)
def download(request: HttpRequest, viewer: Viewer, scene_id: UUID) -> HttpResponse:
    return story_file(viewer, get_scene(viewer, scene_id))
