"""The staff queue, one BGA's page, and the answers to hand out."""

from contextlib import suppress
from itertools import groupby
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone

from larp.base.refusals import Forbidden, NotFound, Refusal, Unavailable
from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import plays
from larp.campaign.downtime import answers as answering
from larp.campaign.downtime import lessons
from larp.campaign.downtime.access import (
    answerable_bgas,
    get_bga,
    get_project,
    may_judge,
    visible_bgas,
)
from larp.campaign.downtime.bgas import can_take_back, mark_read
from larp.campaign.downtime.models import Bga, Release
from larp.campaign.downtime.web.forms import AnswerForm
from larp.campaign.games import games
from larp.campaign.learning.queries import has_learned
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, paged, write

_RELEASES_OFFERED = 30


class ReleaseForm(forms.Form):
    # When the queue was drawn, so that a stale button lets out no answer written since.
    answered_by = forms.DateTimeField()


@campaign_page(Role.STAFF)
def bga_queue(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    now, bgas = timezone.now(), answerable_bgas(viewer)
    sent = list(bgas.filter(state=Bga.State.SENT).order_by("sent_at", "id"))
    ready = set(answering.ready_to_release(viewer, now))
    everyones = Bga.objects.filter(character__campaign=viewer.campaign, state=Bga.State.SENT)
    context = {
        "waiting": [bga for bga in sent if not bga.verdict],
        "ready": [bga for bga in sent if bga in ready],
        "held": [bga for bga in sent if bga.verdict and bga not in ready],
        "releasable": len(ready),
        "for_others": everyones.count() - len(sent),
        "now": now.isoformat(),
        "page": paged(request, bgas.filter(state=Bga.State.RELEASED).order_by("-release", "id")),
    }
    return render(request, "downtime/queue.html", context)


@campaign_page(Role.STAFF, BUTTON)
def release(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = ReleaseForm(request.POST)
    if not form.is_valid():
        raise Refusal("invalid", "The button did not say which answers. Reload and try again.")
    with flash_result(request, "Released. Players see their answers now."):
        write(request, answering.release_answers, viewer, **form.cleaned_data)
    return go(viewer, "bga-queue")


@campaign_page(Role.PLAYER, FORM)
def bga_page(request: HttpRequest, viewer: Viewer, bga_id: UUID) -> HttpResponse:
    try:
        bga = get_bga(viewer, bga_id)
    except NotFound:
        typed = {name: request.POST.get(name) for name in ("answer", "notes")}
        if not (viewer.is_staff and any(typed.values())):
            raise
        return render(request, "downtime/out_of_reach.html", typed, status=404)
    if request.method == "POST" and not may_judge(bga):
        raise Forbidden("Only staff answer, and never for their own characters.", "own_bga")
    if bga.state == Bga.State.DRAFT:
        return go(viewer, "edit-bga", bga.uuid)
    is_unread = bga.state == Bga.State.RELEASED and not bga.is_read
    if is_unread and plays(viewer, bga.character) and request.method == "GET":
        # An answer can still be read while the site is read-only.
        with suppress(Unavailable):
            mark_read(viewer, bga)
    context = {"bga": bga, "can_take_back": can_take_back(viewer, bga), "project": None}
    for game in games():
        context |= game.bga_context(viewer, bga)
    if bga.project:
        with suppress(Refusal):
            context["project"] = get_project(viewer, bga.project.uuid)
    if may_judge(bga):
        return _answer(request, viewer, bga, context)
    return render(request, "downtime/bga.html", context)


def _answer(
    request: HttpRequest, viewer: Viewer, bga: Bga, context: dict[str, Any]
) -> HttpResponse:
    initial = {name: getattr(bga, name) for name in (*answering.JUDGEMENT, "revision")}
    form = AnswerForm(posted(request), initial=initial)
    is_open = bga.state == Bga.State.SENT
    if not is_open and "answer" not in request.POST:
        del form.fields["verdict"], form.fields["answer"]
    track_changes(form)
    others = answerable_bgas(viewer).exclude(pk=bga.pk)

    def save(values: Values) -> HttpResponse:
        changes = changed_values(form)
        changes.pop("revision", None)
        if values["revision"] not in (None, bga.revision):
            # The refusal shows the new words, so the next save is a verdict on those.
            form.data["revision"], form.data["initial-verdict"] = str(bga.revision), bga.verdict  # type: ignore[index]
        write(request, answering.answer_bga, viewer, bga, changes, values["revision"])
        unseen = " Its player sees nothing until the answers are released." if is_open else ""
        messages.success(request, f"Saved for {bga.character}.{unseen}")
        waiting = others.filter(state=Bga.State.SENT, verdict="").order_by("sent_at", "id")
        following = waiting.filter(sent_at__gte=bga.sent_at).first() or waiting.first()
        if following and "next" in request.POST:
            return go(viewer, "bga", following.uuid)
        return go(viewer, "bga-queue")

    if is_open and bga.is_lesson:
        context["other_half"] = lessons.other_half(bga)
        taught = (context["other_half"] if bga.kind == Bga.Kind.LEARN else bga) or bga
        pupil = bga.character if bga.kind == Bga.Kind.LEARN else bga.partner
        context["taught"] = taught.subject
        context["is_known"] = pupil and taught.subject and has_learned(pupil, taught.subject)
    context["history"] = others.filter(character=bga.character).order_by("-id")[:6]
    return form_page(request, form, save, "downtime/bga.html", **context)


@campaign_page(Role.STAFF)
def answers(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    releases = list(Release.objects.filter(campaign=viewer.campaign)[:_RELEASES_OFFERED])
    chosen = [each for each in releases if str(each.uuid) == request.GET.get("since")] or releases
    since = chosen[0] if chosen else None
    bgas = visible_bgas(viewer).filter(release__gte=since.pk if since else 0)
    ordered = bgas.order_by("character__player__sort_key", "character__sort_key", "id")
    stories = [game.stories(viewer, list(ordered)) for game in games()]
    letters = []
    for player, group in groupby(ordered, lambda bga: bga.character.player):
        replies = [(bga, [s for each in stories for s in each.get(bga.pk, ())]) for bga in group]
        letter = {"player": player, "replies": replies}
        letters.append(letter | {"text": render_to_string("downtime/letter.txt", letter).strip()})
    context = {"releases": releases, "since": since, "letters": letters}
    return render(request, "downtime/answers.html", context)
