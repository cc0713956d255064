"""A bracket, worked out afresh from its games. Each tie goes ahead as soon as it can."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from dueling.tournaments.formats.colours import seated
from dueling.tournaments.formats.games import Game, GameOutcome

# The game of a tie in which a draw sends Black through.
DECIDER = 3


def depth(size: int) -> int:
    return max(1, (size - 1).bit_length())


def lines(rounds: int) -> list[int]:
    """Seeds from the top of the bracket down, so that the best meet last."""
    seeds = [1]
    for _ in range(rounds):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    return seeds


def spread(size: int, apart: Collection[Collection[int]]) -> list[int]:
    """The seeds in a new order, in which each pair in `apart` would meet as late as it can.

    Each pair in turn gets the exchange that helps most, between seeds as close as possible.
    """
    rounds = depth(size)
    line = {seed: at for at, seed in enumerate(lines(rounds))}
    place = {seed: seed for seed in range(1, size + 1)}

    def after(one: int, other: int) -> dict[int, int]:
        return place | {one: place[other], other: place[one]}

    def cost(exchange: tuple[int, int]) -> tuple[int, int, int]:
        trial, (one, other) = after(*exchange), (place[seed] for seed in exchange)
        meetings = ((line[trial[a]] ^ line[trial[b]]).bit_length() for a, b in apart)
        return sum(4 ** (rounds - each) for each in meetings), abs(one - other), -one

    for pair in sorted(map(sorted, apart)):
        place = after(*min(((one, other) for one in pair for other in place), key=cost))
    return sorted(place, key=place.__getitem__)


@dataclass(frozen=True)
class Tie:
    round: int
    board: int
    # Who has earned each of its two places, as the results stand now.
    earned: tuple[int | None, int | None]
    # Whether both ties before it are decided, so that an empty place will stay empty.
    is_ready: bool
    games: tuple[Game, ...]

    @property
    def rightful(self) -> list[int]:
        return sorted(duelist for duelist in self.earned if duelist)

    @property
    def places(self) -> tuple[int | None, int | None]:
        """Those who were in fact paired, each on the line that leads to them."""
        if not self.games:
            return self.earned
        paired = self.games[0].duelists
        others = (duelist for duelist in paired if duelist not in self.earned)
        upper, lower = (d if d in paired else next(others, None) for d in self.earned)
        return upper, lower

    @property
    def needed(self) -> tuple[Game, ...]:
        """Its games up to the first that was not drawn."""
        for count, game in enumerate(self.games, 1):
            if game.outcome != GameOutcome.DRAW:
                return self.games[:count]
        return self.games

    @property
    def is_decided(self) -> bool:
        if not self.games:
            return self.is_ready and not self.rightful
        last = self.needed[-1]
        return len(self.needed) >= DECIDER if last.outcome == GameOutcome.DRAW else last.is_decided

    @property
    def winner(self) -> int | None:
        if not (self.games and self.is_decided):
            return None
        last = self.needed[-1]
        return last.black if last.outcome == GameOutcome.DRAW else last.winner

    @property
    def is_miscast(self) -> bool:
        """Whether a corrected result says that others should be playing it."""
        return bool(self.games) and (
            not self.is_ready or sorted(self.games[0].duelists) != self.rightful
        )

    def next_game(self, games: Sequence[Game]) -> Game | None:
        if self.is_decided:
            return None
        if not self.games:
            if not self.is_ready:
                return None
            higher, *lower = self.rightful
            if not lower:
                return Game.bye(self.round, self.board, higher)
            return seated(self.round, self.board, higher, lower[0], games)
        last = self.needed[-1]
        if last.outcome != GameOutcome.DRAW or last.black is None:
            return None
        if len(self.games) + 1 == DECIDER:
            return Game(self.round, self.board, max(last.duelists), min(last.duelists))
        return Game(self.round, self.board, last.black, last.white)


def bracket(size: int, games: Sequence[Game]) -> list[list[Tie]]:
    """The ties of each round. The games of a tie must come in the order of their pairing."""
    played: dict[tuple[int, int], list[Game]] = defaultdict(list)
    for game in games:
        # A void game counts only until another follows it.
        earlier = (
            each for each in played[game.round, game.board] if each.outcome != GameOutcome.VOID
        )
        played[game.round, game.board] = [*earlier, game]
    feeding = [(seed if seed <= size else None, True) for seed in lines(depth(size))]
    rounds = []
    for number in range(1, depth(size) + 1):
        ties = [
            Tie(number, board, (a[0], b[0]), a[1] and b[1], tuple(played[number, board]))
            for board, (a, b) in enumerate(zip(feeding[::2], feeding[1::2], strict=True), 1)
        ]
        rounds.append(ties)
        feeding = [(tie.winner, tie.is_decided) for tie in ties]
    return rounds


def pair(size: int, games: Sequence[Game]) -> list[Game]:
    """Every game that can be paired now: ties whose duelists are known, and replays."""
    ties = (tie for ties in bracket(size, games) for tie in ties)
    return [game for tie in ties if (game := tie.next_game(games))]


def onward(rounds: Sequence[Sequence[Tie]], tie: Tie) -> Iterator[Tie]:
    """The tie, and each that its winner would go on to."""
    for step, ties in enumerate(rounds[tie.round - 1 :]):
        yield ties[(tie.board - 1) >> step]


def round_name(number: int, rounds: int) -> str:
    names = {0: "Final", 1: "Semi-finals", 2: "Quarter-finals"}
    return names.get(rounds - number, f"Round of {2 ** (rounds - number + 1)}")
