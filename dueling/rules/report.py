"""A verdict as lines of text: a board and plain words."""

import textwrap

import chess

from dueling.rules.piece import Piece
from dueling.rules.position import Position
from dueling.rules.status import CAUSES, Status
from dueling.rules.verdict import Verdict
from dueling.rules.words import count, side_name

_WIDTH = 79


def report(verdict: Verdict) -> list[str]:
    lines = [*_draw(verdict.position), "", *_wrap(_legend(verdict))]
    if verdict.refusal and verdict.refused_index is not None:
        lines += _wrap(
            f"Action {verdict.refused_index + 1} is refused ({verdict.refusal.code}). "
            f"{verdict.refusal.message}. The board is shown as it stood before."
        )
    lines.append(_standing(verdict))
    if verdict.legal:
        lines += _wrap(f"{count(len(verdict.legal), 'legal action')}: {' '.join(verdict.legal)}")
    return lines


def _draw(position: Position) -> list[str]:
    rows = [
        (name, [_symbol(position.pieces.get(chess.square(file, rank))) for file in range(8)])
        for rank, name in reversed(list(enumerate(chess.RANK_NAMES)))
    ]
    return [
        f"{name}  {' '.join(f'{cell:^4}' for cell in cells)}".rstrip()
        for name, cells in [*rows, (" ", list(chess.FILE_NAMES))]
    ]


def _symbol(piece: Piece | None) -> str:
    if piece is None:
        return "."
    symbol = piece.kind if piece.is_summon else piece.kind[0]
    return symbol.upper() if piece.color == chess.WHITE else symbol.lower()


def _legend(verdict: Verdict) -> str:
    meanings = ["W wizard", "P pawn"]
    for color, code in sorted(set(verdict.position.pieces.values()), key=lambda piece: piece[::-1]):
        formula = verdict.setup.duelist(color).grimoire.get(code)
        if formula and formula.name:
            meanings.append(f"{code} {formula.name}")
    return f"White is in capitals: {', '.join(dict.fromkeys(meanings))}."


def _standing(verdict: Verdict) -> str:
    side = side_name(verdict.position.to_act)
    if verdict.status == Status.MUSTER:
        return f"{side} to summon or say done."
    if verdict.status == Status.PLAYING:
        return f"{side} to move, in check." if verdict.check else f"{side} to move."
    outcome = "Drawn" if verdict.winner is None else f"{side_name(verdict.winner)} wins"
    return f"{outcome} by {CAUSES[verdict.status]}."


def _wrap(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, subsequent_indent="  ", break_on_hyphens=False)
