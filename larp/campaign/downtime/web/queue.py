"""The staff queue: sharing it out, releasing it, and the answers to hand out."""

from itertools import groupby, zip_longest

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone

from larp.base.refusals import Refusal
from larp.base.web.paging import CappedPaginator
from larp.base.words import counted
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime import answers as answering
from larp.campaign.downtime.access import answerable_bgas, visible_bgas
from larp.campaign.downtime.assignments import assign_bgas
from larp.campaign.downtime.effects.queries import effects_for_player, with_effects
from larp.campaign.downtime.models import Bga, Release
from larp.campaign.downtime.queue import HELD
from larp.campaign.downtime.web.forms import AssignmentForm, FilterForm
from larp.campaign.games import games
from larp.campaign.jobs.handover import move_to_worker
from larp.campaign.web.pages import (
    BUTTON,
    campaign_page,
    flash_result,
    go,
    local_next,
    page_url,
    write,
)

_RELEASES_OFFERED = 30
_SENT_A_PAGE = 30
# They are folded away, so most visits never see them.
_RELEASED_A_PAGE = 25


class ReleaseForm(forms.Form):
    # When the queue was drawn, so that a stale button lets out no answer written since.
    answered_by = forms.DateTimeField()


@campaign_page(Role.STAFF)
def bga_queue(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    now, filters = timezone.now(), FilterForm(viewer, request.GET)
    sent = filters.chosen.bgas(viewer)
    releasable = set(answering.ready_to_release(viewer, now).values_list("pk", flat=True))
    waiting, held, ready = list[int](), list[int](), list[int]()
    for pk, verdict, is_held in sent.annotate(held=HELD).values_list("pk", "verdict", "held"):
        if verdict:
            (ready if pk in releasable and not is_held else held).append(pk)
        else:
            waiting.append(pk)
    # The two halves turn their pages together.
    halves = Paginator(list(zip_longest(waiting, held + ready)), _SENT_A_PAGE)
    part = halves.get_page(request.GET.get("part"))
    shown = _as_rows(sent).in_bulk([pk for pair in part for pk in pair if pk])
    everyones = Bga.objects.filter(character__campaign=viewer.campaign, state=Bga.State.SENT)
    answerable = answerable_bgas(viewer).filter(state=Bga.State.SENT)
    released = filters.chosen.bgas(viewer, Bga.State.RELEASED).order_by("-release", "id")
    context = {
        "filters": filters,
        "query": filters.query,
        "waiting": [shown[pk] for pk in waiting if pk in shown],
        "ready": [shown[pk] for pk in ready if pk in shown],
        "held": [shown[pk] for pk in held if pk in shown],
        "counts": {"waiting": len(waiting), "held": len(held), "answered": len(held + ready)},
        "part": part,
        "mine": answerable.filter(assigned_to=viewer.member, verdict="").count(),
        "releasable": len(releasable),
        "unanswered": everyones.filter(verdict="").count(),
        "for_others": everyones.count() - answerable.count(),
        "now": now.isoformat(),
        "page": CappedPaginator(_as_rows(released), _RELEASED_A_PAGE).get_page(
            request.GET.get("page")
        ),
    }
    return render(request, "downtime/queue.html", context)


def _as_rows(bgas: QuerySet[Bga]) -> QuerySet[Bga]:
    """With only what a row of the queue shows."""
    related = bgas.select_related(None).select_related(
        "character", "partner", "project", "assigned_to"
    )
    own = ("uuid", "kind", "text", "state", "verdict", "notes", "held_because", "is_read")
    return related.only(*own, "character__name", "partner__name", "project", "assigned_to__name")


@campaign_page(Role.STAFF, BUTTON)
def assign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = AssignmentForm(viewer, request.POST)
    if not form.is_valid():
        raise Refusal("invalid", "The button did not say which, or to whom. Reload and try again.")
    bga_ids, to = form.cleaned_data["bgas"], form.cleaned_data["to"]
    with flash_result(request):
        write(request, assign_bgas, viewer, bga_ids, to)
        count = viewer.campaign.count_bgas(len(bga_ids))
        messages.success(request, f"Assigned {count} to {to or 'nobody'}.")
    return HttpResponseRedirect(local_next(request) or page_url(viewer, "bga-queue"))


@campaign_page(Role.STAFF, BUTTON)
def release(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = ReleaseForm(request.POST)
    if not form.is_valid():
        raise Refusal("invalid", "The button did not say which answers. Reload and try again.")
    if answering.is_long_release(viewer):
        move_to_worker(request, viewer)
    with flash_result(request):
        made = write(request, answering.release_answers, viewer, **form.cleaned_data)
        if count := made.bgas.count():
            messages.success(request, f"Released {counted(count, 'answer')} to players.")
        if held := Bga.objects.filter(HELD, character__campaign=viewer.campaign).count():
            cause = "whose effects do not fit. “Held back” says why"
            messages.error(request, f"Held back {counted(held, 'answer')} {cause}.")
    return go(viewer, "bga-queue")


@campaign_page(Role.STAFF)
def answers(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    # One that held back every answer has none.
    made = Release.objects.filter(campaign=viewer.campaign).exclude(bgas=None)
    releases = list(made[:_RELEASES_OFFERED])
    chosen = [each for each in releases if str(each.uuid) == request.GET.get("since")] or releases
    since = chosen[0] if chosen else None
    bgas = with_effects(visible_bgas(viewer)).filter(release__gte=since.pk if since else 0)
    bgas = bgas.select_related(None).select_related("character__player")
    told = ("uuid", "kind", "text", "state", "verdict", "answer", "effect")
    bgas = bgas.only(*told, "character__name", "character__player__name")
    ordered = bgas.order_by("character__player__sort_key", "character__sort_key", "id")
    stories = [game.stories(viewer, list(ordered)) for game in games()]
    letters = []
    for player, group in groupby(ordered, lambda bga: bga.character.player):
        replies = [
            (bga, effects_for_player(bga), [s for each in stories for s in each.get(bga.pk, ())])
            for bga in group
        ]
        letter = {"player": player, "replies": replies}
        letters.append(letter | {"text": render_to_string("downtime/letter.txt", letter).strip()})
    context = {"releases": releases, "since": since, "letters": letters}
    return render(request, "downtime/answers.html", context)
