"""Which piece of an ordinary chess set stands for each summon on a wooden board."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from dueling import rules
from dueling.table.shown import may_add_pieces, summons_on_board
from dueling.table.sides import other

if TYPE_CHECKING:
    from dueling.table.board import Board

# What one side of a set has to spare: how each moves, and how many there are.
_SET = {"knight": ("N", 2), "bishop": ("B", 2), "rook": ("R", 2), "queen": ("Q", 1)}
# Against a likeness of 0 to 1. Neither outweighs a piece that moves in just the same way.
_TOO_FEW, _MEANS_ANOTHER = 0.4, 0.3


@dataclass
class StandIn:
    side: str
    code: str
    # None when the set has run out.
    piece: str | None
    # The most that have stood on the board at once.
    copies: int = 0

    @property
    def tokens(self) -> int:
        return max(0, self.copies - (_SET[self.piece][1] if self.piece else 0))

    @property
    def words(self) -> str:
        tokens = "a token" if self.tokens == 1 else f"{self.tokens} tokens"
        if self.piece is None:
            return tokens.capitalize()
        return self.piece.capitalize() + (f", and {tokens}" if self.tokens else "")


def legend(game: "Board") -> list[dict[str, str]]:
    """Rows of `side`, `code` and `stand_in` (words to show), in order of first appearance."""
    return [{"side": s.side, "code": s.code, "stand_in": s.words} for s in stand_ins(game)]


def stand_ins(game: "Board") -> list[StandIn]:
    """Choose a chess piece for each summon that has been shown.

    Each is chosen from what had been seen by then, so none changes or gives anything away.
    """
    given: dict[tuple[str, str], StandIn] = {}
    for action in filter(may_add_pieces, game.log.actions):
        # Sorted, because a database may store an object's keys in any order.
        for (side, code), copies in sorted(Counter(summons_on_board(action)).items()):
            if (side, code) not in given:
                card = game.settings["cards"][code]
                piece = _choose(given, side, code, card["movement"], max(copies, card["limit"]))
                given[side, code] = StandIn(side, code, piece)
            given[side, code].copies = max(given[side, code].copies, copies)
    return list(given.values())


def _choose(
    given: dict[tuple[str, str], StandIn], side: str, code: str, movement: str, copies: int
) -> str | None:
    taken = {(each.side, each.piece) for each in given.values()}
    free = [piece for piece in _SET if (side, piece) not in taken]
    twin = given.get((other(side), code))
    if twin and twin.piece in free:
        return twin.piece

    def merit(piece: str) -> float:
        too_few = _SET[piece][1] < min(copies, 2)
        means_another = (other(side), piece) in taken
        return _likeness(movement, piece) - _TOO_FEW * too_few - _MEANS_ANOTHER * means_another

    return max(free, key=merit, default=None)


@lru_cache(maxsize=2048)
def _likeness(movement: str, piece: str) -> float:
    """How alike two movements are, from 0 to 1: by kinds of line, then by squares."""
    own, its = (rules.Movement.parse(text).outline() for text in (movement, _SET[piece][0]))
    own_lines, its_lines = ({_line(*step) for step in steps} for steps in (own, its))
    lines = len(own_lines & its_lines) / len(own_lines | its_lines)
    return 0.5 * lines + 0.5 * len(own & its) / len(own | its)


def _line(right: int, forward: int) -> str:
    if right == 0 or forward == 0:
        return "straight"
    return "diagonal" if abs(right) == abs(forward) else "oblique"
