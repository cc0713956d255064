"""The writer of Betza notation: a short run of terms that has just the given marks.

It is a set cover. Terms of different gaits or leaps never stand in for each other, so each such
group, of at most 16 lines, is solved by itself. W and F share one, for K and Q span both.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import product

from dueling.appraisal.design.marks import (
    DesignError,
    Line,
    Marks,
    is_outdone,
    most_repeats,
    tidied,
    uses,
)
from dueling.rules import directions
from dueling.rules.betza import ATOMS, GAITS, LONGEST_MOVEMENT, MAY_BE_LAME
from dueling.rules.term import ANY_DISTANCE, LONGEST_ZIGZAG, Gait, Step, shape

Leaps = tuple[Step, ...]
_Term = tuple[str, list[Line], int]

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
            "Only a single leap to the second ring of squares around the piece, or of 3 squares "
            "one way and 2 across, can be lame."
        )


def _cover(leaps: Leaps, gait: Gait, lines: list[Line], marks: Marks) -> tuple[str, ...]:
    bits = {line: 1 << index for index, line in enumerate(lines)}
    candidates = []
    for text, touched, repeats in _terms(leaps, gait, lines, marks):
        covered = sum(bits[line] for line in touched if marks.get(line) == repeats)
        candidates.append((text, covered))
    candidates = _unbeaten(candidates)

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


def _unbeaten(candidates: list[tuple[str, int]]) -> list[tuple[str, int]]:
    """Drops each term that covers no more than one as short. An oblique atom has hundreds."""
    kept: list[tuple[str, int]] = []
    for text, covered in sorted(candidates, key=lambda each: len(each[0])):
        if all(covered & ~other for _, other in kept):
            kept.append((text, covered))
    return kept


def _terms(leaps: Leaps, gait: Gait, lines: list[Line], marks: Marks) -> Iterator[_Term]:
    """Yields every term that might serve a group: its text, its lines and its range."""
    atoms: list[Leaps] = [*((leap,) for leap in leaps), leaps] if len(leaps) > 1 else [leaps]
    if gait.bends:
        # Only qK spans both W and F, and it cannot be split.
        atoms = atoms[-1:] if gait is Gait.CIRCULAR else atoms[:-1]
    for atom, repeats, use in product(atoms, sorted({marks[line] for line in lines}), _USES):
        wanted = {
            step
            for step in directions.directed_steps(atom, "")
            if all(_allows(marks, Line(step, gait, each), repeats) for each in _USES[use])
        }
        for steps, word in _directions(atom).items():
            if steps <= wanted and not (word and gait.bends):
                touched = [Line(step, gait, each) for step in steps for each in _USES[use]]
                yield use + _term(atom, gait, word, repeats), touched, repeats


def _allows(marks: Marks, line: Line, repeats: int) -> bool:
    return marks.get(line, 0) >= repeats or is_outdone(line, marks)


def _term(leaps: Leaps, gait: Gait, word: str, repeats: int) -> str:
    if gait is Gait.BENT:
        return ("afs" if repeats == 1 else "yafs") + _atom(leaps, 1)
    prefix = _GAIT_PREFIXES.get(gait, "")
    if gait is Gait.CROOKED:
        return prefix + _SLIDERS[leaps] + ("" if repeats == LONGEST_ZIGZAG else str(repeats))
    if gait is Gait.CIRCULAR:
        return prefix + _atom(leaps, 1) + ("" if repeats == ANY_DISTANCE else str(repeats))
    return prefix + word + _atom(leaps, repeats)


def _atom(leaps: Leaps, repeats: int) -> str:
    if repeats > 1 and leaps in _SLIDERS:
        return _SLIDERS[leaps] + ("" if repeats == ANY_DISTANCE else str(repeats))
    letter = _LEAPERS.get(leaps) or "({},{})".format(*leaps[0])
    if repeats == 1:
        return letter
    return letter + (letter if repeats == most_repeats(leaps[0]) else str(repeats))


@cache
def _directions(leaps: Leaps) -> dict[frozenset[Step], str]:
    """Returns a short run of direction words for each set of the atom's steps that has one."""
    long, short = leaps[0]
    if 0 < short < long and leaps != ATOMS["N"]:  # The search is the same for every oblique atom.
        runs = _directions(ATOMS["N"]).values()
        return {directions.directed_steps(leaps, run): run for run in runs}
    words = sorted(
        directions.vocabulary(leaps),
        key=lambda word: (len(word), [*map(directions.LETTERS.index, word)]),
    )
    found = {directions.directed_steps(leaps, ""): ""}
    queue = [""]
    for start in queue:
        for run in (start + word for word in words):
            with suppress(ValueError):
                steps = directions.directed_steps(leaps, run)
                if steps not in found or len(run) < len(found[steps]):
                    found[steps] = run
                    queue.append(run)
    return found
