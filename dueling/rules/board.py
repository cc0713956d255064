from collections.abc import Mapping

import chess
from chess import BB_KING_ATTACKS, BB_PAWN_ATTACKS, BB_SQUARES

from dueling.rules.piece import PAWN, WIZARD, Piece
from dueling.rules.ray import is_open
from dueling.rules.reach import Reach, ReachTable, Threat, reach_table
from dueling.rules.setup import Setup

_BUT_FILE_A = chess.BB_ALL ^ chess.BB_FILE_A
_BUT_FILE_H = chess.BB_ALL ^ chess.BB_FILE_H


class _ReachTables(dict[Piece, ReachTable]):
    """The attack tables of a duel's summons, fetched when each is first needed."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    def __missing__(self, piece: Piece) -> ReachTable:
        movement = self._setup.duelist(piece.color).grimoire[piece.kind].movement
        table = self[piece] = reach_table(movement, piece.color)
        return table


class Board:
    """Where the pieces stand and what they attack.

    python-chess holds the wizards and pawns. It has no room for more piece types, so summons
    lie in a layer of their own, and `occupied` and `occupied_co` cover both.
    """

    __slots__ = ("base", "occupied", "occupied_co", "pieces", "reaches", "tables")

    def __init__(self, setup: Setup, pieces: Mapping[chess.Square, Piece]) -> None:
        self.base = chess.BaseBoard.empty()
        self.pieces: dict[chess.Square, Piece] = {}
        self.occupied = chess.BB_EMPTY
        self.occupied_co = [chess.BB_EMPTY, chess.BB_EMPTY]
        self.tables = _ReachTables(setup)
        # By colour, the reach of each summon from where it stands.
        self.reaches: list[dict[chess.Square, Reach]] = [{}, {}]
        for square, piece in pieces.items():
            self.put(square, piece)

    def put(self, square: chess.Square, piece: Piece) -> None:
        """Puts a piece on a square, which must be empty."""
        self.pieces[square] = piece
        self._toggle(BB_SQUARES[square], piece, None, square)

    def lift(self, square: chess.Square) -> Piece:
        """Takes the piece off a square, which must hold one."""
        piece = self.pieces.pop(square)
        self._toggle(BB_SQUARES[square], piece, square, None)
        return piece

    def shift(self, origin: chess.Square, target: chess.Square) -> Piece:
        """Moves a piece to an empty square, and returns it."""
        piece = self.pieces[target] = self.pieces.pop(origin)
        self._toggle(BB_SQUARES[origin] | BB_SQUARES[target], piece, origin, target)
        return piece

    def _toggle(
        self,
        mask: chess.Bitboard,
        piece: Piece,
        origin: chess.Square | None,
        target: chess.Square | None,
    ) -> None:
        color, kind = piece
        self.occupied ^= mask
        self.occupied_co[color] ^= mask
        base = self.base
        if kind == PAWN:
            base.pawns ^= mask
        elif kind == WIZARD:
            base.kings ^= mask
        else:
            if origin is not None:
                del self.reaches[color][origin]
            if target is not None:
                self.reaches[color][target] = self.tables[piece][target]
            return
        base.occupied ^= mask
        base.occupied_co[color] ^= mask

    def wizard(self, color: chess.Color) -> chess.Square:
        return (self.base.kings & self.occupied_co[color]).bit_length() - 1

    def summons(self, color: chess.Color) -> chess.Bitboard:
        return self.occupied_co[color] & ~self.base.occupied

    def reach(self, square: chess.Square) -> Reach:
        """Returns the reach of the summon on a square."""
        return self.reaches[self.pieces[square].color][square]

    def threats(self, color: chess.Color) -> list[Threat]:
        """Returns the lines on which that side's wizard is attacked, or could be after a move.

        No other piece's action can matter to its safety unless it touches one of these.
        """
        wizard = self.wizard(color)
        mask = BB_SQUARES[wizard]
        threats: list[Threat] = []
        near = BB_PAWN_ATTACKS[color][wizard] & self.base.pawns
        near |= BB_KING_ATTACKS[wizard] & self.base.kings
        if near := near & self.occupied_co[not color]:
            threats += [
                (BB_SQUARES[square], chess.BB_EMPTY, chess.BB_EMPTY)
                for square in chess.scan_reversed(near)
            ]
        for reach in self.reaches[not color].values():
            if reach.capture_span & mask:
                threats += reach.threats_to(wizard)
        return threats

    def checkers(self, color: chess.Color) -> chess.Bitboard:
        """Returns the pieces that attack that side's wizard."""
        base, occupied = self.base, self.occupied
        mask = base.kings & self.occupied_co[color]
        wizard = mask.bit_length() - 1
        near = BB_PAWN_ATTACKS[color][wizard] & base.pawns | BB_KING_ATTACKS[wizard] & base.kings
        found = near & self.occupied_co[not color]
        for square, reach in self.reaches[not color].items():
            if reach.capture_span & mask and reach.attacks(occupied) & mask:
                found |= BB_SQUARES[square]
        return found

    def safe_steps(self, color: chess.Color) -> chess.Bitboard:
        """Returns the squares to which that side's wizard may move."""
        wizard = self.wizard(color)
        pawns = self.base.pawns & self.occupied_co[not color]
        ahead = pawns >> 8 if color == chess.WHITE else pawns << 8
        barred = (ahead & _BUT_FILE_A) >> 1 | (ahead & _BUT_FILE_H) << 1
        barred |= self.occupied_co[color] | BB_KING_ATTACKS[self.wizard(not color)]
        steps = BB_KING_ATTACKS[wizard] & ~barred
        # Once it has left, the wizard neither blocks a rider nor screens a hopper.
        occupied = self.occupied ^ BB_SQUARES[wizard]
        for reach in self.reaches[not color].values():
            if reach.capture_span & steps:
                steps &= ~reach.attacks(occupied)
        return steps


def attackers(threats: list[Threat], occupied: chess.Bitboard) -> chess.Bitboard:
    """Returns the attackers whose paths would be open with these squares occupied."""
    found = chess.BB_EMPTY
    for attacker, between, screen in threats:
        if is_open(between, screen, occupied):
            found |= attacker
    return found
