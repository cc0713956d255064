"""The cure for a trapped piece: a weak riding move, to take up position with."""

from dataclasses import dataclass

from dueling.appraisal.cost import suggested_cost
from dueling.appraisal.design.betza_writer import write
from dueling.appraisal.design.marks import DesignError, marks_of
from dueling.appraisal.travel import best_from_second_rank, reach_of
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
