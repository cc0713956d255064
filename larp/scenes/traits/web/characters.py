"""A character's traits and harm in one system, and editing theirs or a template's."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.base.tabletop.fields import Values
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import visible_characters
from larp.campaign.dice_forms.revisions import Stored, revising_page
from larp.campaign.npcs.services import get_template
from larp.campaign.web.pages import FORM, campaign_page, go, local_next, page_url, paged, write
from larp.scenes.topics import TRAITS
from larp.scenes.traits import care
from larp.scenes.traits.access import get_subject, may_correct, may_edit, require_editor
from larp.scenes.traits.edits import set_template_traits, set_traits
from larp.scenes.traits.rulesets import get_rules, systems_on
from larp.scenes.traits.summaries import TraitSummary, get_trait_summary
from larp.scenes.traits.templates import traits_row


def trait_summary_at(viewer: Viewer, character_id: UUID, system_key: str) -> TraitSummary:
    return get_trait_summary(viewer, get_subject(viewer, character_id), system_key)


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
