"""A line is a duel's actions, in order."""

from collections.abc import Iterable
from itertools import takewhile

# The longest that the site takes from a score sheet, a file or a phone.
MOST_ACTIONS = 1000


def shared_length(first: Iterable[object], second: Iterable[object]) -> int:
    """For how many steps the two agree."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))))
