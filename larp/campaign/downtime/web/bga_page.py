"""One BGA's page: its answer for its player, or for staff all that they need to write one."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.base.refusals import Forbidden, NotFound, Refusal, Unavailable
from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.campaign.downtime import answers, lessons
from larp.campaign.downtime.access import answerable_bgas, get_bga, get_project, may_judge
from larp.campaign.downtime.bgas import can_take_back, mark_read
from larp.campaign.downtime.effects.queries import shown_effects, with_effects
from larp.campaign.downtime.models import Bga
from larp.campaign.downtime.queue import place_in_queue
from larp.campaign.downtime.web.effect_form import EffectForm
from larp.campaign.downtime.web.forms import AnswerForm, FilterForm
from larp.campaign.events.days import current_day
from larp.campaign.fields.display import fields_on_sheet
from larp.campaign.games import games
from larp.campaign.learning.models import KINDS
from larp.campaign.learning.queries import has_learned
from larp.campaign.ledger.balances import balances_of, spendable
from larp.campaign.ledger.models import Stock
from larp.campaign.ledger.stocks import shown_to
from larp.campaign.web.forms import Values, posted, submit
from larp.campaign.web.pages import FORM, campaign_page, go, page_url, write

_OTHERS_SHOWN = 6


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
    if may_judge(bga):
        return _answer(request, viewer, bga)
    return render(request, "downtime/bga.html", _about(viewer, bga))


def _answer(request: HttpRequest, viewer: Viewer, bga: Bga) -> HttpResponse:
    initial = {name: getattr(bga, name) for name in (*answers.JUDGEMENT, "revision")}
    form, filters = AnswerForm(posted(request), initial=initial), FilterForm(viewer, request.GET)
    is_open = bga.state == Bga.State.SENT
    if not is_open and "answer" not in request.POST:
        del form.fields["verdict"], form.fields["answer"]
    track_changes(form)

    def save(values: Values) -> HttpResponse:
        changes = changed_values(form)
        changes.pop("revision", None)
        if values["revision"] not in (None, bga.revision):
            # The refusal shows the new words, so the next save is a verdict on those.
            form.data["revision"], form.data["initial-verdict"] = str(bga.revision), bga.verdict  # type: ignore[index]
        write(request, answers.answer_bga, viewer, bga, changes, values["revision"])
        unseen = " Its player sees nothing until the answers are released." if is_open else ""
        messages.success(request, f"Saved for {bga.character}.{unseen}")
        onward = "next" in request.POST and place_in_queue(viewer, bga, filters.chosen).onward
        address = page_url(viewer, "bga", onward) if onward else page_url(viewer, "bga-queue")
        return HttpResponseRedirect(address + filters.query)

    outcome = submit(form, save)
    if isinstance(outcome, HttpResponse):
        return outcome
    others = answerable_bgas(viewer).filter(character=bga.character).exclude(pk=bga.pk)
    context = _about(viewer, bga) | {
        "form": form,
        "filters": filters,
        "query": filters.query,
        "place": place_in_queue(viewer, bga, filters.chosen) if is_open else None,
        "effect_form": EffectForm(viewer, bga),
        "sheet": _sheet_in_brief(viewer, bga.character),
        "details": fields_on_sheet(viewer, bga.character),
        "history": with_effects(others.select_related(None)).order_by("-id")[:_OTHERS_SHOWN],
    }
    if is_open and bga.is_lesson:
        context |= _lesson(bga)
    return render(request, "downtime/answering.html", context, status=outcome)


def _about(viewer: Viewer, bga: Bga) -> dict[str, Any]:
    context = {
        "bga": bga,
        "effects": shown_effects(bga),
        "can_take_back": can_take_back(viewer, bga),
        "project": None,
    }
    for game in games():
        context |= game.bga_context(viewer, bga)
    if bga.project:
        with suppress(Refusal):
            context["project"] = get_project(viewer, bga.project.uuid)
    return context


def _lesson(bga: Bga) -> dict[str, Any]:
    other_half, is_pupil = lessons.other_half(bga), bga.kind == Bga.Kind.LEARN
    taught = (other_half if is_pupil and other_half else bga).subject
    pupil = bga.character if is_pupil else bga.partner
    is_known = pupil and taught and has_learned(pupil, taught)
    return {"other_half": other_half, "taught": taught, "is_known": is_known}


def _sheet_in_brief(viewer: Viewer, character: Character) -> dict[str, Any]:
    today = current_day(viewer.campaign)
    known: dict[str, list[str]] = {kind: [] for kind in KINDS}
    for grant in character.grants.select_related(*KINDS).order_by("id"):
        assert grant.subject is not None
        name = grant.skill.at_rank(grant.rank) if grant.skill else str(grant.subject)
        known[grant.subject.kind].append(name if grant.rank else f"{grant.subject} (not bought)")
    return {
        "balances": spendable(character, balances_of(character, today), with_hidden=True),
        "held": [each for each in shown_to(viewer, character, today) if each.kind == Stock.ITEM],
        "known": {f"{kind.title()}s": names for kind, names in known.items() if names},
    }
