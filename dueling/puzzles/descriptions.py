"""What a solver must be told of a puzzle besides its board."""

from typing import Any

from dueling.puzzles.finding.problem import Problem
from dueling.puzzles.queries import SeenPuzzle
from dueling.study.pictures import picture
from dueling.table.sides import SIDES

_PROMOTIONS = {
    "grimoire": "On the far rank a pawn becomes any of the pieces on these cards.",
    "cast": "On the far rank a pawn becomes one of its side's summons.",
    "none": "A pawn on the far rank stays a pawn.",
}


def describe_terms(problem: Problem) -> list[str]:
    """The rules that differ from one puzzle to another."""
    tradition, terms = problem.tradition, []
    for side, color in SIDES.items():
        if ranks := tradition.double_step_ranks(color):
            terms.append(f"{side.capitalize()}'s pawns may step two from {_ranks(ranks, side)}.")
    terms.append(_PROMOTIONS[tradition.promotion])
    if problem.budgets is None:
        return [*terms, "Neither side can summon."]
    for side, budget in zip(SIDES, problem.budgets, strict=True):
        where = _ranks(list(tradition.summon_ranks), side)
        if tradition.overflow_ranks:
            where += f", or failing that {_ranks(list(tradition.overflow_ranks), side)}"
        terms.append(f"{side.capitalize()} has {budget} left to summon with, on {where}.")
    return [
        *terms,
        "A summon from these cards takes the place of a move. Those on the board count toward "
        f"each card's limit, and toward a side's {tradition.cap} in all.",
    ]


def as_shown(seen: SeenPuzzle) -> dict[str, Any]:
    """What a template needs to pose a puzzle. It must not draw on the `puzzle`'s solution."""
    puzzle = seen.puzzle
    position, flipped = puzzle.problem["position"], puzzle.side == "black"
    return {
        "puzzle": puzzle,
        "cards": list(seen.cards.values()),
        "terms": describe_terms(puzzle.posed),
        "picture": picture(position, seen.cards, label=str(puzzle), flipped=flipped),
    }


def _ranks(ranks: list[int], side: str) -> str:
    """Name ranks that are counted from a side's seat as the board numbers them."""
    numbers = sorted(rank if side == "white" else 9 - rank for rank in ranks)
    return f"rank {' or '.join(map(str, numbers))}"
