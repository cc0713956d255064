"""What a designer should hear about a movement. Codes are stable, and come in this order."""

from collections.abc import Iterator
from dataclasses import dataclass

import chess

from dueling.appraisal.travel import best_from_second_rank
from dueling.rules import Movement
from dueling.rules.words import count, join

FEW_SQUARES = 8
SMALL_RANGE = 16
CODES = (
    "few_squares",
    "small_range",
    "no_move",
    "colour_bound",
    "cannot_retreat",
    "cannot_capture",
    "needs_screen",
)
MOST_SQUARES_NAMED = 8


@dataclass(frozen=True)
class Caution:
    code: str
    message: str


def is_trapped(reach: dict[chess.Square, int]) -> bool:
    return best_from_second_rank(reach) <= FEW_SQUARES


def warnings_for(movement: Movement, reach: dict[chess.Square, int]) -> Iterator[Caution]:
    steps = list(movement.diagram())
    if is_trapped(reach):
        most = count(best_from_second_rank(reach), "square")
        aside = "" if all(term.moves for term in movement.terms) else ", unless it captures"
        message = f"Summoned on the second rank, it can visit at most {most} all game{aside}."
        yield Caution("few_squares", message)
    elif (best := best_from_second_rank(reach)) <= SMALL_RANGE:
        message = f"Summoned on the second rank, it can visit at most {best} of the 64 squares."
        yield Caution("small_range", message)
    if stuck := [square for square, visits in reach.items() if visits == 1]:
        aside = "" if all(term.moves for term in movement.terms) else ", captures aside"
        yield Caution("no_move", f"It has no move from {_name(stuck)}{aside}.")
    if all((right + forward) % 2 == 0 for right, forward in steps):
        message = "It is bound to one colour, so half the board is always safe from it."
        yield Caution("colour_bound", message)
    if all(forward >= 0 for _, forward in steps):
        yield Caution(
            "cannot_retreat", "It cannot retreat: it never comes back to an earlier rank."
        )
    if not any(term.captures for term in movement.terms):
        yield Caution("cannot_capture", "It cannot capture, so it never gives check.")
    if message := _about_screens(movement):
        yield Caution("needs_screen", message)


def _about_screens(movement: Movement) -> str:
    if not any(term.gait.hops for term in movement.terms):
        return ""
    unaided = [term for term in movement.terms if not term.gait.hops]
    needs = []
    if any(term.moves for term in movement.terms) and not any(term.moves for term in unaided):
        needs.append("move")
    if any(term.captures for term in movement.terms) and not any(term.captures for term in unaided):
        needs.append("capture")
    purpose = f"to {join(needs, 'or')}" if needs else "for some of its moves"
    message = f"It needs a screen, a piece to hop over, {purpose}, so it weakens as pieces go."
    if any(term.gait.hops and term.moves for term in movement.terms):
        message += " Its reach supposes a screen wherever it wants one."
    return message


def _name(squares: list[chess.Square]) -> str:
    if len(squares) == len(chess.SQUARES):
        return "any square"
    names = [chess.square_name(square) for square in squares]
    if len(names) > MOST_SQUARES_NAMED:
        return f"{len(names)} squares, such as {join(names[:3])}"
    return join(names, "or")
