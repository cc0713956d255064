"""Why a tradition that is well formed still makes no duel.

A duel that is under way is never asked this, so a stricter test here cannot break one.
"""

from collections.abc import Iterator

import chess

from dueling.rules.action import DONE, Summon
from dueling.rules.duel import Duel
from dueling.rules.duelist import Duelist
from dueling.rules.fields import FieldError
from dueling.rules.formula import Formula
from dueling.rules.movement import Movement
from dueling.rules.piece import PAWN
from dueling.rules.setup import Setup
from dueling.rules.tradition import MOST_SUMMONS, Tradition, ranks_mask
from dueling.rules.words import side_name

# Free, and unable to attack, so that whatever goes wrong is the tradition's doing.
_PROBE = Duelist(0, {"ANY": Formula("ANY", Movement.parse("mK"), 0, MOST_SUMMONS)})

_Faults = Iterator[tuple[str, str]]


def check_playable(tradition: Tradition) -> None:
    """Raises `FieldError`, naming the field to change."""
    for faults in (_material_faults, _zone_faults, _opening_faults):
        for field, cause in faults(tradition):
            raise FieldError(field, cause)


def _material_faults(tradition: Tradition) -> _Faults:
    if tradition.cap:
        return
    pawns = sum(piece.kind == PAWN for piece in tradition.start.values())
    if not pawns:
        yield "start", "with no pawns and no summons, the duel is drawn before it begins"
    if tradition.promotion == "cast":
        yield "promotion", "pawns may become only what has been cast, but nothing can be cast"
    if pawns == 1 and (tradition.promotion, tradition.stalemate) == ("none", "draw"):
        yield "start", "nobody can win, since one pawn that is never promoted cannot give mate"


def _zone_faults(tradition: Tradition) -> _Faults:
    # In play a full rank empties as its pieces move. In a muster nothing does.
    if not tradition.cap or tradition.summoning != "muster":
        return
    occupied = int(chess.SquareSet(tradition.start))
    for color in chess.COLORS:
        if not ranks_mask({*tradition.summon_ranks, *tradition.overflow_ranks}, color) & ~occupied:
            cause = "can never place a summon, since the ranks for them are full during the muster"
            yield "summon_ranks", f"{side_name(color)} {cause}"


def _opening_faults(tradition: Tradition) -> _Faults:
    duel = Duel(Setup(tradition, _PROBE, _PROBE))
    # A summon is no way out: the terms may allow none, and a duelist may have no pool.
    for color in chess.COLORS:
        own = (square for square, piece in tradition.start.items() if piece.color == color)
        if not any(map(duel.moves_from, own)):
            yield "start", f"{side_name(color)} starts with no piece that can move"
    if tradition.summoning == "muster":
        if tradition.cap:
            # Black has the muster in which to answer any threat.
            return
        duel.push(DONE)
        duel.push(DONE)
    goes_on = False
    for action in sorted(duel.legal_actions(), key=str):
        duel.push(action)
        if duel.winner == chess.WHITE:
            how = "a summon" if isinstance(action, Summon) else str(action)[:4]
            yield "start", f"White wins at once with {how}, before Black has moved"
        goes_on = goes_on or not duel.is_over
        duel.pop()
    if not goes_on:
        yield "start", "whatever White plays first ends the duel, before Black has moved"
