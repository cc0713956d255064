"""A movement as separate marks, one for each line, whatever text it was written in."""

from typing import NamedTuple

from dueling.rules import Movement
from dueling.rules.term import ANY_DISTANCE, Gait, Step, shape

# A gait that goes wherever another does, which then adds nothing on the same line.
STRONGER = {Gait.LAME: Gait.PLAIN, Gait.GRASSHOPPER: Gait.CANNON}


class Line(NamedTuple):
    """One step, in one gait, either to capture or else to move.

    The lines of a term that bends come and go together, since it takes no direction.
    """

    step: Step
    gait: Gait
    captures: bool


Marks = dict[Line, int]
"""How many times each line's step may be taken."""


class DesignError(ValueError):
    """A design cannot be written. The message is a sentence for its designer."""


def marks_of(movement: Movement) -> Marks:
    marks: Marks = {}
    for term in movement.terms:
        for step in term.steps:
            for captures in uses(moves=term.moves, captures=term.captures):
                line = Line(step, term.gait, captures)
                marks[line] = max(marks.get(line, 0), term.repeats)
    return tidied(marks)


def tidied(marks: Marks) -> Marks:
    """Drops what adds nothing: repeats that leave the board, and lines that others include."""
    return {
        line: repeats if line.gait.bends else min(repeats, most_repeats(line.step))
        for line, repeats in marks.items()
        if repeats and not is_outdone(line, marks)
    }


def is_outdone(line: Line, marks: Marks) -> bool:
    return line.gait in STRONGER and bool(marks.get(line._replace(gait=STRONGER[line.gait])))


def uses(*, moves: bool, captures: bool) -> list[bool]:
    """Returns the values of `Line.captures` that a term or a brush stands for."""
    return [False] * moves + [True] * captures


def most_repeats(step: Step) -> int:
    return ANY_DISTANCE // shape(step)[0]
