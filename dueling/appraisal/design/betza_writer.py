"""The writer of Betza notation: the shortest run of terms that has just the given marks.

It is a set cover. Terms of different gaits or leaps never stand in for each other, so each such
group, of at most 16 lines, is solved exactly by itself. W and F share one, for K and Q span both.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product

from dueling.appraisal.design.marks import (
    DesignError,
    Line,
    Marks,
    is_outdone,
    most_repeats,
    shape,
    tidied,
    uses,
)
from dueling.rules import directions
from dueling.rules.betza import ATOMS, GAITS, LONGEST_MOVEMENT, MAY_BE_LAME
from dueling.rules.term import ANY_DISTANCE, Gait, Step

Leaps = tuple[Step, ...]

_NEAR: Leaps = ATOMS["K"]
_SLIDERS = {ATOMS[letter]: letter for letter in "RBQ"}
_LEAPERS = {leaps: letter for letter, leaps in ATOMS.items() if letter not in "RBQ"}
_GAIT_PREFIXES = {gait: prefix for prefix, gait in GAITS.items()}
_USES = {
    "": uses(moves=True, captures=True),
    "m": uses(moves=True, captures=False),
    "c": uses(moves=False, captures=True),
}


def write(marks: Marks) -> str:
    """Writes marks in Betza notation, or "" for none. Raises `DesignError` if it cannot."""
    marks = tidied(marks)
    groups: dict[tuple[Leaps, Gait], list[Line]] = {}
    for line in sorted(marks, key=lambda line: (shape(line.step), line.gait.value, line.step)):
        _check(line, marks[line])
        leap = shape(line.step)
        groups.setdefault((_NEAR if leap in _NEAR else (leap,), line.gait), []).append(line)
    terms = [term for group, lines in groups.items() for term in _cover(*group, lines, marks)]
    # Bare atoms go first, or R2 after mR would be read as a doubled R.
    text = "".join(sorted(terms, key=lambda term: (term[0].islower(), term[0] == "c")))
    if len(text) > LONGEST_MOVEMENT:
        raise DesignError(
            f"That would take {len(text)} characters to write, and a movement has at most "
            f"{LONGEST_MOVEMENT}. Erase some marks, or make them more symmetrical."
        )
    return text


def _check(line: Line, repeats: int) -> None:
    leap = shape(line.step)
    if line.gait.hops and (leap not in _NEAR or repeats != ANY_DISTANCE):
        raise DesignError("A hop runs the whole length of a straight or diagonal line.")
    if line.gait is Gait.LAME and ((leap,) not in MAY_BE_LAME or repeats > 1):
        raise DesignError(
            "Only a single leap to the second ring of squares around the piece can be lame."
        )


def _cover(leaps: Leaps, gait: Gait, lines: list[Line], marks: Marks) -> tuple[str, ...]:
    bits = {line: 1 << index for index, line in enumerate(lines)}
    candidates = []
    for text, touched, repeats in _terms(leaps, gait, {marks[line] for line in lines}):
        if all(marks.get(line, 0) >= repeats or is_outdone(line, marks) for line in touched):
            covered = sum(bits[line] for line in touched if marks.get(line) == repeats)
            candidates.append((text, covered))

    @cache
    def shortest(left: int) -> tuple[int, tuple[str, ...]]:
        if not left:
            return 0, ()
        options = []
        for text, covered in candidates:
            if covered & left & -left:
                length, rest = shortest(left & ~covered)
                options.append((len(text) + length, (text, *rest)))
        return min(options, key=lambda option: (option[0], len(option[1])))

    return shortest(sum(bits.values()))[1]


def _terms(leaps: Leaps, gait: Gait, ranges: set[int]) -> Iterator[tuple[str, list[Line], int]]:
    """Yields every term of a group: its text, its lines and its range."""
    headings: list[tuple[Leaps, frozenset[Step], str]] = [
        ((leap,), steps, word) for leap in leaps for steps, word in _directions(leap).items()
    ]
    if len(leaps) > 1:
        headings.append((leaps, directions.all_steps(1, 0) | directions.all_steps(1, 1), ""))
    for (atom, steps, word), repeats, use in product(headings, sorted(ranges), _USES):
        text = f"{use}{_GAIT_PREFIXES.get(gait, '')}{word}{_atom(atom, repeats)}"
        yield text, [Line(step, gait, each) for step in steps for each in _USES[use]], repeats


def _atom(leaps: Leaps, repeats: int) -> str:
    if repeats > 1 and leaps in _SLIDERS:
        return _SLIDERS[leaps] + ("" if repeats == ANY_DISTANCE else str(repeats))
    letter = _LEAPERS.get(leaps) or "({},{})".format(*leaps[0])
    if repeats == 1:
        return letter
    return letter + (letter if repeats == most_repeats(leaps[0]) else str(repeats))


@cache
def _directions(leap: Step) -> dict[frozenset[Step], str]:
    """Returns the shortest word for each set of the leap's steps that has one."""
    words = {directions.all_steps(*leap): ""}
    for first, second in product(("", *directions.LETTERS), directions.LETTERS):
        try:
            steps = directions.directed_steps(*leap, first + second)
        except ValueError:
            continue
        words.setdefault(steps, first + second)
    return words
