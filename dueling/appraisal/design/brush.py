"""What one tap on the designer's diagram does to the marks."""

from dataclasses import dataclass
from math import gcd

from dueling.appraisal.design.betza_writer import write
from dueling.appraisal.design.marks import (
    STRONGER,
    DesignError,
    Line,
    Marks,
    most_repeats,
    tidied,
    uses,
)
from dueling.rules.directions import KING_STEPS, all_steps
from dueling.rules.route import routes_from
from dueling.rules.term import ANY_DISTANCE, Gait, Step, shape

_GAITS = {
    "leap": Gait.PLAIN,
    "slide": Gait.PLAIN,
    "ride": Gait.PLAIN,
    "lame": Gait.LAME,
    "hop": Gait.CANNON,
    "short_hop": Gait.GRASSHOPPER,
}
TOOLS = (*_GAITS, "erase")
USES = ("both", "move", "capture")
SYMMETRIES = ("all", "mirror", "one")


@dataclass(frozen=True)
class Brush:
    tool: str = "leap"
    use: str = "both"
    symmetry: str = "all"
    repeats: int = ANY_DISTANCE  # of a slide or a ride

    def tap(self, marks: Marks, square: Step) -> Marks:
        """Marks the square and its mirrors, or clears them if the square has this mark already."""
        if square == (0, 0):
            raise DesignError("The piece stands there. Choose a square for it to go to.")
        if self.tool == "erase":
            return _erased(marks, self._mirrored(square))
        gait = _GAITS[self.tool]
        step, repeats = self._line_through(square)
        wanted = uses(moves=self.use != "capture", captures=self.use != "move")
        present = [use for use in (False, True) if marks.get(Line(step, gait, use)) == repeats]
        marks = dict(marks)
        for each in self._mirrored(step):
            for use in (False, True):
                line = Line(each, gait, use)
                if use in wanted and present != wanted:
                    marks[line] = repeats
                    if gait in STRONGER:  # or the new mark would be lost under the old one
                        marks.pop(line._replace(gait=STRONGER[gait]), None)
                elif use in wanted or marks.get(line) == repeats:
                    marks.pop(line, None)
        return tidied(marks)

    def _line_through(self, square: Step) -> tuple[Step, int]:
        if self.tool in ("leap", "lame"):
            return square, 1
        if self.tool == "ride":
            if most_repeats(square) == 1:
                raise DesignError("The board has no room to repeat so long a leap. Choose Leap.")
            return square, min(self.repeats, most_repeats(square))
        distance = gcd(*square)
        step = square[0] // distance, square[1] // distance
        if shape(step)[0] > 1:
            noun = "slide" if self.tool == "slide" else "hop"
            raise DesignError(
                f"A {noun} follows a straight or diagonal line, and that square is on neither."
            )
        return step, self.repeats if self.tool == "slide" else ANY_DISTANCE

    def _mirrored(self, step: Step) -> frozenset[Step]:
        if self.symmetry == "all":
            return all_steps(*shape(step))
        return frozenset({step, (-step[0], step[1])} if self.symmetry == "mirror" else {step})


def _erased(marks: Marks, squares: frozenset[Step]) -> Marks:
    """The marks less these squares. A ride stops short of one, and a hop goes whole."""
    kept = {}
    for line, repeats in marks.items():
        routes = routes_from(line.step, line.gait, repeats)
        hits = [n for route in routes for n, at in enumerate(route.stops, 1) if at in squares]
        if hits and line.gait.bends:
            raise DesignError(
                "That square is on a path that bends, which cannot be erased in part. To remove "
                f"it all, take {_term_of(line, marks)} out of the movement, or clear the diagram."
            )
        if line.gait.hops:
            # It cannot land next door, so erasing a step there leaves it be.
            kept[line] = 0 if any(n > 1 for n in hits) else repeats
        else:
            kept[line] = hits[0] - 1 if hits else repeats
    return tidied(kept)


def _term_of(line: Line, marks: Marks) -> str:
    """Writes the bending term that a line belongs to."""
    is_king = line.gait is Gait.CIRCULAR and line.step in KING_STEPS
    steps = KING_STEPS if is_king else all_steps(*line.step)
    own = (each for each in marks if each.gait is line.gait and each.step in steps)
    return write({each: marks[each] for each in own})
