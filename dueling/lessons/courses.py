"""A course: one piece, others that stand still, and stars to land on."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import chess

from dueling import rules
from dueling.rules.movement import UNMOVED_PAWN_MOVEMENT
from dueling.rules.piece import PAWN
from dueling.rules.reach import reach_table

# Where the piece is, the black pieces that are left, and the stars that are.
_Stage = tuple[chess.Square, chess.Bitboard, chess.Bitboard]


@dataclass(frozen=True)
class Course:
    movement: rules.Movement
    start: chess.Square
    stars: frozenset[chess.Square]
    # The colour of each pawn that stands still.
    pawns: Mapping[chess.Square, chess.Color]
    # How many of the stars may be left, since they cannot be reached.
    spare: int = 0

    @property
    def is_done(self) -> bool:
        return len(self.stars) <= self.spare

    def position(self, kind: str) -> rules.Position:
        pawns = {square: rules.Piece(color, PAWN) for square, color in self.pawns.items()}
        return rules.Position(pawns | {self.start: rules.Piece(chess.WHITE, kind)})

    def after(self, square: chess.Square) -> "Course":
        """What is left of the course once the piece has moved there."""
        pawns = {at: color for at, color in self.pawns.items() if at != square}
        return Course(self.movement, square, self.stars - {square}, pawns, self.spare)

    def targets(self) -> list[chess.Square]:
        """Where the piece can go in one move."""
        return list(self._targets(self.start, self._mask(chess.WHITE), self._mask(chess.BLACK)))

    def solve(self) -> list[chess.Square] | None:
        """The landing squares of a shortest way to finish, or None if there is none."""
        own = self._mask(chess.WHITE)
        first: _Stage = self.start, self._mask(chess.BLACK), int(chess.SquareSet(self.stars))
        ways: dict[_Stage, list[chess.Square]] = {first: []}
        queue = deque([first])
        while queue:
            square, enemies, stars = stage = queue.popleft()
            if stars.bit_count() <= self.spare:
                return ways[stage]
            targets = self._targets(square, own, enemies)
            for target in sorted(targets, key=lambda each: each not in self.stars):
                elsewhere = ~chess.BB_SQUARES[target]
                following = target, enemies & elsewhere, stars & elsewhere
                if following not in ways:
                    ways[following] = [*ways[stage], target]
                    queue.append(following)
        return None

    def _mask(self, color: chess.Color) -> chess.Bitboard:
        return int(chess.SquareSet(at for at, owner in self.pawns.items() if owner == color))

    def _targets(
        self, square: chess.Square, own: chess.Bitboard, enemies: chess.Bitboard
    ) -> Iterator[chess.Square]:
        is_unmoved_pawn = self.movement is rules.PAWN_MOVEMENT and chess.square_rank(square) == 0
        movement = UNMOVED_PAWN_MOVEMENT if is_unmoved_pawn else self.movement
        reach = reach_table(movement, chess.WHITE)[square]
        return chess.scan_forward(reach.targets(own | enemies, enemies))
