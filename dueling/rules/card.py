"""A movement as a player's card shows it: in plain words and as a diagram."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Literal

from dueling.rules.directions import KING_STEPS, all_steps
from dueling.rules.route import routes_of
from dueling.rules.term import ANY_DISTANCE, LONGEST_ZIGZAG, Gait, Step, Term, shape
from dueling.rules.words import count, join

Manner = Literal["leap", "ride", "lame", "hop", "bend"]


@dataclass(frozen=True, slots=True)
class Mark:
    """One way in which a piece reaches a square, and what it may do there."""

    manner: Manner
    moves: bool
    captures: bool


def draw_terms(terms: Iterable[Term]) -> dict[Step, tuple[Mark, ...]]:
    marks: dict[Step, dict[Manner, Mark]] = {}
    for term in terms:
        manner = _manner(term)
        for route in routes_of(term):
            # A screen needs a square of its own.
            for offset in route.stops[1:] if term.gait.hops else route.stops:
                here = marks.setdefault(offset, {})
                known = here.get(manner, Mark(manner, moves=False, captures=False))
                here[manner] = Mark(
                    manner, known.moves or term.moves, known.captures or term.captures
                )
    return {offset: tuple(marks[offset].values()) for offset in sorted(marks)}


def straighten(term: Term) -> Term:
    """Returns the term that does not bend and is most like this one."""
    if not term.gait.bends:
        return term
    steps = term.steps
    if term.gait is Gait.BENT:
        steps = all_steps(2, 1) if term.repeats == 1 else KING_STEPS - steps
    repeats = 1 if term.gait is Gait.CIRCULAR else term.repeats
    return replace(term, steps=steps, repeats=repeats, gait=Gait.PLAIN)


def describe_terms(terms: Iterable[Term]) -> str:
    sentences: dict[str, str] = {}
    for term in terms:
        words = _describe(term)
        # Or the legs of a bent line would read as the rest of the move before.
        is_unclear = sentences and term.gait is Gait.BENT
        sentences.setdefault(words, f"Or {words.lower()}." if is_unclear else f"{words}.")
    return " ".join(sentences.values())


def _manner(term: Term) -> Manner:
    if term.gait.hops:
        return "hop"
    if term.gait is Gait.LAME:
        return "lame"
    if term.gait.bends:
        return "bend"
    return "ride" if term.repeats > 1 else "leap"


def _describe(term: Term) -> str:
    if term.gait.hops:
        return _describe_hop(term)
    only = "" if term.moves else ", only to capture"
    only = only if term.captures else ", without capturing"
    if term.gait.bends and (term.repeats > 1 or term.gait is Gait.BENT):
        return f"{_describe_bend(term)}{only}"
    long, short = max(map(shape, term.steps))
    if long == 1:
        return f"{_describe_slide(term.repeats)} {_heading(term.steps)}{only}"
    if short in (0, long):
        leap = f"Leaps exactly {long} squares {_heading(term.steps)}"
    elif len(term.steps) == 8:
        leap = f"Leaps in an L, {long} squares one way and {short} across"
    else:
        leap = f"Leaps {_oblique_heading(term.steps)}"
    return f"{leap}{only}{_describe_obstacles(term, long, short)}"


def _describe_bend(term: Term) -> str:
    long, short = max(map(shape, term.steps))
    if term.gait is Gait.BENT:
        first, second = _heading(term.steps), _heading(KING_STEPS - term.steps)
        onward = "one square" if term.repeats == 1 else "any distance"
        return (
            f"Goes one square {first}, which must be empty, then turns and goes on "
            f"{onward} {second}, away from where it began"
        )
    if term.gait is Gait.CROOKED:
        far = "any distance" if term.repeats == LONGEST_ZIGZAG else f"up to {term.repeats} squares"
        return (
            f"Slides {far} in a zigzag: one square {_heading(term.steps)}, "
            "then one at a right angle, and so on by turns"
        )
    moves = "single steps" if long == 1 else f"L-shaped leaps ({long} one way and {short} across)"
    return (
        f"Goes round a circle in up to {term.repeats} {moves}, each in the next of the eight "
        "directions, and goes on only from empty squares"
    )


def _describe_slide(repeats: int) -> str:
    if repeats == 1:
        return "Steps one square"
    return "Slides any distance" if repeats == ANY_DISTANCE else f"Slides up to {repeats} squares"


def _describe_obstacles(term: Term, long: int, short: int) -> str:
    if term.gait is Gait.LAME:
        if short in (0, long):
            return ", unless a piece stands on the square between"
        if long == 3:
            return (
                ", going one square straight and then two diagonally, "
                "unless a piece stands on either square that it passes"
            )
        return ", unless a piece stands next to it along the longer leg"
    most = ANY_DISTANCE // long
    if min(term.repeats, most) == 1:
        return ""
    limit = f", up to {term.repeats} leaps in all" if term.repeats < most else ""
    return f", and may leap on the same way from each empty square it lands on{limit}"


def _describe_hop(term: Term) -> str:
    verb = "Moves" if term.moves else "Captures"
    verb = "Moves or captures" if term.moves and term.captures else verb
    heading = _heading(term.steps)
    lines = {"straight": "along a straight line", "diagonally": "along a diagonal"}
    landing = " and landing just behind it" if term.gait is Gait.GRASSHOPPER else ""
    only = "" if term.captures else ", without capturing"
    return f"{verb} {lines.get(heading, heading)} by hopping exactly one piece{landing}{only}"


def _heading(steps: Collection[Step]) -> str:
    """Names a set of straight or diagonal steps."""
    if len(steps) == 8:
        return "in any direction"
    lengthwise = _lengthwise(steps)
    diagonal = {(right, forward) for right, forward in steps if right and forward}
    if len(diagonal) == len(steps):
        return _diagonal_heading(diagonal)
    if diagonal:
        return f"{_heading(set(steps) - diagonal)}, or {_diagonal_heading(diagonal)}"
    if len(steps) == 4:
        return "straight"
    ways = filter(None, [*lengthwise, _crosswise(steps, both="sideways")])
    return ("straight " if lengthwise else "") + join(ways, "or")


def _diagonal_heading(steps: Collection[Step]) -> str:
    if len(steps) == 4:
        return "diagonally"
    ways = []
    for group in _blocks(steps):
        lengthwise, sides = _lengthwise(group), _crosswise(group, both="")
        ways.append(sides if len(lengthwise) == 2 else join(filter(None, [*lengthwise, sides])))
    return "diagonally " + ", or diagonally ".join(ways)


def _oblique_heading(steps: Collection[Step]) -> str:
    ways = []
    for ahead, aside in sorted({(abs(y), abs(x)) for x, y in steps}, reverse=True):
        for group in _blocks([step for step in steps if abs(step[1]) == ahead]):
            lengthwise = join(_lengthwise(group), "or")
            sides = _crosswise(group, both="to either side")
            ways.append(f"{count(ahead, 'square')} {lengthwise} and {aside} {sides}")
    return ", or ".join(ways)


def _blocks(steps: Collection[Step]) -> list[Collection[Step]]:
    """Splits mirror images of one step into forward and backward, unless one phrase names all."""
    rights, forwards = ({step[axis] for step in steps} for axis in (0, 1))
    if len(steps) == len(rights) * len(forwards):
        return [steps]
    return [[step for step in steps if step[1] * sign > 0] for sign in (1, -1)]


def _lengthwise(steps: Collection[Step]) -> list[str]:
    ways = (("forward", 1), ("backward", -1))
    return [word for word, sign in ways if any(forward * sign > 0 for _, forward in steps)]


def _crosswise(steps: Collection[Step], *, both: str) -> str:
    sides = {"to the right" if right > 0 else "to the left" for right, _ in steps if right}
    return both if len(sides) == 2 else "".join(sides)
