"""A character's downtime, and writing their BGAs."""

from collections.abc import Callable, Mapping
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.base.refusals import Invalid
from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.campaign.downtime import bgas as sending
from larp.campaign.downtime.access import acting_for, get_bga, visible_bgas, visible_projects
from larp.campaign.downtime.models import Bga, Collaborator
from larp.campaign.downtime.slots import NoSlot
from larp.campaign.downtime.subjects import may_name
from larp.campaign.downtime.summary import DowntimeSummary, downtime_summary, own_outlooks
from larp.campaign.downtime.web.forms import BgaForm
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, page_url, write


@campaign_page(Role.PLAYER)
def downtime(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _downtime_of(request, viewer, own_outlooks(viewer))


@campaign_page(Role.PLAYER)
def character_downtime(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = acting_for(viewer, character_id)
    return _downtime_of(request, viewer, {character: downtime_summary(viewer.campaign, character)})


def _downtime_of(
    request: HttpRequest, viewer: Viewer, outlooks: Mapping[Character, DowntimeSummary | None]
) -> HttpResponse:
    characters = sorted(outlooks, key=lambda each: not each.is_active)
    bgas = visible_bgas(viewer).filter(character__in=characters).order_by("is_read", "-id")
    places = Collaborator.objects.filter(character__in=characters)
    finished = visible_projects(viewer).filter(pk__in=places.values("project"))
    finished = finished.exclude(completed_at=None)
    joined = set(places.values_list("character", "project"))
    parts = [
        {
            "character": character,
            "is_own": plays(viewer, character),
            "outlook": outlooks[character],
            "bgas": [bga for bga in bgas if bga.character_id == character.pk],
            "finished": [each for each in finished if (character.pk, each.pk) in joined],
        }
        for character in characters
    ]
    return render(request, "downtime/downtime.html", {"parts": parts})


@campaign_page(Role.PLAYER, FORM)
def new_bga(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = acting_for(viewer, character_id)
    project = request.GET.get("project")
    initial = {"kind": Bga.Kind.RESEARCH, "project": project} if project else {}

    def service(contents: Values, send: bool) -> Bga:
        return write(request, sending.write_bga, viewer, character, contents, send=send)

    return _editor(request, viewer, character, initial, service)


@campaign_page(Role.PLAYER, FORM)
def edit_draft(request: HttpRequest, viewer: Viewer, bga_id: UUID) -> HttpResponse:
    bga = get_bga(viewer, bga_id)
    if bga.state != Bga.State.DRAFT and request.method != "POST":
        return go(viewer, "bga", bga.uuid)
    initial = {name: getattr(bga, name) for name in ("kind", "text", "project", "partner")}
    # A hidden input must not give away a subject that staff named.
    if bga.subject and may_name(viewer, bga.subject):
        initial["taught" if bga.kind == Bga.Kind.TEACH else "wanted"] = bga.subject

    def service(contents: Values, send: bool) -> Bga:
        return write(request, sending.rewrite_draft, viewer, bga, contents, send=send)

    return _editor(request, viewer, bga.character, initial, service, draft=bga)


def _editor(
    request: HttpRequest,
    viewer: Viewer,
    character: Character,
    initial: Values,
    service: Callable[[Values, bool], Bga],
    draft: Bga | None = None,
) -> HttpResponse:
    form, is_own = BgaForm(viewer, character, posted(request), initial), plays(viewer, character)
    back = page_url(viewer, "character-downtime", character.uuid)
    if draft:
        track_changes(form)

    def save(_: Values) -> HttpResponse:
        send = "keep" not in request.POST
        contents = changed_values(form, BgaForm.contents) if draft else form.contents()
        try:
            service(contents, send)
        except NoSlot as refusal:
            if not is_own:
                raise
            service(contents, False)
            messages.error(request, f"Not sent, but kept as a draft. {refusal.message}")
        except Invalid as refusal:
            if "subject" in refusal.fields:
                refusal.fields[form.subject_field_name] = refusal.fields.pop("subject")
            raise
        else:
            messages.success(
                request, "Sent to staff." if send else "Kept as a draft, and not sent."
            )
        return HttpResponseRedirect(back)

    context = {"character": character, "is_own": is_own, "draft": draft, "back": back}
    outlook = downtime_summary(viewer.campaign, character)
    return form_page(request, form, save, "downtime/write.html", outlook=outlook, **context)


@campaign_page(Role.PLAYER, BUTTON)
def discard(request: HttpRequest, viewer: Viewer, bga_id: UUID) -> HttpResponse:
    bga = get_bga(viewer, bga_id)
    with flash_result(request, "Discarded the draft."):
        write(request, sending.discard_draft, viewer, bga)
    return go(viewer, "character-downtime", bga.character.uuid)


@campaign_page(Role.PLAYER, BUTTON)
def take_back(request: HttpRequest, viewer: Viewer, bga_id: UUID) -> HttpResponse:
    bga = get_bga(viewer, bga_id)
    with flash_result(request, "It is a draft again. Staff will not see it until you send it."):
        write(request, sending.take_back, viewer, bga)
    return go(viewer, "edit-bga", bga.uuid)
