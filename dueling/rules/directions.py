"""Which of an atom's four or eight steps its direction words keep."""

from collections.abc import Mapping

from dueling.rules.term import Step
from dueling.rules.words import join

LETTERS = "fblrvsh"

_STRAIGHT = {
    "f": {(0, 1)},
    "b": {(0, -1)},
    "l": {(-1, 0)},
    "r": {(1, 0)},
    "v": {(0, 1), (0, -1)},
    "s": {(-1, 0), (1, 0)},
}


def _with_mirrors(words: dict[str, set[Step]]) -> dict[str, set[Step]]:
    for swap, (flip_x, flip_y) in (("lr", (-1, 1)), ("fb", (1, -1))):
        mirror = str.maketrans(swap, swap[::-1])
        words = words | {
            word.translate(mirror): {(x * flip_x, y * flip_y) for x, y in steps}
            for word, steps in words.items()
        }
    return words


_DIAGONAL = _with_mirrors(
    {"f": {(-1, 1), (1, 1)}, "l": {(-1, 1), (-1, -1)}, "fl": {(-1, 1)}, "lf": {(-1, 1)}}
)

# Written for the knight: 2 stands for the longer leg and 1 for the shorter.
_OBLIQUE = _with_mirrors(
    {
        "f": {(-1, 2), (1, 2)},
        "ff": {(-1, 2), (1, 2)},
        "fs": {(-2, 1), (2, 1)},
        "fh": {(-1, 2), (1, 2), (-2, 1), (2, 1)},
        "lh": {(-1, 2), (-1, -2), (-2, 1), (-2, -1)},
        "v": {(-1, 2), (1, 2), (-1, -2), (1, -2)},
        "s": {(-2, 1), (2, 1), (-2, -1), (2, -1)},
        "l": {(-2, 1), (-2, -1)},
        "lf": {(-1, 2)},
        "fl": {(-2, 1)},
    }
) | {
    # The pinwheels.
    "hl": {(-1, 2), (2, 1), (1, -2), (-2, -1)},
    "hr": {(1, 2), (2, -1), (-1, -2), (-2, 1)},
}

_ROYAL = {word: _STRAIGHT[word] | _DIAGONAL[word] for word in "fb"} | {
    word: _STRAIGHT[word] for word in "lrs"
}


def all_steps(long: int, short: int) -> frozenset[Step]:
    """Returns a leap in every direction."""
    return frozenset(
        step for x in (long, -long) for y in (short, -short) for step in ((x, y), (y, x))
    )


KING_STEPS = all_steps(1, 0) | all_steps(1, 1)


def vocabulary(leaps: tuple[Step, ...]) -> Mapping[str, set[Step]]:
    """Returns the direction words of an atom, with the steps of the smallest atom of its kind."""
    if len(leaps) > 1:
        return _ROYAL
    long, short = leaps[0]
    return _STRAIGHT if short == 0 else _DIAGONAL if short == long else _OBLIQUE


def directed_steps(leaps: tuple[Step, ...], letters: str) -> frozenset[Step]:
    """Returns the steps of an atom that a run of direction words keeps, or all if it is empty.

    Raises `ValueError`, with the words that would do, if it has no meaning for this atom.
    """
    if not letters:
        return frozenset(step for leap in leaps for step in all_steps(*leap))
    known, words = vocabulary(leaps), []
    while letters:
        word = letters[:2] if letters[:2] in known else letters[0]
        # Doubling a letter is customary on an oblique atom: llN is lN.
        if word not in known or (word in words and known is not _OBLIQUE):
            once = "" if known is _OBLIQUE else ", each at most once"
            raise ValueError(f"it takes {join(sorted(known))}{once}")
        words.append(word)
        letters = letters[len(word) :]
    if known is _ROYAL and not {"f", "b"} & set(words):
        side = "".join(words)
        raise ValueError(
            f"dialects disagree about it without f or b, so write {side}W for a step "
            f"or {side}R for a slide"
        )
    long, short = leaps[0]
    size = {0: 0, 1: short, 2: long} if known is _OBLIQUE else {0: 0, 1: long}
    return frozenset(
        (size[abs(x)] * (1 if x > 0 else -1), size[abs(y)] * (1 if y > 0 else -1))
        for word in words
        for x, y in known[word]
    )
