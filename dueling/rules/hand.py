from collections import Counter
from collections.abc import Mapping

import chess

from dueling.rules.setup import Setup
from dueling.rules.tradition import ranks_mask


class Hand:
    """One side's summons, cast and still to cast, and what its tradition lets it do."""

    def __init__(self, setup: Setup, color: chess.Color, cast: Mapping[str, int]) -> None:
        self.duelist = setup.duelist(color)
        self.cap = setup.cap
        self.cast = Counter(cast)
        self.total = self.cast.total()
        self.spent = sum(self.duelist.grimoire[code].cost * times for code, times in cast.items())
        self.unbanned = [
            formula
            for code, formula in self.duelist.grimoire.items()
            if code not in self.duelist.banned
        ]
        self._castable: tuple[str, ...] | None = None

        tradition = setup.tradition
        self._promotes_to_any = tradition.promotion == "grimoire"
        self.zone = ranks_mask(tradition.summon_ranks, color)
        self.overflow = ranks_mask(tradition.overflow_ranks, color)
        self.promotion_squares = ranks_mask([8] if tradition.promotion != "none" else [], color)
        self.double_step_squares = ranks_mask(tradition.double_step_ranks(color), color)

    @property
    def pool_left(self) -> int:
        # A set-up position may hold more than the pool could have paid for.
        return max(0, self.duelist.pool - self.spent)

    def castable(self) -> tuple[str, ...]:
        """Returns the codes that the bans, the cap, the limits and the pool allow."""
        if self._castable is None:
            pool, cast = self.pool_left, self.cast
            self._castable = tuple(
                formula.code
                for formula in (self.unbanned if self.total < self.cap else ())
                if formula.cost <= pool and cast.get(formula.code, 0) < formula.limit
            )
        return self._castable

    def promotions(self) -> list[str]:
        """Returns the codes of the formulas that a pawn may become."""
        return [
            formula.code
            for formula in self.unbanned
            if self._promotes_to_any or self.cast[formula.code]
        ]

    def add_cast(self, code: str, times: int) -> None:
        """Pays for a summon, or with -1 takes one back."""
        self.cast[code] += times
        self.total += times
        self._castable = None
        self.spent += self.duelist.grimoire[code].cost * times
