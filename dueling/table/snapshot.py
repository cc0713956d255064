from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

import chess

from dueling import rules
from dueling.rules.status import IN_PROGRESS
from dueling.table.descriptions import describe_situation


def square_names(squares: Iterable[chess.Square]) -> list[str]:
    return [chess.square_name(square) for square in squares]


@dataclass(frozen=True)
class Snapshot:
    """An action's effects, as the log stores them.

    It is all that a page needs, so an old duel reads the same after a rule is corrected.
    """

    text: str
    position: dict[str, Any]
    status: str
    winner: str | None
    pool_left: dict[str, int]
    last_squares: list[str]
    # The wizard in check, then its attackers.
    check_squares: list[str]

    @classmethod
    def of(cls, game: rules.Duel, text: str, action: rules.Action | None = None) -> "Snapshot":
        wizard = rules.Piece(game.to_act, "wizard")
        throne = [square for square, piece in game.position.pieces.items() if piece == wizard]
        return cls(
            text=text,
            position=game.position.to_json(),
            status=game.status,
            winner=None if game.winner is None else chess.COLOR_NAMES[game.winner],
            pool_left={chess.COLOR_NAMES[color]: game.pool_left(color) for color in chess.COLORS},
            last_squares=square_names(_squares_of(action)),
            check_squares=square_names([*throne, *game.checkers()] if game.is_check() else []),
        )

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))

    @classmethod
    def from_json(cls, effects: Mapping[str, Any]) -> "Snapshot":
        return cls(**{field.name: effects[field.name] for field in fields(cls)})

    @property
    def is_over(self) -> bool:
        return self.status not in IN_PROGRESS

    @property
    def situation(self) -> str:
        to_act, check = self.position["to_act"], bool(self.check_squares)
        return describe_situation(self.status, to_act, self.winner, check=check)


def _squares_of(action: rules.Action | None) -> list[chess.Square]:
    if isinstance(action, rules.Move):
        return [action.from_square, action.to_square]
    return [action.square] if isinstance(action, rules.Summon) else []
