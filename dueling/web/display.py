"""The tavern's screen: running duels as a spectator sees them, and nothing else."""

import chess
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from dueling.duels.game import Game
from dueling.duels.queries import campaign_duels, revealed_cards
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

RECENT_RESULTS = 6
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
    context = {
        "campaign": campaign,
        "slug": campaign.slug,
        "boards": [_board(Game(duel)) for duel in campaign_duels(campaign, running=True)],
        "results": campaign_duels(campaign, running=False)[:RECENT_RESULTS],
    }
    return render(request, "duels/display.html", context)


def _board(game: Game) -> dict[str, object]:
    now, cards, squares = game.now, revealed_cards(game), []
    for square in map(chess.square_mirror, chess.SQUARES):
        name = chess.square_name(square)
        side, _, code = now.position["pieces"].get(name, "").partition(" ")
        squares.append(
            {
                "shade": "light" if chess.BB_SQUARES[square] & chess.BB_LIGHT_SQUARES else "dark",
                "is_last": name in now.last_squares,
                "side": side,
                "kind": "summon" if code in cards else code,
                "icon": cards[code]["icon"] if code in cards else code,
            }
        )
    return {"duel": game.duel, "now": now, "squares": squares}
