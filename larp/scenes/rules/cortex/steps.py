"""A die is its number of sides. It steps along d4 to d12, and off either end."""

from collections import Counter
from collections.abc import Iterable, Sequence

from larp.base.tabletop.fields import Option

SIZES = (4, 6, 8, 10, 12)
GONE = 0
PAST = 14
_LADDER = (GONE, *SIZES, PAST)
# Each full margin of this steps an effect up.
EXTRAORDINARY = 5


def step(die: int, by: int) -> int:
    return _LADDER[max(0, min(_LADDER.index(die) + by, len(_LADDER) - 1))]


def is_blunted(effect: int, up: int, opposing: int, *, net_steps: bool) -> bool:
    """Whether the other side's effect die steps back an effect that has `up` steps to come."""
    return opposing > (effect if net_steps else step(effect, up))


def worsen(die: int, effect: int) -> int:
    """The die after more harm: a larger effect replaces it, and any other steps it up."""
    if effect == GONE:
        return die
    return effect if effect > die else step(die, 1)


def relieve(die: int, effect: int) -> int:
    """What a successful recovery leaves of stress or a complication."""
    return GONE if die != PAST and effect >= die else step(die, -1)


def rollable(die: int) -> int:
    return min(die, SIZES[-1])


def rating(die: int) -> str:
    return {GONE: "none", PAST: "past d12"}.get(die, f"d{die}")


def read(text: str) -> int:
    return {rating(die): die for die in _LADDER}[text]


def change(before: int, after: int) -> str:
    return f"{rating(before)} → {rating(after)}"


def written(dice: Iterable[int], *, largest_first: bool = False) -> str:
    """Dice in words, such as "2d6 + d10"."""
    counts = sorted(Counter(dice).items(), reverse=largest_first)
    return " + ".join(f"{count if count > 1 else ''}d{die}" for die, count in counts) or "empty"


def options(sizes: Sequence[int] = SIZES) -> list[Option]:
    return [Option(rating(die), rating(die), sides=die if die in SIZES else None) for die in sizes]


def every_option() -> list[Option]:
    return options(_LADDER)
