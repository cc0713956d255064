"""The tavern's screen: boards, tournaments and the ladder, as any spectator sees them."""

from math import ceil

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from dueling.duels.boards import glances
from dueling.ladder.queries import decided_duels, ladder
from dueling.tournaments.queries import on_display
from dueling.web.boards.cards import Card, running_cards
from larp.campaigns import displays, keys
from larp.campaigns.addresses import display_url, site_url
from larp.campaigns.identity import AccountIdentity, identify
from larp.campaigns.models import AccessKey
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.core.refusals import Forbidden
from larp.web.forms import Values, form_page, posted
from larp.web.pages import BUTTON, FORM, campaign_page, go, write
from larp.web.sign_in import LinkForm

BOARDS_A_SCREEN = 6
TOP_RUNGS = 6
RECENT_RESULTS = 4
_NO_LINK = "This display link is cut short or revoked. Ask staff for a new one."


@campaign_page(Role.STAFF, FORM)
def display_link(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        write(request, displays.issue_display, viewer)
        return go(viewer, "display-link")
    key = displays.current_display(viewer)
    secret = key and keys.secret_of(key)
    context = {"key": key, "link_url": secret and display_url(site_url(request), secret)}
    return render(request, "duels/display_link.html", context)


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
    return form_page(request, LinkForm(posted(request)), save, "follow_link.html", account=account)


@require_safe
def display(request: HttpRequest) -> HttpResponse:
    campaign = displays.watched_campaign(request)
    if campaign is None:
        raise Forbidden(_NO_LINK, "bad_link")
    results = decided_duels(campaign).select_related("white", "black").defer("settings")
    context = {
        "campaign": campaign,
        "slug": campaign.slug,
        "pages": _pages(running_cards(glances(campaign))),
        "tournaments": on_display(campaign),
        "rungs": ladder(campaign)[:TOP_RUNGS],
        "results": results.reverse()[:RECENT_RESULTS],
    }
    return render(request, "duels/display.html", context)


def _pages(cards: list[Card]) -> list[list[Card]]:
    """As few screens as hold them, filled evenly."""
    screens = ceil(len(cards) / BOARDS_A_SCREEN)
    return [
        cards[len(cards) * n // screens : len(cards) * (n + 1) // screens] for n in range(screens)
    ]
