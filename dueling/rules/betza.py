"""The reader of Betza notation. It refuses whatever it does not fully understand."""

import re
from string import digits

from dueling.rules import directions
from dueling.rules.term import ANY_DISTANCE, LONGEST_ZIGZAG, Gait, Step, Term
from dueling.rules.words import join, quote

LONGEST_MOVEMENT = 64

ATOMS: dict[str, tuple[Step, ...]] = {
    "W": ((1, 0),),
    "F": ((1, 1),),
    "D": ((2, 0),),
    "N": ((2, 1),),
    "A": ((2, 2),),
    "H": ((3, 0),),
    "C": ((3, 1),),
    "Z": ((3, 2),),
    "G": ((3, 3),),
    "K": ((1, 0), (1, 1)),
    "R": ((1, 0),),
    "B": ((1, 1),),
    "Q": ((1, 0), (1, 1)),
}
_SLIDERS = ("R", "B", "Q")
MAY_BE_LAME = (ATOMS["N"], ATOMS["A"], ATOMS["D"], ATOMS["Z"])
_ONE_STEP = (ATOMS["W"], ATOMS["F"])
GAITS = {
    "n": Gait.LAME,
    "p": Gait.CANNON,
    "g": Gait.GRASSHOPPER,
    "afs": Gait.BENT,
    "yafs": Gait.BENT,
    "z": Gait.CROOKED,
    "q": Gait.CIRCULAR,
}
_PREFIX = re.compile(f"y?afs|[mcnpgzq]|[{directions.LETTERS}]+")
_LEAP = re.compile(r"\(([0-7]),([0-7])\)")

# What other dialects write, and why it is not read here.
_FOREIGN = {
    "L": "dialects disagree about L: write C for (3,1) or Z for (3,2)",
    "J": "dialects disagree about J: write C for (3,1) or Z for (3,2)",
    "t": "dialects disagree about t[...]: the gryphon is FyafsF, and the rhinoceros WyafsW",
    "e": "e (en passant) is for pawns, and a summon has no starting rank",
    "i": "i (first move only) cannot apply, since a summon has no starting rank",
    "a": "a is read only in afs and yafs: no summon captures twice, or turns in another way",
    "y": "y is read only in yafs, as in FyafsF for the gryphon",
    "(": "a leap is written (x,y), with x and y from 0 to 7 and no spaces",
}


class MovementError(ValueError):
    """A movement is not valid notation. `position` counts characters from 1."""

    def __init__(self, position: int, cause: str) -> None:
        super().__init__(position, cause)
        self.position = position
        self.cause = cause

    def __str__(self) -> str:
        return f"at position {self.position}, {self.cause}"


def parse_terms(text: str) -> tuple[Term, ...]:
    """Returns the terms of a movement, or raises `MovementError` at the first fault."""
    if not text:
        raise MovementError(1, "a movement needs at least one atom, such as N or R")
    if len(text) > LONGEST_MOVEMENT:
        raise _error(LONGEST_MOVEMENT, f"a movement has at most {LONGEST_MOVEMENT} characters")
    terms = []
    index = 0
    while index < len(text):
        term, index = _read_term(text, index)
        terms.append(term)
    return tuple(terms)


def _read_term(text: str, index: int) -> tuple[Term, int]:
    prefixes, index = _read_prefixes(text, index)
    atom, leaps = _read_atom(text, index)
    index += len(atom)
    written_range, index = _read_range(text, index, atom)
    repeats = written_range or (ANY_DISTANCE if _rides(atom, written_range) else 1)

    gait = Gait.PLAIN
    for prefix, at in prefixes.items():
        if prefix not in GAITS:
            continue
        if gait is not Gait.PLAIN:
            raise _error(at, f"a term takes only one of {join(GAITS)}")
        if fault := _gait_fault(prefix, atom, leaps, written_range):
            raise _error(at, fault)
        gait = GAITS[prefix]
        if prefix in ("yafs", "z", "q") and not written_range:
            repeats = LONGEST_ZIGZAG if gait is Gait.CROOKED else ANY_DISTANCE

    steps = _steps(atom, leaps, gait, prefixes)
    if "afs" in prefixes and leaps == ATOMS["W"]:  # The mao is the lame knight.
        steps, gait = directions.all_steps(2, 1), Gait.LAME
    moves = "m" in prefixes or "c" not in prefixes
    captures = "c" in prefixes or "m" not in prefixes
    return Term(steps, repeats, gait, moves, captures), index


def _rides(atom: str, written_range: int | None) -> bool:
    return atom in _SLIDERS if written_range is None else written_range != 1


def _gait_fault(prefix: str, atom: str, leaps: tuple[Step, ...], written_range: int | None) -> str:
    """Returns why a prefix cannot go with this atom and range, or "" if it can."""
    gait, rides = GAITS[prefix], _rides(atom, written_range)
    long, short = leaps[0]
    if gait is Gait.LAME and (leaps not in MAY_BE_LAME or rides):
        return "n (lame) applies only to a single leap of N, A, D or Z"
    if gait.hops and (atom not in _SLIDERS or written_range is not None):
        return f"{prefix} (hopping) applies only to R, B or Q with no range"
    if gait is Gait.BENT and (leaps not in _ONE_STEP or rides or written_range):
        return f"{prefix} (a turn) applies only to a single W or F, as in afsF or FyafsF"
    if gait is Gait.CROOKED and (leaps not in _ONE_STEP or not (rides or written_range)):
        return "z (crooked) applies only to a slide of R or B: write zR, zB or zRzB"
    if gait is Gait.CIRCULAR and atom != "K" and short in (0, long):
        return "q (circular) applies only to K or an oblique atom, such as N"
    return ""


def _read_prefixes(text: str, index: int) -> tuple[dict[str, int], int]:
    """Returns each prefix with its index, a direction word counting as one prefix."""
    prefixes: dict[str, int] = {}
    while match := _PREFIX.match(text, index):
        prefix = match.group()
        if _is_direction(prefix) and any(map(_is_direction, prefixes)):
            raise _error(index, "the letters of a direction must be kept together")
        if prefix in prefixes:
            raise _error(index, f"the prefix {prefix} is given twice")
        prefixes[prefix] = index
        index = match.end()
    return prefixes, index


def _read_atom(text: str, index: int) -> tuple[str, tuple[Step, ...]]:
    """Returns the atom as written, and its leaps with the longer leg first."""
    if index == len(text):
        raise _error(index - 1, "a prefix must be followed by an atom, such as N or R")
    letter = text[index]
    if letter in ATOMS:
        return letter, ATOMS[letter]
    if match := _LEAP.match(text, index):
        short, long = sorted(map(int, match.groups()))
        if long == 0:
            raise _error(index, "(0,0) has no moves")
        return match.group(), ((long, short),)
    if letter in _FOREIGN:
        raise _error(index, _FOREIGN[letter])
    if letter in digits:
        raise _error(index, "a range must follow an atom, and a term has only one")
    raise _error(index, f"{quote(letter)} is not an atom or a prefix")


def _read_range(text: str, index: int, atom: str) -> tuple[int | None, int]:
    """Returns the range as written: None if there is none, and 0 for any distance."""
    if text.startswith(atom, index):
        return 0, index + len(atom)
    if index == len(text) or text[index] not in digits:
        return None, index
    if int(text[index]) > ANY_DISTANCE:
        raise _error(index, "a range is from 1 to 7, or 0 for any distance")
    return int(text[index]), index + 1


def _steps(
    atom: str, leaps: tuple[Step, ...], gait: Gait, prefixes: dict[str, int]
) -> frozenset[Step]:
    word = next(filter(_is_direction, prefixes), "")
    if word and gait.bends:
        raise _error(prefixes[word], "a line that bends takes m or c, but no direction")
    try:
        return directions.directed_steps(leaps, word)
    except ValueError as error:
        raise _error(prefixes[word], f"{word} is not a direction of {atom}: {error}") from None


def _is_direction(prefix: str) -> bool:
    return prefix[0] in directions.LETTERS


def _error(index: int, cause: str) -> MovementError:
    return MovementError(index + 1, cause)
