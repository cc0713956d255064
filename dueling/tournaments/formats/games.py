from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class GameOutcome(StrEnum):
    PENDING = "pending"
    # Its duel was declared void or called off, so it must be paired again or forfeited.
    VOID = "void"
    WHITE = "white"
    BLACK = "black"
    DRAW = "draw"
    # Given by a referee, and not won at the board.
    WHITE_AWARDED = "white_awarded"
    BLACK_AWARDED = "black_awarded"
    DOUBLE_FORFEIT = "double_forfeit"
    BYE = "bye"


@dataclass(frozen=True)
class Game:
    round: int
    # The board, from 1. In a knockout, the tie's place in its round.
    board: int
    white: int
    # None for a bye.
    black: int | None
    outcome: GameOutcome = GameOutcome.PENDING
    # What the caller knows it by.
    key: int = 0

    @classmethod
    def bye(cls, round_number: int, board: int, duelist: int) -> "Game":
        return cls(round_number, board, duelist, None, GameOutcome.BYE)

    @property
    def duelists(self) -> tuple[int, ...]:
        return (self.white,) if self.black is None else (self.white, self.black)

    @property
    def is_decided(self) -> bool:
        return self.outcome not in (GameOutcome.PENDING, GameOutcome.VOID)

    @property
    def was_played(self) -> bool:
        return self.outcome in (GameOutcome.WHITE, GameOutcome.BLACK, GameOutcome.DRAW)

    @property
    def winner(self) -> int | None:
        if self.outcome in (GameOutcome.WHITE, GameOutcome.WHITE_AWARDED, GameOutcome.BYE):
            return self.white
        return (
            self.black if self.outcome in (GameOutcome.BLACK, GameOutcome.BLACK_AWARDED) else None
        )

    def opponent(self, duelist: int) -> int | None:
        return self.black if duelist == self.white else self.white

    def points(self, duelist: int) -> float:
        return 0.5 if self.outcome == GameOutcome.DRAW else float(self.winner == duelist)


def games_by_duelist(field: Iterable[int], games: Iterable[Game]) -> dict[int, list[Game]]:
    found: dict[int, list[Game]] = {duelist: [] for duelist in field}
    for game in sorted(games, key=lambda game: game.round):
        for duelist in game.duelists:
            if duelist in found:
                found[duelist].append(game)
    return found


def points_of(duelist: int, games: Iterable[Game]) -> float:
    return sum((game.points(duelist) for game in games if duelist in game.duelists), 0.0)
