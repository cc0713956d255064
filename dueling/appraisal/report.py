"""A movement's appraisal, with the cure for a trapped piece: a weak ride to take up position."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import lru_cache

import chess

from dueling.appraisal.cost import suggested_cost
from dueling.appraisal.design.betza_writer import write
from dueling.appraisal.design.marks import DesignError, marks_of
from dueling.appraisal.travel import best_from_second_rank, reach_of
from dueling.appraisal.warnings import Caution, is_trapped, warnings_for
from dueling.rules import Movement
from dueling.rules.betza import LONGEST_MOVEMENT

# It joins every square to every other, and threatens none.
RIDE = Movement.parse("mR2")


@dataclass(frozen=True)
class Remedy:
    """The mended movement, with its reach from the second rank and its cost."""

    movement: str
    reach: int
    suggested_cost: int
    message: str


def remedy_for(movement: Movement, reach: int, cost: int) -> Remedy | None:
    """Adds the weak ride to a movement. Returns None if that is too long to write."""
    text = movement.text + RIDE.text
    if len(text) > LONGEST_MOVEMENT:
        marks = marks_of(movement)
        ride = {line: max(far, marks.get(line, 0)) for line, far in marks_of(RIDE).items()}
        try:
            text = write(marks | ride)
        except DesignError:
            return None
    mended = Movement.parse(text)
    new_reach, new_cost = best_from_second_rank(reach_of(mended)), suggested_cost(mended)
    price = f"stays at {cost}" if new_cost == cost else f"goes from {cost} to {new_cost}"
    message = (
        f"Let it also slide up to 2 squares straight, without capturing ({RIDE}). Its reach "
        f"grows from {reach} to {new_reach} squares, and its suggested cost {price}."
    )
    return Remedy(text, new_reach, new_cost, message)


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
