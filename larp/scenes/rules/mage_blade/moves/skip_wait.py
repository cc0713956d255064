"""The referee's way past any wait."""

from collections.abc import Sequence

from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Values, clean
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.scenes.rules.mage_blade import flow
from larp.scenes.rules.mage_blade.moves.actives import Hold
from larp.scenes.rules.mage_blade.moves.base import SceneMove
from larp.scenes.rules.mage_blade.moves.initiative import RUNNING
from larp.scenes.rules.mage_blade.moves.outcomes import Resist, Roll, Spend, SpreadDamage
from larp.scenes.rules.mage_blade.moves.reactions import FallBack, React
from larp.scenes.rules.mage_blade.moves.tasks import RollTask
from larp.scenes.rules.mage_blade.state import State

USUAL = {
    move.step: move
    for move in (Hold(), React(), Roll(), FallBack(), Spend(), SpreadDamage(), Resist(), RollTask())
}


class CarryOn(SceneMove):
    kind, label, is_for_table, group = "carry_on", "Carry on for them", True, RUNNING
    help = "Takes the suggested choice for whoever is awaited. For an Active, that is Hold."

    def check(self, state: State, who: str) -> None:
        if not flow.awaited(state).who:
            raise Illegal("not_now", "Play is not waiting for anyone but you.")

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        move, mover, usual = _usual(state)
        return move.chances(state, mover, usual)

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        move, mover, usual = _usual(state)
        move.act(state, mover, usual, play)


def _usual(state: State) -> tuple[SceneMove, str, Values]:
    wait = flow.awaited(state)
    move, who = USUAL[wait.step], wait.who[0]
    return move, who, clean(move.fields(state, who), {})
