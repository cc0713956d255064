"""Choosing what to print, and the sheets themselves."""

from uuid import UUID

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone

from larp.base.operations import parse_operation_id
from larp.base.refusals import NotFound
from larp.campaign.campaigns.addresses import printed_site_url
from larp.campaign.campaigns.camp_address import lacks_port
from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import get_character
from larp.campaign.desk.web.addresses import address_context
from larp.campaign.events.services import event_at_hand, get_event, visible_events
from larp.campaign.jobs.handover import move_post_to_worker, move_to_worker
from larp.campaign.paper import runs
from larp.campaign.paper.folders import (
    MOST_CHECKED_UNASKED,
    active_characters,
    expected_ids,
    folders_for,
    withheld_among,
)
from larp.campaign.paper.models import PrintRun
from larp.campaign.paper.pack import pack_of
from larp.campaign.paper.papers import COMMON
from larp.campaign.paper.swaps import outdated_commons, swaps_for
from larp.campaign.people.members import get_member
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, page_url
from larp.campaign.web.tags import clock_at

_EVERYTHING, _CHANGES = "all", "changes"
_RECENT_RUNS = 5


class PackForm(forms.Form):
    part = forms.ChoiceField(choices=[(p, p) for p in (_EVERYTHING, _CHANGES, *runs.PARTS)])


class ReprintForm(forms.Form):
    papers = forms.MultipleChoiceField(
        error_messages={
            "required": "Tick at least one paper to print.",
            "invalid_choice": "They no longer have one of those papers. Choose again.",
        }
    )

    def __init__(self, request: HttpRequest, keys: list[str]) -> None:
        super().__init__(posted(request))
        self.fields["papers"].choices = [(key, key) for key in keys]  # type: ignore[attr-defined]


@campaign_page(Role.STAFF, FORM)
def event_pack(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    event = _event(request, viewer)
    if event is None:
        return render(request, "paper/no_event.html", {"title": "Print"})
    move_post_to_worker(request, viewer)
    everyone, expected = "everyone" in request.GET, expected_ids(event)
    only = None if everyone else expected
    characters = active_characters(viewer, only)
    names = list(characters.values_list("uuid", "name"))
    is_quick = len(names) <= MOST_CHECKED_UNASKED
    if "check" in request.GET and not is_quick:
        move_to_worker(request, viewer)

    def save(values: Values) -> HttpResponse:
        if values["part"] == _CHANGES:
            run = runs.print_changes(
                viewer, event, everyone=everyone, operation_id=_operation_id(request)
            )
        else:
            part = None if values["part"] == _EVERYTHING else values["part"]
            run = runs.print_pack(
                viewer, event, part, everyone=everyone, operation_id=_operation_id(request)
            )
        return _to_printer(viewer, run)

    recent = runs.visible_runs(viewer).filter(event=event).defer("papers")[:_RECENT_RUNS]
    changed = None
    if recent and (is_quick or "check" in request.GET):
        changed = [folder for folder in folders_for(viewer, event, only) if folder.outdated]
    to_come = visible_events(viewer).filter(state__in=(Event.State.PLANNED, Event.State.OPEN))
    return form_page(
        request,
        PackForm(posted(request)),
        save,
        "paper/event_pack.html",
        event=event,
        other_events=to_come.exclude(pk=event.pk),
        names=names,
        everyone=everyone,
        has_registrations=expected is not None,
        changed=changed,
        is_quick=is_quick,
        outdated_commons=outdated_commons(viewer),
        withheld=withheld_among(viewer, event, characters),
        parts=runs.PARTS.items(),
        recent=recent,
        **_address(request, viewer),
    )


@campaign_page(Role.STAFF, FORM)
def print_character(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character, event = get_character(viewer, character_id), _event(request, viewer)
    if event is None:
        return render(request, "paper/no_event.html", {"title": "Print"})
    folder = next(iter(folders_for(viewer, event, [str(character.uuid)])), None)

    def save(values: Values) -> HttpResponse:
        run = runs.reprint(
            viewer, event, character, values["papers"], operation_id=_operation_id(request)
        )
        return _to_printer(viewer, run)

    return form_page(
        request,
        ReprintForm(request, [paper.key for paper in folder.papers] if folder else []),
        save,
        "paper/character.html",
        character=character,
        event=event,
        folder=folder,
        withheld=[character] if folder and folder.is_partial else [],
        **_address(request, viewer),
    )


@campaign_page(Role.STAFF, BUTTON)
def print_slip(request: HttpRequest, viewer: Viewer, member_id: UUID) -> HttpResponse:
    member = get_member(viewer, member_id)
    with flash_result(request):
        return _to_printer(
            viewer, runs.print_slip(viewer, member, operation_id=_operation_id(request))
        )
    return go(viewer, "desk-person", member.uuid)


@campaign_page(Role.STAFF, FORM)
def swap_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    event = event_at_hand(viewer)
    if event is None:
        return render(request, "paper/no_event.html", {"title": "Cards to swap"})
    move_post_to_worker(request, viewer)

    def save(values: Values) -> HttpResponse:
        return _to_printer(
            viewer, runs.print_swaps(viewer, event, operation_id=_operation_id(request))
        )

    swaps = swaps_for(viewer)
    return form_page(
        request,
        forms.Form(posted(request)),
        save,
        "paper/swaps.html",
        swaps=swaps,
        unprinted=sum(each.needs_printing for each in swaps),
        outdated_commons=outdated_commons(viewer),
    )


@campaign_page(Role.STAFF)
def print_run(request: HttpRequest, viewer: Viewer, run_id: UUID) -> HttpResponse:
    run = runs.get_run(viewer, run_id)
    # One person's papers, at the desk, must not wait for a worker.
    if len(run.papers) > 1 or runs.ROSTER in run.parts or COMMON in run.parts:
        move_to_worker(request, viewer)
    pack = pack_of(viewer, run, printed_site_url(request, viewer.campaign))
    context = {
        "run": run,
        "event": run.event,
        "pack": pack,
        "printed_at": clock_at(timezone.now(), run.event),
    }
    return render(request, "paper/run.html", context | _address(request, viewer))


def _operation_id(request: HttpRequest) -> UUID | None:
    return parse_operation_id(request.POST.get("operation_id"))


def _event(request: HttpRequest, viewer: Viewer) -> Event | None:
    if "event" not in request.GET:
        return event_at_hand(viewer)
    try:
        return get_event(viewer, UUID(request.GET["event"]))
    except ValueError:
        raise NotFound("event") from None


def _address(request: HttpRequest, viewer: Viewer) -> dict[str, object]:
    context = address_context(request, viewer.campaign)
    # Without --lan, or on a hosted site, this computer's address says nothing of the camp's.
    is_on_wifi = bool(settings.LAN_URL) and not settings.PUBLIC_URL
    return context | {
        "leads_elsewhere": context["site_differs"] and is_on_wifi,
        "lacks_port": context["site_differs"] and lacks_port(viewer.campaign.camp_address),
    }


def _to_printer(viewer: Viewer, run: PrintRun) -> HttpResponse:
    return HttpResponseRedirect(page_url(viewer, "print-run", run.uuid) + "#print")
