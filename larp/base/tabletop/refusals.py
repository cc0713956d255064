"""The dice that the site hands a game's rules, and how it passes on their refusals."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import SystemRandom

from larp.base.refusals import Conflict, Invalid, Refusal
from larp.base.tabletop.dice import Dice
from larp.base.tabletop.illegal import Illegal

# Typed for one action.
MOST_FACES = 500
_BAD_REQUESTS = ("invalid", "unknown_move", "too_many_dice")


def dice_for(faces: Sequence[int] = (), *, typed: bool) -> Dice:
    if typed:
        return Dice(faces)
    if faces:
        raise Invalid.field("faces", "The server rolls these dice, so give no faces.")
    return Dice(generator=SystemRandom())


def refusal_of(illegal: Illegal) -> Refusal:
    kind = Refusal if illegal.code in _BAD_REQUESTS else Conflict
    fields = {illegal.field: [illegal.message]} if illegal.field else None
    return kind(illegal.code, illegal.message, fields=fields)


@contextmanager
def refusing() -> Iterator[None]:
    """Also a decorator: `@refusing()`."""
    try:
        yield
    except Illegal as illegal:
        raise refusal_of(illegal) from illegal
