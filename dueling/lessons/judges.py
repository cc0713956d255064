"""What is wrong with a legal action in a lesson. Each judge sees the duel after the action."""

import chess

from dueling import rules
from dueling.lessons.exercises import Judge
from dueling.rules.status import Status
from dueling.table.snapshot import square_names
from dueling.table.study_board import WrongAction


def summons(duel: rules.Duel, action: rules.Action) -> WrongAction | None:
    if isinstance(action, rules.Summon):
        return None
    return WrongAction("That would end your muster for good, with budget to spare. Summon a piece.")


def moves(start: str, end: str, advice: str) -> Judge:
    """Wants a move from `start`, and to `end` unless that is empty."""

    def judge(duel: rules.Duel, action: rules.Action) -> WrongAction | None:
        text = str(action)
        if text.startswith(start + end):
            return None
        return WrongAction(f"That move is allowed, but {advice}", [start, end] if end else [start])

    return judge


def checks(duel: rules.Duel, action: rules.Action) -> WrongAction | None:
    if duel.is_check():
        return None
    assert isinstance(action, rules.Move)
    piece = duel.position.pieces[action.to_square]
    formula = duel.setup.white.grimoire.get(piece.kind)
    here, wizard = square_names([action.to_square, _black_wizard(duel)])
    if piece.kind == "wizard":
        return WrongAction("Wizards may never stand side by side, so yours cannot give check.")
    name = formula.label if formula else piece.kind
    message = f"From {here} the {name} does not attack the black wizard on {wizard}."
    return WrongAction(message, [here, wizard])


def mates(duel: rules.Duel, action: rules.Action) -> WrongAction | None:
    if duel.status == Status.CHECKMATE:
        return None
    if duel.status == Status.STALEMATE:
        return WrongAction("Black would have no move, yet not be in check. That is only a draw.")
    if fault := checks(duel, action):
        return fault
    escape = min(duel.legal_actions(), key=str)
    assert isinstance(escape, rules.Move)
    square = chess.square_name(escape.to_square)
    return WrongAction(f"That is check, but the black wizard escapes to {square}.", [square])


def _black_wizard(duel: rules.Duel) -> chess.Square:
    wizard = rules.Piece(chess.BLACK, "wizard")
    return next(square for square, piece in duel.position.pieces.items() if piece == wizard)
