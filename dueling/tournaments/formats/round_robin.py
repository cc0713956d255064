"""Everyone meets everyone once."""

from collections.abc import Collection, Iterator, Sequence

from dueling.tournaments.formats.colours import seated
from dueling.tournaments.formats.games import Game

Pair = tuple[int, int]


def table(size: int) -> Iterator[list[Pair]]:
    """The circle method's rounds, White first. In an odd field, each duelist rests once."""
    circle = size if size % 2 else size - 1
    for turn in range(circle):
        pairs = [] if size % 2 else [(size, turn + 1) if turn % 2 else (turn + 1, size)]
        for step in range(1, circle // 2 + 1):
            ahead, behind = (turn + step) % circle + 1, (turn - step) % circle + 1
            pairs.append((ahead, behind) if step % 2 == 0 else (behind, ahead))
        yield pairs


def rounds_left(
    size: int,
    absent: Collection[int],
    games: Sequence[Game],
    apart: Collection[frozenset[int]] = (),
) -> list[list[Pair]]:
    """The table for the field as it is now, less the games already paired and those `apart`.

    A latecomer needs a round for each opponent, so starting a larger table afresh wastes little.
    """
    met = {frozenset(game.duelists) for game in games}.union(apart)
    rounds = (
        [
            pair
            for pair in pairs
            if frozenset(pair) not in met and any(d not in absent for d in pair)
        ]
        for pairs in table(size)
    )
    return [pairs for pairs in rounds if pairs]


def pair(
    number: int,
    size: int,
    absent: Collection[int],
    games: Sequence[Game],
    apart: Collection[frozenset[int]] = (),
) -> list[Game]:
    """The next round. It includes games against the absent, which they forfeit."""
    pairs = next(iter(rounds_left(size, absent, games, apart)), [])
    scheduled = {pair for pairs in table(size) for pair in pairs}
    if all(game.duelists in scheduled for game in games):
        return [Game(number, board, *pair) for board, pair in enumerate(pairs, 1)]
    # The table's colours balance only if it was followed from the start.
    return [seated(number, board, min(p), max(p), games) for board, p in enumerate(pairs, 1)]
