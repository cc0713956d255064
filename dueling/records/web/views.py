"""What a player takes from their duels: records, a bestiary and tokens.

The tokens are cut out, for when a chess set runs out of stand-ins.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import SIDES
from dueling.duels.queries import get_duel, revealed_cards
from dueling.duels.stand_ins import stand_ins
from dueling.records.exports import export_record, file_name
from dueling.rules.record_text import write_text
from dueling.rules.tradition import MOST_SUMMONS
from larp.base.names import sort_key
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import get_character, own_characters, require_own_or_staff
from larp.campaign.formulas.queries import grimoire_of
from larp.campaign.formulas.sightings import bestiary_of
from larp.campaign.web.pages import campaign_page, go

Card = Mapping[str, Any]


@campaign_page(Role.PLAYER)
def as_json(request: HttpRequest, viewer: Viewer, duel_id: UUID) -> HttpResponse:
    duel = get_duel(viewer, duel_id)
    return download(export_record(viewer, duel), file_name(viewer, duel, "json"))


@campaign_page(Role.PLAYER)
def as_text(request: HttpRequest, viewer: Viewer, duel_id: UUID) -> HttpResponse:
    duel = get_duel(viewer, duel_id)
    return download(export_record(viewer, duel), file_name(viewer, duel, "txt"))


def download(record: dict[str, Any], name: str) -> HttpResponse:
    """Send a record as a file, in JSON or as text by the name's suffix."""
    if name.endswith(".json"):
        text, content_type = json.dumps(record, ensure_ascii=False) + "\n", "application/json"
    else:
        text, content_type = write_text(record), "text/plain; charset=utf-8"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type=content_type, headers=headers)


@campaign_page(Role.PLAYER)
def bestiary(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_character(viewer, character_id)
    context = {"character": character, "beasts": bestiary_of(viewer, character)}
    return render(request, "records/bestiary.html", context)


@campaign_page(Role.PLAYER)
def my_bestiary(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Ask whose bestiary to show, or go straight to that of a player's one character."""
    own = list(own_characters(viewer))
    if len(own) == 1 and not viewer.is_staff:
        return go(viewer, "bestiary", own[0].uuid)
    others = viewer.campaign.characters.exclude(player=viewer.member) if viewer.is_staff else []
    return render(request, "records/bestiaries.html", {"characters": [*own, *others]})


@campaign_page(Role.PLAYER)
def duel_tokens(request: HttpRequest, viewer: Viewer, duel_id: UUID) -> HttpResponse:
    game = LoadedDuel(get_duel(viewer, duel_id))
    cards, given = revealed_cards(game), stand_ins(game)
    on_board = {each.code: each.copies for each in sorted(given, key=lambda each: each.copies)}
    context = {
        "duel": game.duel,
        "legends": [
            (side, game.duel.duelist(side), [(cards[s.code], s) for s in given if s.side == side])
            for side in SIDES
        ],
        "tokens": _tokens(cards.values(), on_board),
    }
    return render(request, "records/duel_tokens.html", context)


@campaign_page(Role.PLAYER)
def grimoire_tokens(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_character(viewer, character_id)
    require_own_or_staff(viewer, character)
    cards = [known.formula.card() for known in grimoire_of(viewer, character)]
    context = {"character": character, "tokens": _tokens(cards, {})}
    return render(request, "records/grimoire_tokens.html", context)


def _tokens(cards: Iterable[Card], on_board: Mapping[str, int]) -> list[tuple[str, Card]]:
    """Each card's tokens in both colours: as many as can be cast, or stand on the board."""
    return [
        (side, card)
        # The order in which a duel stores its cards tells which of them White knows.
        for card in sorted(cards, key=lambda card: sort_key(card["name"]))
        for side in SIDES
        for _ in range(max(1, min(card["limit"], MOST_SUMMONS), on_board.get(card["code"], 0)))
    ]
