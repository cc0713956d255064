"""What is taken, promoted and forked along a line of actions."""

from collections.abc import Sequence
from dataclasses import dataclass

import chess

from dueling import rules
from dueling.engine.material import PAWN_VALUE, value_of
from dueling.rules.narration import piece_on
from dueling.rules.piece import PAWN, WIZARD
from dueling.rules.state import DuelState


@dataclass(frozen=True)
class Named:
    """A piece, by where it stood at the point from which the line is told."""

    square: chess.Square
    # Such as "the Steed on b2".
    words: str


@dataclass(frozen=True)
class Gain:
    """A capture or a promotion."""

    ply: int
    side: chess.Color
    value: int
    # What was taken or promoted. None if it was summoned or promoted along the line.
    piece: Named | None
    is_promotion: bool = False


class Tally:
    """The gains along a legal line. Pieces are named as they stand after `told_from` actions."""

    def __init__(self, duel: rules.Duel, line: Sequence[rules.Action], told_from: int) -> None:
        self.gains: list[Gain] = []
        # By ply, the pieces that the action attacked, if there were two and one was then taken.
        self.forks: dict[int, list[Named]] = {}
        self._state = state = DuelState(duel.setup, duel.position)
        self._names = self._name_pieces()
        attacked: dict[int, tuple[chess.Square, list[Named]]] = {}
        for ply, action in enumerate(line):
            if isinstance(action, rules.Move):
                taken = self._follow(ply, action)
                square, targets = attacked.get(ply - 2, (None, []))
                if action.from_square == square and taken in targets and len(targets) > 1:
                    self.forks[ply - 2] = targets
            state.push(action)
            if ply + 1 == told_from:
                self._names = self._name_pieces()
            landing = square_reached(action)
            attacked[ply] = landing, self._attacked_from(landing)

    def net(self, side: chess.Color) -> int:
        """The worth of what a side gains, less that of what it gives up."""
        return sum(gain.value if gain.side == side else -gain.value for gain in self.gains)

    @property
    def promoted_at_once(self) -> Named | None:
        """The pawn that the first action promotes, if any."""
        return next((gain.piece for gain in self.gains if gain.is_promotion and not gain.ply), None)

    def forget_promotion(self, pawn: Named) -> bool:
        """Leave that pawn's promotion out of the gains, and return whether there was one."""
        before = self.gains
        self.gains = [gain for gain in before if not (gain.is_promotion and gain.piece == pawn)]
        return self.gains != before

    def _name_pieces(self) -> dict[chess.Square, Named]:
        state = self._state
        return {each: Named(each, f"the {piece_on(state, each)}") for each in state.board.pieces}

    def _follow(self, ply: int, move: rules.Move) -> Named | None:
        """Note what a move gains, and return what it takes."""
        state, taken = self._state, None
        if (victim := state.victim(move)) is not None:
            taken = self._names.pop(victim, None)
            self.gains.append(
                Gain(ply, state.turn, self._value(*state.board.pieces[victim]), taken)
            )
        mover = self._names.pop(move.from_square, None)
        if move.promotion:
            prize = self._value(state.turn, move.promotion) - PAWN_VALUE
            self.gains.append(Gain(ply, state.turn, prize, mover, is_promotion=True))
        elif mover:
            self._names[move.to_square] = mover
        return taken

    def _value(self, color: chess.Color, kind: str) -> int:
        grimoire = self._state.setup.duelist(color).grimoire
        return PAWN_VALUE if kind == PAWN else value_of(grimoire[kind])

    def _attacked_from(self, square: chess.Square) -> list[Named]:
        """The enemy wizard and summons that a piece attacks, and that have not moved since."""
        board = self._state.board
        color, kind = board.pieces[square]
        if kind == PAWN:
            attacks = chess.BB_PAWN_ATTACKS[color][square]
        elif kind == WIZARD:
            attacks = chess.BB_KING_ATTACKS[square]
        else:
            attacks = board.reach(square).attacks(board.occupied)
        targets = chess.scan_forward(attacks & board.occupied_co[not color] & ~board.base.pawns)
        return [name for each in targets if (name := self._names.get(each)) and name.square == each]


def square_reached(action: rules.Action) -> chess.Square:
    """Where a move or a summon puts its piece."""
    if isinstance(action, rules.Move):
        return action.to_square
    assert isinstance(action, rules.Summon)
    return action.square
