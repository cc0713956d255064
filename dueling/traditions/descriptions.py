from collections import Counter
from collections.abc import Sequence

import chess

from dueling import rules
from dueling.rules.piece import PAWN, WIZARD
from dueling.rules.words import count, join, side_name

ORDINALS = ("back", "second", "third", "fourth", "fifth", "sixth", "seventh", "far")
_PROMOTIONS = {
    "grimoire": "On the far rank a pawn becomes any unbanned formula in its owner's grimoire.",
    "cast": "On the far rank a pawn becomes a formula that its owner has cast in this duel. "
    "Until they have cast one, it cannot go there.",
    "none": "Pawns are never promoted.",
}
_STALEMATES = {
    "draw": "Stalemate is a draw.",
    "loss": "A side that is stalemated loses.",
    "win": "A side that is stalemated wins.",
}


def describe_tradition(tradition: rules.Tradition) -> list[str]:
    """All of its rules, in plain sentences."""
    lines = [*_armies(tradition), *_summons(tradition)]
    if tradition.salute:
        lines.append(
            "The salute: each side's first move may neither capture nor give check, "
            "unless it has no other."
        )
    if any(piece.kind == PAWN for piece in tradition.start.values()):
        lines += describe_pawns(tradition)
    return [*lines, _STALEMATES[tradition.stalemate]]


def describe_pawns(tradition: rules.Tradition) -> list[str]:
    return [_double_steps(tradition), _PROMOTIONS[tradition.promotion]]


def _double_steps(tradition: rules.Tradition) -> str:
    white, black = map(tradition.double_step_ranks, chess.COLORS)
    if white == black:
        return f"Pawns {_double_step(white)}."
    return f"White's pawns {_double_step(white)}. Black's pawns {_double_step(black)}."


def _double_step(ranks: Sequence[int]) -> str:
    if not ranks:
        return "never step two"
    words = f"may step two from their {_ranks(ranks)} rank"
    return f"{words}, even if they have moved" if len(ranks) > 1 else words


def _armies(tradition: rules.Tradition) -> list[str]:
    counts = Counter(tradition.start.values())
    thrones = {p.color: square for square, p in tradition.start.items() if p.kind == WIZARD}
    armies = []
    for color in chess.COLORS:
        pawns = counts[rules.Piece(color, PAWN)]
        armies.append(
            f"{side_name(color)} starts with a wizard on {chess.square_name(thrones[color])} "
            f"and {count(pawns, 'pawn') if pawns else 'no pawns'}."
        )
    return [" ".join(armies)]


def _summons(tradition: rules.Tradition) -> list[str]:
    if not tradition.cap:
        return ["There are no summons."]
    in_muster = tradition.summoning == "muster"
    when = "in a muster before play" if in_muster else "during play, each in place of a move"
    where = f"A summon goes on an empty square of your {_ranks(tradition.summon_ranks)} rank"
    if overflow := [r for r in tradition.overflow_ranks if r not in tradition.summon_ranks]:
        where += f", or of your {_ranks(overflow)} when it has no legal square there"
    lines = [f"Each side may cast up to {count(tradition.cap, 'summon')}, {when}.", f"{where}."]
    if tradition.base_pool:
        lines.append(f"Both dueling budgets gain {tradition.base_pool}.")
    return lines


def _ranks(ranks: Sequence[int]) -> str:
    return join((ORDINALS[rank - 1] for rank in ranks), "or")
