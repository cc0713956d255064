"""The pools with which a duel would start, and whether they are fair."""

from collections.abc import Mapping
from dataclasses import dataclass

from dueling import rules
from dueling.duels.seats import Seat
from dueling.duels.terms import Terms
from larp.campaign.characters.models import Character

# Within this, skill can make up for a smaller pool.
FAIR_GAP = 10


@dataclass(frozen=True)
class Pools:
    white: int
    black: int
    has_summons: bool = True

    @property
    def gap(self) -> int:
        return abs(self.white - self.black)

    @property
    def is_unfair(self) -> bool:
        return self.has_summons and self.gap > FAIR_GAP


def chosen_seat(character: Character, choices: Mapping[str, int], kind: str) -> Seat:
    """The seat with the chosen pool, or with the larger if no choice of theirs stands."""
    if kind not in choices:
        kind = max(choices, key=choices.__getitem__, default="")
    return Seat(character, kind, choices.get(kind, 0))


def starting_pools(
    white: Seat, black: Seat, terms: Terms, tradition: rules.Tradition | None
) -> Pools:
    """Both pools, levelled if the terms say so, and with the tradition's base."""
    own = [min(white.pool, black.pool)] * 2 if terms.level_pools else [white.pool, black.pool]
    base = tradition.base_pool if tradition else 0
    has_summons = terms.max_summons > 0 and (tradition is None or tradition.cap > 0)
    return Pools(own[0] + base, own[1] + base, has_summons)
