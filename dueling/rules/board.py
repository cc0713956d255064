from collections.abc import Mapping

import chess

from dueling.rules.piece import PAWN, WIZARD, Piece
from dueling.rules.ray import is_open
from dueling.rules.reach import CAPTURES, Reach, ReachTable, reach_table
from dueling.rules.setup import Setup

Threat = tuple[chess.Bitboard, chess.Bitboard, chess.Bitboard]
"""An attacker and its path to a square (between, screen), whether or not the path is open."""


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

    __slots__ = ("base", "occupied", "occupied_co", "pieces", "tables")

    def __init__(self, setup: Setup, pieces: Mapping[chess.Square, Piece]) -> None:
        self.base = chess.BaseBoard.empty()
        self.pieces: dict[chess.Square, Piece] = {}
        self.occupied = chess.BB_EMPTY
        self.occupied_co = [chess.BB_EMPTY, chess.BB_EMPTY]
        self.tables = _ReachTables(setup)
        for square, piece in pieces.items():
            self.put(square, piece)

    def put(self, square: chess.Square, piece: Piece) -> None:
        """Puts a piece on a square, which must be empty."""
        self.pieces[square] = piece
        self._toggle(chess.BB_SQUARES[square], piece)

    def lift(self, square: chess.Square) -> Piece:
        """Takes the piece off a square, which must hold one."""
        piece = self.pieces.pop(square)
        self._toggle(chess.BB_SQUARES[square], piece)
        return piece

    def _toggle(self, mask: chess.Bitboard, piece: Piece) -> None:
        color, kind = piece
        self.occupied ^= mask
        self.occupied_co[color] ^= mask
        base = self.base
        if kind == PAWN:
            base.pawns ^= mask
        elif kind == WIZARD:
            base.kings ^= mask
        else:
            return
        base.occupied ^= mask
        base.occupied_co[color] ^= mask

    def wizard(self, color: chess.Color) -> chess.Square:
        return chess.msb(self.base.kings & self.occupied_co[color])

    def summons(self, color: chess.Color) -> chess.Bitboard:
        return self.occupied_co[color] & ~self.base.occupied

    def reach(self, square: chess.Square) -> Reach:
        """Returns the reach of the summon on a square."""
        return self.tables[self.pieces[square]][square]

    def threats(self, color: chess.Color) -> list[Threat]:
        """Returns the lines on which that side's wizard is attacked, or could be after a move.

        No other piece's action can matter to its safety unless it touches one of these.
        """
        wizard = self.wizard(color)
        mask = chess.BB_SQUARES[wizard]
        near = chess.BB_PAWN_ATTACKS[color][wizard] & self.base.pawns
        near |= chess.BB_KING_ATTACKS[wizard] & self.base.kings
        threats = [
            (chess.BB_SQUARES[square], chess.BB_EMPTY, chess.BB_EMPTY)
            for square in chess.scan_reversed(near & self.occupied_co[not color])
        ]
        tables, pieces = self.tables, self.pieces
        for square in chess.scan_reversed(self.summons(not color)):
            reach = tables[pieces[square]][square]
            if reach.capture_span & mask:
                for (between, screen), use in reach.paths_to(wizard):
                    if use & CAPTURES:
                        threats.append((chess.BB_SQUARES[square], between, screen))
        return threats

    def checkers(self, color: chess.Color) -> chess.Bitboard:
        """Returns the pieces that attack that side's wizard."""
        return attackers(self.threats(color), self.occupied)

    def safe_steps(self, color: chess.Color) -> chess.Bitboard:
        """Returns the squares to which that side's wizard may move."""
        wizard = self.wizard(color)
        steps = chess.BB_KING_ATTACKS[wizard] & ~self.occupied_co[color]
        pawns = self.base.pawns & self.occupied_co[not color]
        ranks_ahead = pawns >> 8 if color == chess.WHITE else pawns << 8
        steps &= ~(chess.shift_left(ranks_ahead) | chess.shift_right(ranks_ahead))
        steps &= ~chess.BB_KING_ATTACKS[self.wizard(not color)]
        # Once it has left, the wizard neither blocks a rider nor screens a hopper.
        occupied = self.occupied ^ chess.BB_SQUARES[wizard]
        tables, pieces = self.tables, self.pieces
        for square in chess.scan_reversed(self.summons(not color)):
            reach = tables[pieces[square]][square]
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
