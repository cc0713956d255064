from random import Random

from larp.tabletop.arena.actions import BattleAction
from larp.tabletop.arena.opponent import mustering, runecraft
from larp.tabletop.arena.opponent.planning import best_plan
from larp.tabletop.arena.state import Battle


def choose_action(battle: Battle, rng: Random) -> BattleAction:
    """The next action of the side that must act. The battle is left as it was.

    It depends only on what that side can see and on `rng`, which must not be the dice's.
    """
    if battle.side is None:
        raise ValueError("The battle is over.")
    if battle.phase == "draft":
        return mustering.pick(battle, battle.side, rng)
    if battle.phase == "deploy":
        return mustering.deploy(battle, battle.side, rng)
    if battle.phase == "chiefs":
        return BattleAction("chief", fighter=mustering.natural_chief(battle, battle.side).id)
    plan = best_plan(battle)
    rune = runecraft.worthwhile_rune(battle, plan)
    return BattleAction("rune", rune=rune) if rune else plan.action
