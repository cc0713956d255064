"""The tavern's screen: duels, battles, tournaments, the ladder and the puzzle of the day."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from math import ceil
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from dueling.boards.cards import Card, running_cards
from dueling.duels.boards import glances
from dueling.duels.models import Duel
from dueling.ladder.queries import decided_duels, ladder
from dueling.puzzles.descriptions import as_shown
from dueling.puzzles.queries import daily_puzzle
from dueling.tournaments.queries import on_display
from larp.arena.battles import view
from larp.base.prepared import prepared
from larp.base.refusals import Forbidden
from larp.campaign.campaigns.addresses import display_url, site_url
from larp.campaign.campaigns.models import AccessKey, Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.people import displays, keys
from larp.campaign.people.identity import AccountIdentity, identify
from larp.campaign.people.web.sign_in import LinkForm
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, go, write

BOARDS_A_SCREEN = 6
TOP_RUNGS = 6
RECENT_RESULTS = 4
_NO_LINK = "This display link is cut short or revoked. Ask staff for a new one."


@dataclass(frozen=True)
class Result:
    ended_at: datetime
    # The winner first.
    names: list[str]
    is_drawn: bool = False
    is_battle: bool = False


@campaign_page(Role.STAFF, FORM)
def display_link(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        write(request, displays.issue_display, viewer)
        return go(viewer, "display-link")
    key = displays.current_display(viewer)
    secret = key and keys.secret_of(key)
    context = {"key": key, "link_url": secret and display_url(site_url(request), secret)}
    return render(request, "display/link.html", context)


@campaign_page(Role.STAFF, BUTTON)
def revoke_display(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    write(request, displays.revoke_displays, viewer)
    return go(viewer, "display-link")


@require_http_methods(list(FORM))
def follow_display(request: HttpRequest) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        key = keys.find_key(AccessKey.Kind.DISPLAY, values["secret"])
        if key is None:
            raise Forbidden(_NO_LINK, "bad_link")
        displays.start_display_session(request, key)
        return redirect("display")

    identity = identify(request)
    account = identity.user if isinstance(identity, AccountIdentity) else None
    return form_page(
        request, LinkForm(posted(request)), save, "people/follow_link.html", account=account
    )


@require_safe
def display(request: HttpRequest) -> HttpResponse:
    campaign = displays.watched_campaign(request)
    if campaign is None:
        raise Forbidden(_NO_LINK, "bad_link")
    context = {
        "campaign": campaign,
        "slug": campaign.slug,
        "pages": _pages([*running_cards(glances(campaign)), *view.glances(campaign)]),
        "tournaments": on_display(campaign),
        "rungs": ladder(campaign, TOP_RUNGS),
        "results": _results(campaign),
        "daily": _daily(request, campaign),
    }
    return render(request, "display/display.html", context)


def _daily(request: HttpRequest, campaign: Campaign) -> dict[str, Any] | None:
    seen = daily_puzzle(campaign)
    if seen is None:
        return None
    path = reverse("puzzle", args=[campaign.slug, seen.puzzle.uuid])
    midnight = datetime.combine(campaign.today + timedelta(1), time(), ZoneInfo(campaign.time_zone))
    return as_shown(seen) | {"url": site_url(request) + path, "until": midnight.isoformat()}


def _results(campaign: Campaign) -> list[Result]:
    results = []
    for duel in _latest_duels(campaign.pk):
        pair = (duel.black, duel.white) if duel.winner == "black" else (duel.white, duel.black)
        names = [each.name for each in pair]
        results.append(Result(duel.ended_at or duel.started_at, names, not duel.winner))
    for battle in view.recent_results(campaign, RECENT_RESULTS):
        if battle.ended_at and battle.winner is not None:
            names = [battle.sides[side].name for side in (battle.winner, 1 - battle.winner)]
            results.append(Result(battle.ended_at, names, is_battle=True))
    return sorted(results, key=lambda each: each.ended_at, reverse=True)[:RECENT_RESULTS]


@prepared
def _latest_duels(campaign_id: int) -> QuerySet[Duel]:
    duels = decided_duels(campaign_id).select_related("white", "black").defer("settings")
    return duels.reverse()[:RECENT_RESULTS]


def _pages(cards: list[Card | view.BattleSummary]) -> list[list[Card | view.BattleSummary]]:
    """As few screens as hold them, filled evenly."""
    screens = ceil(len(cards) / BOARDS_A_SCREEN)
    return [
        cards[len(cards) * n // screens : len(cards) * (n + 1) // screens] for n in range(screens)
    ]
