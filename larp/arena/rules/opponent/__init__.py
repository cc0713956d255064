"""The computer opponent. docs/arena-balance.md says how it plays, and how well."""

from random import Random

from larp.arena.rules.actions import BattleAction
from larp.arena.rules.opponent import deployment, runecraft
from larp.arena.rules.opponent.deployment import build_team
from larp.arena.rules.opponent.planner import best_plan
from larp.arena.rules.state import Battle

__all__ = ["build_team", "choose_action"]


def choose_action(battle: Battle, rng: Random) -> BattleAction:
    """The next action of the side that must act. The battle is left as it was.

    It depends only on what that side can see and on `rng`, which must not be the dice's.
    """
    if battle.side is None:
        raise ValueError("The battle is over.")
    if battle.phase == "draft":
        return deployment.pick(battle, battle.side, rng)
    if battle.phase == "deploy":
        return deployment.deploy(battle, battle.side, rng)
    if battle.phase == "chiefs":
        return BattleAction("chief", fighter=deployment.natural_chief(battle, battle.side).id)
    plan = best_plan(battle)
    rune = runecraft.worthwhile_rune(battle, plan)
    return BattleAction("rune", rune=rune) if rune else plan.action
