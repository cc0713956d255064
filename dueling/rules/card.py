"""A movement as a player's card shows it: in plain words and as a diagram."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from dueling.rules.term import ANY_DISTANCE, Gait, Step, Term
from dueling.rules.words import count, join

Manner = Literal["leap", "ride", "lame", "hop"]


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
        nearest = 2 if term.gait.hops else 1  # a screen needs a square of its own
        for right, forward in term.steps:
            farthest = min(term.repeats, ANY_DISTANCE // max(abs(right), abs(forward)))
            for times in range(nearest, farthest + 1):
                here = marks.setdefault((right * times, forward * times), {})
                known = here.get(manner, Mark(manner, moves=False, captures=False))
                here[manner] = Mark(
                    manner, known.moves or term.moves, known.captures or term.captures
                )
    return {offset: tuple(marks[offset].values()) for offset in sorted(marks)}


def describe_terms(terms: Iterable[Term]) -> str:
    return " ".join(dict.fromkeys(f"{_describe(term)}." for term in terms))


def _manner(term: Term) -> Manner:
    if term.gait.hops:
        return "hop"
    if term.gait is Gait.LAME:
        return "lame"
    return "ride" if term.repeats > 1 else "leap"


def _describe(term: Term) -> str:
    if term.gait.hops:
        return _describe_hop(term)
    only = "" if term.moves else ", only to capture"
    only = only if term.captures else ", without capturing"
    long, short = max((max(abs(x), abs(y)), min(abs(x), abs(y))) for x, y in term.steps)
    if long == 1:
        return f"{_describe_slide(term.repeats)} {_heading(term.steps)}{only}"
    if short in (0, long):
        leap = f"Leaps exactly {long} squares {_heading(term.steps)}"
    elif len(term.steps) == 8:
        leap = f"Leaps in an L, {long} squares one way and {short} across"
    else:
        leap = f"Leaps {_oblique_heading(term.steps)}"
    return f"{leap}{only}{_describe_obstacles(term, long, short)}"


def _describe_slide(repeats: int) -> str:
    if repeats == 1:
        return "Steps one square"
    return "Slides any distance" if repeats == ANY_DISTANCE else f"Slides up to {repeats} squares"


def _describe_obstacles(term: Term, long: int, short: int) -> str:
    if term.gait is Gait.LAME:
        if short in (0, long):
            return ", unless a piece stands on the square between"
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
    if all(right and forward for right, forward in steps):
        if len(steps) == 4:
            return "diagonally"
        sides = _crosswise(steps, both="")
        if len(lengthwise) == 2:
            return f"diagonally {sides}"
        return f"diagonally {lengthwise[0]}" + (f" and {sides}" if sides else "")
    if len(steps) == 4:
        return "straight"
    ways = filter(None, [*lengthwise, _crosswise(steps, both="sideways")])
    return ("straight " if lengthwise else "") + join(ways, "or")


def _oblique_heading(steps: Collection[Step]) -> str:
    ways = []
    for ahead, aside in sorted({(abs(y), abs(x)) for x, y in steps}, reverse=True):
        group = [step for step in steps if abs(step[1]) == ahead]
        lengthwise = join(_lengthwise(group), "or")
        sides = _crosswise(group, both="to either side")
        ways.append(f"{count(ahead, 'square')} {lengthwise} and {aside} {sides}")
    return ", or ".join(ways)


def _lengthwise(steps: Collection[Step]) -> list[str]:
    ways = (("forward", 1), ("backward", -1))
    return [word for word, sign in ways if any(forward * sign > 0 for _, forward in steps)]


def _crosswise(steps: Collection[Step], *, both: str) -> str:
    sides = {"to the right" if right > 0 else "to the left" for right, _ in steps if right}
    return both if len(sides) == 2 else "".join(sides)
