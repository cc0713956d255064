"""Which rolled dice make the total and the effect, and how an effect steps."""

from collections.abc import Sequence
from dataclasses import dataclass

from larp.scenes.rules.cortex.settings import Rules
from larp.scenes.rules.cortex.state import Rolled
from larp.scenes.rules.cortex.steps import EXTRAORDINARY, SIZES, is_blunted, rating, rollable, step

NO_DIE_LEFT = SIZES[0]


@dataclass(frozen=True)
class Pick:
    """Places in a roll. An effect of None is the d4 that stands in when no die is left."""

    total: Sequence[int]
    effects: Sequence[int | None]
    spare: Sequence[int] = ()


def usable(dice: Sequence[Rolled]) -> list[int]:
    """The places of all but the 1s: highest faces first, and smaller dice among equal faces."""
    places = [at for at, die in enumerate(dice) if die.face != 1]
    return sorted(places, key=lambda at: (-dice[at].face, dice[at].sides))


def largest_left(dice: Sequence[Rolled], taken: Sequence[int]) -> list[int]:
    return sorted((at for at in usable(dice) if at not in taken), key=lambda at: -dice[at].sides)


def best_total(dice: Sequence[Rolled], keep: int, effects: int = 1) -> Pick:
    total = usable(dice)[:keep]
    left: list[int | None] = [*largest_left(dice, total), *[None] * effects]
    return Pick(total, left[:effects])


def total_of(dice: Sequence[Rolled], pick: Pick) -> int:
    return sum(dice[at].face for at in pick.total)


def effects_of(dice: Sequence[Rolled], pick: Pick) -> list[int]:
    return [NO_DIE_LEFT if at is None else dice[at].sides for at in pick.effects]


def succeeds(action: int, reaction: int, rules: Rules) -> bool:
    return action > reaction or (action == reaction and rules.ties == "action")


def stepped(
    effect: int, margin: int, opposing: int, rules: Rules, bonuses: Sequence[str] = ()
) -> tuple[int, str]:
    """The effect die as it lands, and the arithmetic. Each of `bonuses` is a step up."""
    earned = margin // EXTRAORDINARY
    up = earned + len(bonuses)
    back = is_blunted(effect, up, opposing, net_steps=rules.net_steps)
    result = step(effect, up - back)
    if not rules.overwhelm:
        result = rollable(result)
    reasons = [f"{earned} up for a margin of {margin}"] * bool(earned)
    reasons += [f"1 up for {bonus}" for bonus in bonuses]
    reasons += [f"1 back for the opposing {rating(opposing)}"] * back
    sums = f"effect {rating(effect)}"
    return result, f"{sums}, {', '.join(reasons)} → {rating(result)}" if reasons else sums
