"""What the shell fetches and stores: the sheet's page, and what its outbox needs to know."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib.messages import get_messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from larp.base.models import Site
from larp.base.prepared import prepared
from larp.base.refusals import NotFound
from larp.campaign.campaigns import feed
from larp.campaign.campaigns.models import GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import played_by
from larp.campaign.events import clock
from larp.campaign.events.days import current_day, scheduled_end
from larp.campaign.ledger.balances import Balance
from larp.campaign.ledger.queries import newest_entry_ids
from larp.campaign.ledger.web.history import draw_history
from larp.campaign.outbox.queries import own_outcomes
from larp.campaign.sheet.web.parts import MOST_TILES
from larp.campaign.sheet.web.sheet import STOCK_KINDS, ledger_context, sheet_context
from larp.campaign.web.pages import campaign_page

Json = dict[str, Any]


@require_safe
def snapshot(request: HttpRequest, slug: str) -> HttpResponseBase:
    """Says `signed_out` in so many words, since a redirect or a 404 could be any router's."""
    # Read before all else, so that the sheet holds every change up to it.
    position = feed.position() if {"opening", "totals"} & request.GET.keys() else None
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
    if character and "totals" in request.GET:
        body = _totals(request, viewer, character, today)
    else:
        body = _whole(request, viewer, character, today, own)
    return JsonResponse(
        body
        | {
            "feedPosition": feed_position,
            "member": viewer.member.uuid,
            "day": _describe_day(today),
            "generation": Site.get().generation,
            "serverTime": _milliseconds(clock.steady_time(today.event)),
        }
    )


def _whole(
    request: HttpRequest,
    viewer: Viewer,
    character: Character | None,
    today: GameDay,
    own: list[Character],
) -> Json:
    if character:
        read = partial(sheet_context, viewer, character, today, own)
        template, (context, outcomes) = "sheet/sheet.html", _read_together(viewer, character, read)
    else:
        template = f"characters/{'choose' if own else 'none'}.html"
        context, outcomes = {}, own_outcomes(viewer)
    # Messages are said once, and not stored. Nor may a live refresh take another tab's.
    notices = get_messages(request) if "opening" in request.GET else ()
    token = get_token(request)
    context |= {"characters": own, "in_shell": True, "just_spent": False, "messages": ()}
    context["csrf_token"] = token
    return {
        "page": render_to_string(template, context, request),
        "notices": [{"tone": each.level_tag, "text": each.message} for each in notices],
        "character": character and _describe(character, context),
        "characters": [{"id": each.uuid, "isActive": each.is_active} for each in own],
        "outcomes": outcomes,
        "csrfToken": token,
    }


def _totals(request: HttpRequest, viewer: Viewer, character: Character, today: GameDay) -> Json:
    """All that a spend or an award changes. They are most of the news, at a third of the cost."""
    read = partial(ledger_context, viewer, character, today)
    context, outcomes = _read_together(viewer, character, read)
    token = get_token(request)
    return {
        "history": draw_history(context["recent"], viewer.campaign.slug, token),
        "character": {"id": character.uuid, "pools": _describe_pools(context["balances"])},
        "outcomes": outcomes,
        "csrfToken": token,
    }


def _read_together(
    viewer: Viewer, character: Character, read: Callable[[], Json]
) -> tuple[Json, dict[str, str]]:
    """Phones add to the totals whatever is not among the outcomes, so the two must agree."""
    while True:
        context = read()
        outcomes = own_outcomes(viewer)
        # The history was read before the totals: if it is still current, nothing came between.
        if newest_entry_ids(viewer, character) == [entry.pk for entry, _ in context["recent"][:1]]:
            return context, outcomes


def _choose(own: list[Character], wanted: str) -> Character | None:
    asked_for = [character for character in own if str(character.uuid) == wanted]
    playing = asked_for or [character for character in own if character.is_active] or own
    return playing[0] if len(playing) == 1 else None


def _describe(character: Character, context: Json) -> Json:
    return {
        "id": character.uuid,
        "name": character.name,
        "isExempt": context["is_cursed"],
        "mostTiles": MOST_TILES,
        "pools": _describe_pools(context["balances"]),
        "stocks": [
            {"id": each.uuid, "name": each.name, "left": each.left, "lapses": each.lapses}
            | ({"daily": each.capacity} if each.is_daily else {})
            for kind in STOCK_KINDS
            for each in context[kind]
            if each.capacity or each.is_stack
        ],
    }


def _describe_pools(balances: list[Balance]) -> list[Json]:
    return [
        {
            "key": balance.pool.key,
            "name": balance.pool.name,
            "sign": balance.pool.spend_sign,
            "available": balance.available,
            "limit": balance.limit,
        }
        for balance in balances
    ]


def _describe_day(day: GameDay) -> Json:
    end = None if clock.doubt_about(day.event) else scheduled_end(day)
    return {
        "id": day.uuid,
        "event": day.event and day.event.uuid,
        "number": day.number,
        "startedAt": _milliseconds(day.started_at),
        "endsAt": end and _milliseconds(end),
        "joined": _joined_to(day.pk),
    }


@prepared
def _joined_to(day_id: int) -> QuerySet[GameDay, UUID]:
    """The days that were taken back, which a phone's outbox may still name."""
    return GameDay.objects.filter(joined_to=day_id).values_list("uuid", flat=True)


def _milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
