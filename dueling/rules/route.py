"""The geometry of every gait: the squares that a piece goes through, in order."""

from collections.abc import Iterable
from functools import cache
from itertools import cycle, islice, repeat
from math import atan2
from typing import NamedTuple

from dueling.rules.directions import KING_STEPS, all_steps
from dueling.rules.term import ANY_DISTANCE, Gait, Step, Term, shape


class Route(NamedTuple):
    """Offsets from the start, straight or not. The piece cannot stop on the first `passed`."""

    offsets: tuple[Step, ...]
    passed: int

    @property
    def stops(self) -> tuple[Step, ...]:
        return self.offsets[self.passed :]


def routes_of(term: Term) -> list[Route]:
    return [
        route for step in sorted(term.steps) for route in routes_from(step, term.gait, term.repeats)
    ]


@cache
def routes_from(step: Step, gait: Gait, repeats: int) -> tuple[Route, ...]:
    """Returns the routes of one step of a term. A gait that bends has one to each side."""
    right, forward = step
    match gait:
        case Gait.LAME:
            legs = _lame_legs(step)
            return (_route(legs, len(legs) - 1, 1),)
        case Gait.BENT:
            turns = (circle[1] for circle in _circles(step))
            return tuple(_route([step, *[turn] * repeats], 1, repeats) for turn in turns)
        case Gait.CROOKED:
            square_turns = ((-forward, right), (forward, -right))
            return tuple(_route(cycle([step, turn]), 0, repeats) for turn in square_turns)
        case Gait.CIRCULAR:
            return tuple(_route(circle, 0, repeats) for circle in _circles(step))
    return (_route(repeat(step), 0, repeats),)


def _route(legs: Iterable[Step], passed: int, stops: int) -> Route:
    """Adds the legs up, for as long as a board could hold them all."""
    rights, forwards = [0], [0]
    for right, forward in islice(legs, passed + stops):
        rights.append(rights[-1] + right)
        forwards.append(forwards[-1] + forward)
        if max(max(rights) - min(rights), max(forwards) - min(forwards)) > ANY_DISTANCE:
            del rights[-1], forwards[-1]
            break
    return Route(tuple(zip(rights[1:], forwards[1:], strict=True)), passed)


def _lame_legs(step: Step) -> list[Step]:
    """Returns a leap as single steps: the straight ones, then the diagonal ones."""
    long, short = shape(step)
    straight = int(step[0] / long), int(step[1] / long)
    diagonal = (1 if step[0] > 0 else -1), (1 if step[1] > 0 else -1)
    return [straight] * (long - short) + [diagonal] * short


def _circles(step: Step) -> tuple[list[Step], list[Step]]:
    """Returns the eight directions of a step's kind, from it round to the left and the right."""
    steps = KING_STEPS if step in KING_STEPS else all_steps(*step)
    compass = sorted(steps, key=lambda each: atan2(each[1], each[0]))
    at = compass.index(step)
    others = compass[at + 1 :] + compass[:at]
    return [step, *others], [step, *reversed(others)]
