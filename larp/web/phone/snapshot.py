"""What the shell fetches and stores: the sheet's page, and what its outbox needs to know."""

from datetime import datetime
from typing import Any

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_safe

from larp.campaigns import feed
from larp.campaigns.days import current_day, scheduled_end
from larp.campaigns.models import GameDay
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.characters.models import Character
from larp.characters.queries import played_by
from larp.core.models import Site
from larp.core.refusals import NotFound
from larp.ledger.queries import newest_entry_ids
from larp.outbox.queries import own_outcomes
from larp.web.pages import campaign_page
from larp.web.sheet import MOST_TILES, Gauge, SpendForm, sheet_context


@require_safe
def snapshot(request: HttpRequest, slug: str) -> HttpResponse:
    """Says `signed_out` in so many words, since a redirect or a 404 could be any router's."""
    # Read before all else, so that the sheet holds every change up to it.
    position = feed.position() if "opening" in request.GET else None
    try:
        response = _snapshot(request, slug, feed_position=position)
        if response.status_code == 200:
            return response
    except NotFound:
        pass
    return JsonResponse({"code": "signed_out", "message": "Sign in to see your sheet."}, status=401)


@campaign_page(Role.PLAYER)
def _snapshot(request: HttpRequest, viewer: Viewer, feed_position: int | None) -> HttpResponse:
    own = played_by(viewer.member.pk)
    today = current_day(viewer.campaign)
    character = _choose(own, request.GET.get("character", ""))
    context, outcomes = _read_together(viewer, character, today, own)
    template = "sheet/sheet.html" if character else f"characters/{'choose' if own else 'none'}.html"
    # Messages are said once, and not stored. Nor may a live refresh take another tab's.
    notices = get_messages(request) if "opening" in request.GET else ()
    context |= {"characters": own, "in_shell": True, "just_spent": False, "messages": ()}
    return JsonResponse(
        {
            "page": render_to_string(template, context, request),
            "notices": [{"tone": each.level_tag, "text": each.message} for each in notices],
            "member": viewer.member.uuid,
            "character": character and _describe(character, context),
            "characters": [{"id": each.uuid, "isActive": each.is_active} for each in own],
            "day": _describe_day(today),
            "outcomes": outcomes,
            "generation": Site.get().generation,
            "feedPosition": feed_position,
            "csrfToken": get_token(request),
            "serverTime": _milliseconds(timezone.now()),
        }
    )


def _read_together(
    viewer: Viewer, character: Character | None, today: GameDay, own: list[Character]
) -> tuple[dict[str, Any], dict[str, str]]:
    """Phones add to the totals whatever is not among the outcomes, so the two must agree."""
    if character is None:
        return {}, own_outcomes(viewer)
    while True:
        context = sheet_context(viewer, character, SpendForm(), today, own)
        outcomes = own_outcomes(viewer)
        # The history was read before the totals: if it is still current, nothing came between.
        if newest_entry_ids(character.pk) == [entry.pk for entry, _ in context["recent"][:1]]:
            return context, outcomes


def _choose(own: list[Character], wanted: str) -> Character | None:
    asked_for = [character for character in own if str(character.uuid) == wanted]
    playing = asked_for or [character for character in own if character.is_active] or own
    return playing[0] if len(playing) == 1 else None


def _describe(character: Character, context: dict[str, Any]) -> dict[str, Any]:
    gauges: list[Gauge] = context["gauges"]
    return {
        "id": character.uuid,
        "name": character.name,
        "isExempt": any(gauge.balance.carries_over for gauge in gauges),
        "mostTiles": MOST_TILES,
        "pools": [
            {
                "key": balance.pool.key,
                "name": balance.pool.name,
                "sign": balance.pool.spend_sign,
                "available": balance.available,
                "limit": balance.limit,
            }
            for balance in (gauge.balance for gauge in gauges)
        ],
        "stocks": [
            {"id": each.uuid, "name": each.name, "left": each.left, "lapses": bool(each.only_on_id)}
            for each in (*context["prepared"], *context["items"])
            if each.capacity
        ],
    }


def _describe_day(day: GameDay) -> dict[str, Any]:
    end = scheduled_end(day)
    return {
        "id": day.uuid,
        "event": day.event and day.event.uuid,
        "number": day.number,
        "startedAt": _milliseconds(day.started_at),
        "endsAt": end and _milliseconds(end),
    }


def _milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
