"""The arena's front page, its results, its rules and the frame of the battle page.

That page's script fetches the battle from the API, and draws it.
"""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.arena.art import symbols
from larp.arena.battles.access import is_awaited, sides_of, voices
from larp.arena.battles.loaded import LoadedBattle
from larp.arena.battles.queries import (
    fielders,
    get_battle,
    open_challenges,
    own_battles,
    visible_battles,
)
from larp.arena.battles.view import BattleView
from larp.arena.rules import bogles, modes, runes
from larp.arena.stables.collection import collection_of
from larp.arena.stables.house import arena_settings
from larp.arena.stables.web.pages import arena_page
from larp.arena.topics import ARENA
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.pages import paged

MOST_TO_WATCH = 12
RECENT_RESULTS = 6


@arena_page(Role.PLAYER)
def arena(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    own = list(own_battles(viewer, is_over=False))
    others = visible_battles(viewer, is_over=False).exclude(pk__in=[each.pk for each in own])
    newest = list(others[:MOST_TO_WATCH])
    # A referee plays for an NPC, whoever opened its battle.
    own += [each for each in newest if sides_of(viewer, each)]
    character = fielders(viewer).filter(player=viewer.member).first()
    context = {
        "topics": f"{ARENA},{character.uuid}" if character else ARENA,
        "own": [(battle, is_awaited(viewer, battle)) for battle in own],
        "challenges": [
            (each, any(not each.has_accepted(voice) for voice in voices(viewer, each)))
            for each in open_challenges(viewer)
        ],
        "running": [each for each in newest if each not in own],
        "results": visible_battles(viewer, is_over=True)[:RECENT_RESULTS],
        "may_challenge": character or fielders(viewer).exists(),
        "character": character,
        "collection": character and collection_of(character),
    }
    return render(request, "battles/arena.html", context)


@arena_page(Role.PLAYER)
def all_battles(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "battles/all.html", {"page": paged(request, visible_battles(viewer))})


@arena_page(Role.PLAYER)
def rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    settings = arena_settings(viewer.campaign)
    context = {
        "house": settings,
        "types": [
            (kind, [bogles.card(kind, level) for level in range(1, len(kind.levels) + 1)])
            for kind in bogles.types(settings).values()
        ],
        "runes": [(rune, runes.effect(key, settings)) for key, rune in runes.RUNES.items()],
        "goals": [(name, modes.goal(key, settings)) for key, name in modes.MODES.items()],
    }
    return render(request, "battles/rules.html", context)


@arena_page(Role.PLAYER)
def battle(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> HttpResponse:
    fight = LoadedBattle(get_battle(viewer, battle_id))
    context = {
        "view": BattleView(viewer, fight),
        "battle": fight.battle,
        "symbols": symbols.for_script(fight.frozen.cards, fight.frozen.setup.board),
    }
    return render(request, "battles/battle.html", context)
