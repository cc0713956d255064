"""The organiser's pages: which systems are on, and their house numbers."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.tabletop.fields import Values
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.dice_forms.revisions import Stored, revising_page
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, page_url, write
from larp.scenes.traits.rulesets import all_rules, get_rules_to_set, set_rules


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
