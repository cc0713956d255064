"""Who has White. Only games that were played count."""

from collections.abc import Iterable
from dataclasses import dataclass

from dueling.tournaments.formats.games import Game

WHITE, BLACK = 1, -1


@dataclass(frozen=True)
class Colours:
    """The colours that one duelist has had, oldest first."""

    had: tuple[int, ...]

    @classmethod
    def of(cls, duelist: int, games: Iterable[Game]) -> "Colours":
        played = (game for game in games if game.was_played and duelist in game.duelists)
        return cls(tuple(WHITE if game.white == duelist else BLACK for game in played))

    @property
    def claim(self) -> int:
        """The claim to White (above 0) or Black (below). From 3 it must be met if it can be."""
        if not self.had:
            return 0
        balance, last = sum(self.had), self.had[-1]
        if abs(balance) > 1:
            return -2 * balance
        if self.had[-2:] == (last, last):
            return -3 * last
        return -2 * balance or -last


def clash(one: int, other: int) -> int:
    """The strength of the claim that goes unmet if two duelists with these claims meet."""
    return min(abs(one), abs(other)) if one * other > 0 else 0


def seated(round_number: int, board: int, higher: int, lower: int, games: Iterable[Game]) -> Game:
    """A game with White to the stronger claim, or else to the higher on every other board."""
    games = list(games)
    first, second = Colours.of(higher, games).claim, Colours.of(lower, games).claim
    lean = first - second or first or (WHITE if board % 2 else BLACK)
    return Game(round_number, board, *((higher, lower) if lean > 0 else (lower, higher)))
