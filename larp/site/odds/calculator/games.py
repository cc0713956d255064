from collections.abc import Mapping

from larp.site.odds.calculator import arena, cortex, mage_blade, ripples
from larp.site.odds.calculator.questions import Game

GAMES: Mapping[str, Game] = {
    module.GAME.key: module.GAME for module in (mage_blade, ripples, cortex, arena)
}
