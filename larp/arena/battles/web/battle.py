"""The frame of the battle page. Its script fetches the battle from the API, and draws it."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.arena.fight import Fight
from larp.arena.queries import get_battle
from larp.arena.view import BattleView
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.web.arena_art import symbols
from larp.web.stables.pages import arena_page


@arena_page(Role.PLAYER)
def battle(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> HttpResponse:
    fight = Fight(get_battle(viewer, battle_id))
    context = {
        "view": BattleView(viewer, fight),
        "battle": fight.battle,
        "symbols": symbols.for_script(fight.frozen.cards, fight.frozen.setup.board),
    }
    return render(request, "arena/battle.html", context)
