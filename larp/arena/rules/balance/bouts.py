"""One battle of self-play."""

from dataclasses import dataclass
from random import Random

from larp.arena.rules import engine, legal
from larp.arena.rules.actions import BattleAction
from larp.arena.rules.opponent import choose_action
from larp.arena.rules.state import Battle, Setup
from larp.base.tabletop.dice import Dice


@dataclass(frozen=True)
class Bout:
    setup: Setup
    seed: str
    # For each side, the rows of the report that its score counts towards.
    rows: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    # A side that plays at random, where the opponent is not to play both.
    random_side: int | None = None


def random_action(battle: Battle, rng: Random) -> BattleAction:
    """Draw a legal action: its kind first, or the many moves would crowd out the attacks."""
    actions = legal.actions(battle)
    kind = rng.choice(sorted({action.kind for action in actions}))
    return rng.choice([action for action in actions if action.kind == kind])


def fight(bout: Bout) -> Battle:
    choices, rolls = Random(f"{bout.seed} choices"), Random(f"{bout.seed} dice")
    battle, _ = engine.start(bout.setup, Dice(generator=rolls), tell=False)
    while battle.side is not None:
        choose = random_action if battle.side == bout.random_side else choose_action
        action = choose(battle, choices)
        engine.apply(battle, battle.side, action, Dice(generator=rolls), tell=False)
    return battle


def winner(bout: Bout) -> int | None:
    outcome = fight(bout).outcome
    return None if outcome is None else outcome.winner
