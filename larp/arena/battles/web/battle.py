"""The frame of the battle page. Its script fetches the battle from the API, and draws it."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.arena.art import symbols
from larp.arena.battles.loaded import LoadedBattle
from larp.arena.battles.queries import get_battle
from larp.arena.battles.view import BattleView
from larp.arena.stables.web.pages import arena_page
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer


@arena_page(Role.PLAYER)
def battle(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> HttpResponse:
    fight = LoadedBattle(get_battle(viewer, battle_id))
    context = {
        "view": BattleView(viewer, fight),
        "battle": fight.battle,
        "symbols": symbols.for_script(fight.frozen.cards, fight.frozen.setup.board),
    }
    return render(request, "battles/battle.html", context)
