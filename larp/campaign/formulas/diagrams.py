"""A movement as a card shows it. Each square is ten units wide, with the piece at the origin."""

from collections.abc import Iterator, Mapping, Sequence
from math import gcd

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from dueling.rules import Mark, Movement
from dueling.rules.term import ANY_DISTANCE

Offset = tuple[int, int]
SMALLEST_RADIUS = 3


def movement_in_words(text: str) -> str:
    return Movement.parse(text).describe()


def movement_diagram(text: str) -> SafeString:
    """An SVG for the eye alone, since the card says the same in words."""
    marks = Movement.parse(text).diagram()
    return _draw(marks, _radius(marks))


def whole_diagram(movement: Movement | None) -> SafeString:
    """Out to the farthest square that any piece can reach, for the designer to draw on."""
    return _draw(movement.diagram() if movement else {}, ANY_DISTANCE)


def _draw(marks: Mapping[Offset, Sequence[Mark]], radius: int) -> SafeString:
    shown = {offset: each for offset, each in marks.items() if _distance(offset) <= radius}
    edge = radius * 10 + 5
    shapes = [_squares(radius), *_paths(marks), '<circle class="self" r="4"/>']
    shapes += [_symbol(offset, each) for offset, each in shown.items()]
    return format_html(
        '<svg class="diagram" viewBox="{0} {0} {1} {1}" aria-hidden="true">{2}</svg>',
        -edge,
        2 * edge,
        mark_safe("".join(shapes)),  # made of numbers alone
    )


def _distance(offset: Offset) -> int:
    return max(map(abs, offset))


def _heading(offset: Offset) -> Offset:
    divisor = gcd(*offset)
    return offset[0] // divisor, offset[1] // divisor


def _lines(marks: Mapping[Offset, Sequence[Mark]], manner: str) -> Iterator[list[Offset]]:
    """The offsets that are reached in this manner, line by line, nearest first."""
    lines: dict[Offset, list[Offset]] = {}
    for offset in sorted(marks, key=_distance):
        if any(mark.manner == manner for mark in marks[offset]):
            lines.setdefault(_heading(offset), []).append(offset)
    yield from lines.values()


def _radius(marks: Mapping[Offset, Sequence[Mark]]) -> int:
    """Wide enough for every leap, and for two steps of every ride."""
    leaps = [at for at, each in marks.items() if any(m.manner in ("leap", "lame") for m in each)]
    steps = [offset for line in _lines(marks, "ride") for offset in line[:2]]
    return max([SMALLEST_RADIUS, *map(_distance, leaps + steps)])


def _squares(radius: int) -> str:
    # A dashed stroke along each rank makes the chequer.
    edge = radius * 10 + 5
    ranks = (f"M{-edge + row % 2 * 10} {row * 10}H{edge}" for row in range(-radius, radius + 1))
    return f'<path class="squares" d="{"".join(ranks)}"/>'


def _paths(marks: Mapping[Offset, Sequence[Mark]]) -> Iterator[str]:
    for line in _lines(marks, "ride"):
        right, forward = line[-1]
        yield f'<path class="ride" d="M0 0L{right * 10} {-forward * 10}"/>'
    for line in _lines(marks, "lame"):
        for right, forward in line:
            longest = _distance((right, forward))
            x, y = (
                part * 10 // longest if abs(part) == longest else 0 for part in (right, forward)
            )
            yield f'<path class="ride" d="M0 0L{x} {-y}L{right * 10} {-forward * 10}"/>'
    for line in _lines(marks, "hop"):
        x, y = line[0][0] * 10, -line[0][1] * 10
        yield f'<path class="hop" d="M0 0Q{x // 2 - y // 2} {y // 2 + x // 2} {x} {y}"/>'


def _symbol(offset: Offset, marks: Sequence[Mark]) -> str:
    x, y = offset[0] * 10, -offset[1] * 10
    moves = {mark.manner == "hop" for mark in marks if mark.moves}
    captures = {mark.manner == "hop" for mark in marks if mark.captures}
    if moves & captures:
        return f'<circle class="both" cx="{x}" cy="{y}" r="3"/>'
    # A ring and a cross together: it does one of the two only over a screen.
    ring = f'<circle class="move" cx="{x}" cy="{y}" r="2.6"/>'
    cross = f'<path class="capture" d="M{x - 3} {y - 3}l6 6m0-6-6 6"/>'
    return (ring if moves else "") + (cross if captures else "")
