"""What a solver must be told of a puzzle besides its board."""

from typing import Any

from dueling.puzzles.finding.problem import Problem
from dueling.puzzles.models import Puzzle
from dueling.puzzles.queries import SeenPuzzle
from dueling.study.pictures import picture
from dueling.table.sides import SIDES
from dueling.traditions.descriptions import describe_pawns

_PROMOTIONS = {
    "grimoire": "On the far rank a pawn becomes any of the pieces listed here.",
    "cast": "On the far rank a pawn becomes one of its side's summons.",
    "none": "A pawn on the far rank stays a pawn.",
}


def describe_terms(problem: Problem) -> list[str]:
    """The rules that differ from one puzzle to another."""
    tradition = problem.tradition
    double_steps, _ = describe_pawns(tradition)
    terms = [double_steps, _PROMOTIONS[tradition.promotion]]
    if problem.budgets is None:
        return [*terms, "Neither side can summon."]
    for side, budget in zip(SIDES, problem.budgets, strict=True):
        where = _ranks(list(tradition.summon_ranks), side)
        if tradition.overflow_ranks:
            where += f", or failing that {_ranks(list(tradition.overflow_ranks), side)}"
        terms.append(f"{side.capitalize()} has {budget} left to summon with, on {where}.")
    return [
        *terms,
        "A summon of one of them takes the place of a move. Those on the board count toward "
        f"each one's limit, and toward a side's {tradition.cap} in all.",
    ]


def describe_goal(puzzle: Puzzle) -> str:
    if puzzle.mate_in == 1:
        action = "move or summon" if puzzle.posed.budgets else "move"
        return f"Find the one {action} that gives checkmate."
    return f"Give checkmate in {puzzle.mate_in} moves, against any defence."


def as_shown(seen: SeenPuzzle) -> dict[str, Any]:
    """What a template needs to pose a puzzle. It must not draw on the `puzzle`'s solution."""
    puzzle = seen.puzzle
    position, flipped = puzzle.problem["position"], puzzle.side == "black"
    return {
        "puzzle": puzzle,
        "goal": describe_goal(puzzle),
        "cards": list(seen.cards.values()),
        "terms": describe_terms(puzzle.posed),
        "picture": picture(position, seen.cards, label=str(puzzle), flipped=flipped),
    }


def _ranks(ranks: list[int], side: str) -> str:
    """Name ranks that are counted from a side's seat as the board numbers them."""
    numbers = sorted(rank if side == "white" else 9 - rank for rank in ranks)
    return f"rank {' or '.join(map(str, numbers))}"
