"""The whole campaign's pages: which systems are on, their house numbers, and everyone's harm."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.refusals import NotFound
from larp.base.tabletop.fields import Values
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import matching
from larp.campaign.dice_forms.revisions import Stored, revising_page
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, page_url, write
from larp.scenes.traits.clock_corrections import rewind_harm, saved_ahead
from larp.scenes.traits.pending_rulings import awaited_rulings
from larp.scenes.traits.rulesets import all_rules, get_rules_to_set, set_rules, systems_on
from larp.scenes.traits.summaries import harmed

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
