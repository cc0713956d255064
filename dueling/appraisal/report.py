from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import lru_cache

import chess

from dueling.appraisal.cost import suggested_cost
from dueling.appraisal.remedy import Remedy, remedy_for
from dueling.appraisal.travel import best_from_second_rank, reach_of
from dueling.appraisal.warnings import Caution, is_trapped, warnings_for
from dueling.rules import Movement


@dataclass(frozen=True)
class Appraisal:
    reach: Mapping[chess.Square, int]
    warnings: tuple[Caution, ...]
    suggested_cost: int
    remedy: Remedy | None

    def ranks(self) -> list[tuple[int, list[int]]]:
        """Returns the heat map as White sees it: each rank's number, and its reach by file."""
        return [
            (rank + 1, [self.reach[chess.square(file, rank)] for file in range(8)])
            for rank in reversed(range(8))
        ]

    def to_json(self) -> dict[str, object]:
        return {
            "reach": {chess.square_name(square): count for square, count in self.reach.items()},
            "warnings": [asdict(warning) for warning in self.warnings],
            "suggested_cost": self.suggested_cost,
        } | ({"remedy": asdict(self.remedy)} if self.remedy else {})


@lru_cache(maxsize=256)
def appraise(movement: Movement) -> Appraisal:
    reach, cost = reach_of(movement), suggested_cost(movement)
    remedy = remedy_for(movement, best_from_second_rank(reach), cost) if is_trapped(reach) else None
    return Appraisal(reach, tuple(warnings_for(movement, reach)), cost, remedy)
