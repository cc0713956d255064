"""Everyone's lasting harm, for those who write the plot."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.refusals import NotFound
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import matching
from larp.campaign.web.pages import BUTTON, campaign_page, flash_result, go, write
from larp.scenes.traits.clock_corrections import rewind_harm, saved_ahead
from larp.scenes.traits.pending_rulings import awaited_rulings
from larp.scenes.traits.rulesets import systems_on
from larp.scenes.traits.summaries import harmed

MOST_FOUND = 20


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
