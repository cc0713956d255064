"""Which systems are on and their house numbers, everyone's harm, and one character's traits.

A character's pages cover editing, care between scenes, and corrections. A template's traits are
edited in the same way.
"""

import json
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.base.refusals import Conflict, NotFound, Refusal
from larp.base.tabletop.fields import Values, defaults
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import matching, visible_characters
from larp.campaign.dice_forms.questions import Questions, lapsed_questions
from larp.campaign.dice_forms.real_dice import Handful, with_real_dice
from larp.campaign.dice_forms.revisions import Stored, opened_with, revising_page, revision_sent
from larp.campaign.npcs.services import get_template
from larp.campaign.web.forms import posted
from larp.campaign.web.pages import (
    BUTTON,
    FORM,
    campaign_page,
    flash_result,
    go,
    local_next,
    page_url,
    paged,
    was_sent_before,
    write,
)
from larp.scenes.topics import TRAITS
from larp.scenes.traits import care
from larp.scenes.traits.access import get_subject, may_correct, may_edit, require_editor
from larp.scenes.traits.clock_corrections import rewind_harm, saved_ahead
from larp.scenes.traits.edits import set_template_traits, set_traits
from larp.scenes.traits.models import Care
from larp.scenes.traits.pending_rulings import awaited_rulings
from larp.scenes.traits.rulesets import (
    all_rules,
    get_rules,
    get_rules_to_set,
    set_rules,
    systems_on,
)
from larp.scenes.traits.summaries import TraitSummary, harmed, trait_summary_at
from larp.scenes.traits.templates import traits_row

MOST_FOUND = 20


@campaign_page(Role.ORGANISER)
def system_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "traits/systems.html", {"systems": all_rules(viewer.campaign)})


@campaign_page(Role.ORGANISER, BUTTON)
def switch(request: HttpRequest, viewer: Viewer, system_key: str, is_on: bool) -> HttpResponse:
    rules = get_rules_to_set(viewer, system_key)
    outcome = "is on." if is_on else "is off. Its traits and scenes are kept."
    with flash_result(request, f"{rules.name} {outcome}"):
        write(request, set_rules, viewer, rules.key, is_on=is_on)
    return go(viewer, "systems")


@campaign_page(Role.ORGANISER, FORM)
def system_settings(request: HttpRequest, viewer: Viewer, system_key: str) -> HttpResponse:
    rules = get_rules_to_set(viewer, system_key)

    def save(changes: Values, revision: int | None) -> HttpResponse:
        write(request, set_rules, viewer, rules.key, settings=changes, revision=revision)
        messages.success(request, f"Saved the settings of {rules.name}.")
        return go(viewer, "systems")

    return revising_page(
        request,
        Stored(rules.system.settings, rules.settings, rules.ruleset.revision),
        save,
        title=f"{rules.name} settings",
        intro="Scenes that are open keep the settings that they began with.",
        back=page_url(viewer, "systems"),
    )


@campaign_page(Role.REFEREE)
def harm_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    systems = systems_on(viewer.campaign)
    if not systems:
        raise NotFound("dice system")
    sections = [(rules, harmed(viewer, rules)) for rules in systems]
    # Payoffs are what the plot must plan for, so they come first.
    sections.sort(key=lambda each: not any(harm.payoff for one in each[1] for harm in one.harms))
    search = request.GET.get("q", "").strip()
    found = matching(viewer.campaign.characters.all(), search)[:MOST_FOUND] if search else ()
    context = {
        "systems": systems,
        "sections": sections,
        "search": search,
        "found": found,
        "awaited": awaited_rulings(viewer),
        "ahead": saved_ahead(viewer) if viewer.is_staff else None,
    }
    return render(request, "traits/harms.html", context)


@campaign_page(Role.STAFF, BUTTON)
def rewind(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    with flash_result(request, "Harm heals by today's date, for everyone who is in no scene."):
        write(request, rewind_harm, viewer)
    return go(viewer, "harms")


@campaign_page(Role.PLAYER)
def traits_page(
    request: HttpRequest, viewer: Viewer, character_id: UUID, system_key: str
) -> HttpResponse:
    trait_summary = trait_summary_at(viewer, character_id, system_key)
    character, profile = trait_summary.character, trait_summary.profile
    page = paged(request, care.history_of(trait_summary))
    history = [(entry, care.lines_of(entry)) for entry in page]
    context = {
        "trait_summary": trait_summary,
        "character": character,
        "rules": trait_summary.rules,
        "systems": systems_on(viewer.campaign),
        # A referee may not follow a character whose sheet is closed to them.
        "topic": TRAITS if viewer.is_referee else character.uuid,
        "has_sheet": visible_characters(viewer).filter(pk=character.pk).exists(),
        "may_edit": may_edit(viewer, profile),
        "may_clear": may_correct(viewer, character) and profile.condition and not profile.held_by,
        "offers": care.care_offers(viewer, trait_summary),
        "page": page,
        "history": history,
        "just_done": [each for each in history if str(each[0].uuid) == request.GET.get("done")],
        "to_undo": care.care_to_undo(viewer, trait_summary),
    }
    return render(request, "traits/traits.html", context)


@campaign_page(Role.REFEREE, FORM)
def edit_traits(
    request: HttpRequest, viewer: Viewer, character_id: UUID, system_key: str
) -> HttpResponse:
    trait_summary = trait_summary_at(viewer, character_id, system_key)
    character, profile, rules = trait_summary.character, trait_summary.profile, trait_summary.rules
    require_editor(viewer, profile)
    back = local_next(request) or page_url(viewer, "traits", character.uuid, rules.key)

    def save(changes: Values, revision: int | None) -> HttpResponse:
        write(request, set_traits, viewer, character, rules.key, changes, revision)
        messages.success(request, f"Saved the {rules.name} traits of {character}.")
        return HttpResponseRedirect(back)

    in_scene = "They are in a scene. To use new traits there, take them out and add them again."
    return revising_page(
        request,
        Stored(rules.trait_fields, trait_summary.person.traits, profile.traits_revision),
        save,
        title=f"{character} in {rules.name}",
        intro=in_scene if profile.held_by else "",
        back=back,
    )


@campaign_page(Role.STAFF, FORM)
def edit_template_traits(
    request: HttpRequest, viewer: Viewer, template_id: UUID, system_key: str
) -> HttpResponse:
    template, rules = get_template(viewer, template_id), get_rules(viewer.campaign, system_key)
    row = traits_row(template, rules)

    def save(changes: Values, revision: int | None) -> HttpResponse:
        write(request, set_template_traits, viewer, template, rules.key, changes, revision)
        messages.success(request, f"Saved the {rules.name} traits of {template}.")
        return go(viewer, "npcs")

    return revising_page(
        request,
        Stored(rules.trait_fields, rules.open_traits(row.traits), row.revision),
        save,
        title=f"{template} in {rules.name}",
        intro="For NPCs that are stamped or added to a scene from now on.",
        back=page_url(viewer, "npcs"),
    )


@campaign_page(Role.PLAYER, FORM)
def care_page(
    request: HttpRequest, viewer: Viewer, character_id: UUID, system_key: str, care_kind: str
) -> HttpResponse:
    trait_summary = trait_summary_at(viewer, character_id, system_key)
    back = page_url(viewer, "traits", character_id, system_key)
    try:
        offer = care.find_offer(viewer, trait_summary, care_kind)
    except Conflict as refusal:
        return _too_late(request, viewer, trait_summary, care_kind, refusal, back)
    questions = Questions(offer.fields, posted(request))
    # A figure that was left alone takes its present value, which time may have healed.
    for name, shown in opened_with(request).items():
        if questions.values.get(name) == shown:
            questions.values.pop(name, None)
    is_sent = questions.is_bound and "odds" not in request.POST
    status = 400 if is_sent else 200
    if is_sent and questions.is_valid():
        try:
            outcome = _attempt(request, viewer, trait_summary, care_kind, questions.values)
        except Refusal as refusal:
            status = questions.refuse(refusal)
        else:
            if isinstance(outcome, Care):
                return HttpResponseRedirect(f"{back}?done={outcome.uuid}")
            step = {"title": _title(trait_summary, offer), "back": back, "handful": outcome}
            return render(request, "dice_forms/handful_page.html", step, status=outcome.status)
    odds = _odds(viewer, trait_summary, care_kind, questions.values)
    return _form(request, trait_summary, offer, questions, status, back=back, **odds)


@campaign_page(Role.STAFF, BUTTON)
def undo(
    request: HttpRequest, viewer: Viewer, character_id: UUID, system_key: str, care_id: UUID
) -> HttpResponse:
    character, rules = get_subject(viewer, character_id), get_rules(viewer.campaign, system_key)
    with flash_result(request, "Undone."):
        write(request, care.undo_care, viewer, character, rules.key, care_id)
    return go(viewer, "traits", character_id, system_key)


@campaign_page(Role.STAFF, BUTTON)
def clear(
    request: HttpRequest, viewer: Viewer, character_id: UUID, system_key: str
) -> HttpResponse:
    character, rules = get_subject(viewer, character_id), get_rules(viewer.campaign, system_key)
    with flash_result(request, f"{character} starts afresh in {rules.name}."):
        write(request, care.clear_condition, viewer, character, rules.key, revision_sent(request))
    return go(viewer, "traits", character_id, system_key)


def _attempt(
    request: HttpRequest, viewer: Viewer, trait_summary: TraitSummary, kind: str, values: Values
) -> Care | Handful:
    def with_faces(faces: list[int]) -> Care:
        move = (trait_summary.character, trait_summary.rules.key, kind, values, faces)
        typed, revision = "typed" in request.POST, revision_sent(request)
        return write(request, care.take_care, viewer, *move, typed=typed, revision=revision)

    return with_real_dice(request.POST, with_faces)


def _too_late(
    request: HttpRequest,
    viewer: Viewer,
    trait_summary: TraitSummary,
    kind: str,
    refusal: Conflict,
    back: str,
) -> HttpResponse:
    # The first tap of two may be what has made the move illegal.
    if was_sent_before(request):
        return HttpResponseRedirect(back)
    offer = care.lapsed_offer(viewer, trait_summary, kind) if request.method == "POST" else None
    questions = offer and lapsed_questions(offer.fields, request.POST)
    if not (offer and questions and questions.values):
        messages.error(request, refusal.message)
        return HttpResponseRedirect(back)
    questions.general_errors += [
        refusal.message,
        "Nothing was saved. What you entered is kept here.",
    ]
    return _form(request, trait_summary, offer, questions, refusal.status, back=back)


def _form(
    request: HttpRequest,
    trait_summary: TraitSummary,
    offer: care.CareOffer,
    questions: Questions,
    status: int,
    **context: object,
) -> HttpResponse:
    context |= {
        "title": _title(trait_summary, offer),
        "trait_summary": trait_summary,
        "move": offer.move,
        "questions": questions,
        "opened": json.dumps(defaults(offer.fields)),
        "may_roll": offer.move.may_roll,
        "is_typed": "typed" in request.POST,
    }
    return render(request, "traits/care.html", context, status=status)


def _title(trait_summary: TraitSummary, offer: care.CareOffer) -> str:
    return f"{offer.move.label}: {trait_summary.character}"


def _odds(
    viewer: Viewer, trait_summary: TraitSummary, kind: str, values: Values
) -> dict[str, object]:
    try:
        return {"chances": care.care_chances(viewer, trait_summary, kind, values)}
    except Refusal as refusal:
        # A form that is not filled in yet has no odds, and is no fault.
        return {"no_odds": "" if refusal.code == "invalid" else refusal.message}
