"""Which of an atom's four or eight steps a direction word keeps."""

from dueling.rules.term import Step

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
)


def all_steps(long: int, short: int) -> frozenset[Step]:
    """Returns a leap in every direction."""
    return frozenset(
        step for x in (long, -long) for y in (short, -short) for step in ((x, y), (y, x))
    )


def directed_steps(long: int, short: int, word: str) -> frozenset[Step]:
    """Returns the steps of a leap that `word` keeps.

    Raises `ValueError`, with the words that would do, if it has no meaning for this leap.
    """
    if short == 0:
        if not set(word) <= set(_STRAIGHT) or len(set(word)) < len(word):
            raise ValueError("a straight atom takes f, b, l, r, v and s, each at most once")
        return frozenset((x * long, y * long) for letter in word for x, y in _STRAIGHT[letter])
    if short == long:
        if word not in _DIAGONAL:
            raise ValueError(f"a diagonal atom takes one of {', '.join(sorted(_DIAGONAL))}")
        return frozenset((x * long, y * long) for x, y in _DIAGONAL[word])
    if word not in _OBLIQUE:
        raise ValueError(f"an oblique atom takes one of {', '.join(sorted(_OBLIQUE))}")
    legs = {2: long, 1: short, -1: -short, -2: -long}
    return frozenset((legs[x], legs[y]) for x, y in _OBLIQUE[word])
