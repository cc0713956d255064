"""A movement's diagram in SVG. Each square is ten units wide, with the piece at the origin."""

from collections.abc import Iterator, Mapping, Sequence
from math import gcd

from dueling.rules.card import Mark
from dueling.rules.movement import Movement
from dueling.rules.route import Route, routes_of
from dueling.rules.term import ANY_DISTANCE, Gait, Step, Term

SMALLEST_RADIUS = 3
# Enough of a line that bends to show how it goes on.
_BEND_RADIUS = 4

_Marks = Mapping[Step, Sequence[Mark]]


def diagram_svg(movement: Movement) -> str:
    """Returns a card's diagram. It is for the eye alone, since the card says the same in words."""
    marks = movement.diagram()
    return _draw(movement.terms, marks, _radius(movement.terms, marks))


def whole_diagram_svg(movement: Movement | None) -> str:
    """Returns a diagram out to the farthest square that any piece can reach, to design on."""
    if movement is None:
        return _draw((), {}, ANY_DISTANCE)
    return _draw(movement.terms, movement.diagram(), ANY_DISTANCE)


def _draw(terms: Sequence[Term], marks: _Marks, radius: int) -> str:
    edge = radius * 10 + 5
    shapes = [_squares(radius), *_straight_paths(marks), *_turning_paths(terms)]
    shapes += ['<circle class="self" r="4"/>']
    shapes += [_symbol(at, each) for at, each in marks.items() if _distance(at) <= radius]
    box = f"{-edge} {-edge} {2 * edge} {2 * edge}"
    return f'<svg class="diagram" viewBox="{box}" aria-hidden="true">{"".join(shapes)}</svg>'


def _distance(offset: Step) -> int:
    return max(map(abs, offset))


def _heading(offset: Step) -> Step:
    divisor = gcd(*offset)
    return offset[0] // divisor, offset[1] // divisor


def _lines(marks: _Marks, manner: str) -> Iterator[list[Step]]:
    """The offsets that are reached in this manner, line by line, nearest first."""
    lines: dict[Step, list[Step]] = {}
    for offset in sorted(marks, key=_distance):
        if any(mark.manner == manner for mark in marks[offset]):
            lines.setdefault(_heading(offset), []).append(offset)
    yield from lines.values()


def _radius(terms: Sequence[Term], marks: _Marks) -> int:
    """Wide enough for every leap and circle, and for two steps of every ride."""
    leaps = [at for at, each in marks.items() if any(m.manner in ("leap", "lame") for m in each)]
    steps = [offset for line in _lines(marks, "ride") for offset in line[:2]]
    bends = [
        _distance(offset) if term.gait is Gait.CIRCULAR else min(_distance(offset), _BEND_RADIUS)
        for term in terms
        if term.gait.bends
        for route in routes_of(term)
        for offset in route.offsets
    ]
    return max([SMALLEST_RADIUS, *map(_distance, leaps + steps), *bends])


def _squares(radius: int) -> str:
    # A dashed stroke along each rank makes the chequer.
    edge = radius * 10 + 5
    ranks = (f"M{-edge + row % 2 * 10} {row * 10}H{edge}" for row in range(-radius, radius + 1))
    return f'<path class="squares" d="{"".join(ranks)}"/>'


def _straight_paths(marks: _Marks) -> Iterator[str]:
    for line in _lines(marks, "ride"):
        right, forward = line[-1]
        yield f'<path class="ride" d="M0 0L{right * 10} {-forward * 10}"/>'
    for line in _lines(marks, "hop"):
        x, y = line[0][0] * 10, -line[0][1] * 10
        yield f'<path class="hop" d="M0 0Q{x // 2 - y // 2} {y // 2 + x // 2} {x} {y}"/>'


def _turning_paths(terms: Sequence[Term]) -> Iterator[str]:
    """Zigzags and circles cross each other, so one of each is picked out, and the rest are thin."""
    paths: dict[Route, str] = {}
    for term in terms:
        if term.gait in (Gait.LAME, Gait.BENT):
            paths |= dict.fromkeys(routes_of(term), "ride")
        elif term.gait.bends:
            routes = routes_of(term)
            example = max(routes, key=lambda route: (route.offsets[0][::-1], route.offsets[:2]))
            paths = dict.fromkeys(routes, "ride thin") | paths | {example: "ride example"}
    for route, kind in paths.items():
        corners = "".join(f"L{right * 10} {-forward * 10}" for right, forward in route.offsets)
        yield f'<path class="{kind}" d="M0 0{corners}"/>'


def _symbol(offset: Step, marks: Sequence[Mark]) -> str:
    x, y = offset[0] * 10, -offset[1] * 10
    moves = {mark.manner == "hop" for mark in marks if mark.moves}
    captures = {mark.manner == "hop" for mark in marks if mark.captures}
    if moves & captures:
        return f'<circle class="both" cx="{x}" cy="{y}" r="3"/>'
    # A ring and a cross together: it does one of the two only over a screen.
    ring = f'<circle class="move" cx="{x}" cy="{y}" r="2.6"/>'
    cross = f'<path class="capture" d="M{x - 3} {y - 3}l6 6m0-6-6 6"/>'
    return (ring if moves else "") + (cross if captures else "")
