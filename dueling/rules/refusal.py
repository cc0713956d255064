from collections.abc import Iterable

import chess


class Refusal(Exception):
    """Why an action or a position is not allowed.

    `code` is stable, `message` is a sentence for a player with no full stop, and `squares`
    are those to light, the piece that acts first. No formula is named but the one that was
    tried and those on the board.
    """

    def __init__(self, code: str, message: str, squares: Iterable[chess.Square] = ()) -> None:
        self.code = code
        self.message = message
        self.squares = tuple(dict.fromkeys(squares))
        super().__init__(code, message, self.squares)

    def __str__(self) -> str:
        return self.message


class NotInGrimoire(Refusal):
    """A summon or a promotion that names a formula which the side does not have."""
