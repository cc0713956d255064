"""What a side can do on its turn. `str(action)` is the canonical notation."""

from dataclasses import dataclass
from typing import Final, TypeAlias

import chess


@dataclass(frozen=True, slots=True)
class Move:
    """A piece moves or captures. `promotion` is the code of the formula that a pawn becomes."""

    from_square: chess.Square
    to_square: chess.Square
    promotion: str | None = None

    def __str__(self) -> str:
        squares = chess.square_name(self.from_square) + chess.square_name(self.to_square)
        return squares if self.promotion is None else f"{squares}={self.promotion}"


@dataclass(frozen=True, slots=True)
class Summon:
    """A formula is cast onto a square."""

    code: str
    square: chess.Square

    def __str__(self) -> str:
        return f"{self.code}@{chess.square_name(self.square)}"


@dataclass(frozen=True, slots=True)
class Done:
    """A side ends its muster."""

    def __str__(self) -> str:
        return "done"


DONE: Final = Done()

Action: TypeAlias = Move | Summon | Done
