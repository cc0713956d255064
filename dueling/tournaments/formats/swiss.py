"""Each round pairs those with like scores, by the cheapest perfect matching."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from importlib import import_module
from itertools import combinations, groupby

from dueling.tournaments.formats.colours import Colours, clash, seated
from dueling.tournaments.formats.games import Game, games_by_duelist, points_of

Pair = tuple[int, int]
# Whoever is matched with this has the bye.
NOBODY = 0
# A larger field has too many matchings to try, and needs six rounds or more to be cornered.
LARGEST_FORESEEN = 10
# Larger than the sum of any one kind of cost over a round, so that kinds never trade off.
_STEP = 10**7


def usual_rounds(size: int) -> int:
    """Enough to leave one duelist unbeaten, and at least three."""
    return max(3, (size - 1).bit_length())


def pair(
    number: int,
    field: Collection[int],
    games: Sequence[Game],
    rounds: int,
    apart: Collection[frozenset[int]] = (),
) -> list[Game]:
    """Round `number` of `rounds`, best boards first, and the bye last.

    A pair in `apart` meets only if the round can be paired in no other way.
    """
    costs = Costs(field, games, apart)
    foreseen = _foreseen(costs, rounds - number) if len(field) <= LARGEST_FORESEEN else None
    pairs = foreseen or _cheapest(costs)
    place = costs.order.index
    boards = sorted(sorted(map(place, pair)) for pair in pairs if NOBODY not in pair)
    paired = [
        seated(number, board, costs.order[higher], costs.order[lower], games)
        for board, (higher, lower) in enumerate(boards, 1)
    ]
    return paired + [Game.bye(number, len(paired) + 1, b) for a, b in pairs if a == NOBODY]


class Costs:
    """What is wrong with each possible pair, as one number."""

    def __init__(
        self, field: Collection[int], games: Sequence[Game], apart: Collection[frozenset[int]] = ()
    ) -> None:
        self.games = games_by_duelist(field, games)
        self.halves = {d: int(2 * points_of(d, self.games[d])) for d in field}
        self.claims = {d: Colours.of(d, self.games[d]).claim for d in field}
        self.order = sorted(field, key=lambda d: (-self.halves[d], d))
        self.groups = {k: list(group) for k, group in groupby(self.order, self.halves.__getitem__)}
        self.nodes = tuple(sorted([*field, NOBODY] if len(field) % 2 else field))
        faults = {
            (a, b): (
                frozenset((a, b)) in apart,
                *(self._of_bye(b) if a == NOBODY else self._of_game(a, b)),
            )
            for a, b in combinations(self.nodes, 2)
        }
        self.fresh = frozenset(pair for pair, each in faults.items() if not any(each[:3]))
        self.of = {
            pair: sum(fault * _STEP**power for power, fault in enumerate(reversed(each)))
            for pair, each in faults.items()
        }

    # Both give, gravest first: earlier byes, earlier meetings, a lesser grievance, the gap in
    # scores, an unmet claim to a colour, and the distance from the ideal opponent.

    def _of_bye(self, duelist: int) -> tuple[int, ...]:
        games = self.games[duelist]
        byes = sum(game.black is None for game in games)
        had_free_point = any(game.winner == duelist and not game.was_played for game in games)
        has_just_come = not games and any(self.games.values())
        gap = self.halves[duelist] - min(self.groups) + 2
        from_last = len(self.order) - self.order.index(duelist)
        return byes, 0, had_free_point or has_just_come, gap**2, 0, from_last * 1000

    def _of_game(self, one: int, other: int) -> tuple[int, ...]:
        shared = [game for game in self.games[one] if other in game.duelists]
        meetings = sum(game.was_played for game in shared)
        unmet = clash(self.claims[one], self.claims[other])
        gap = self.halves[one] - self.halves[other]
        if gap:
            # The last of the higher group should meet the first of the lower.
            distance = abs(self.order.index(one) - self.order.index(other))
        else:
            group = self.groups[self.halves[one]]
            distance = abs(group.index(one) - group.index(other)) - len(group) // 2
        return 0, meetings, (unmet >= 3) + bool(shared), gap**2, unmet, distance**2


def _cheapest(costs: Costs) -> list[Pair]:
    # It takes longer to load than a round takes to pair, so the site starts without it.
    networkx = import_module("networkx")
    graph = networkx.Graph()
    ceiling = max(costs.of.values(), default=0) + 1
    graph.add_weighted_edges_from((*pair, ceiling - cost) for pair, cost in costs.of.items())
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return [(min(pair), max(pair)) for pair in matching]


def _foreseen(costs: Costs, later_rounds: int) -> list[Pair] | None:
    """The cheapest round that leaves every later one a way to avoid repeats and second byes."""

    @cache
    def lasts(fresh: frozenset[Pair], rounds: int) -> bool:
        return rounds <= 0 or any(
            lasts(fresh.difference(pairs), rounds - 1) for pairs in _matchings(costs.nodes, fresh)
        )

    most = min((sum(node in pair for pair in costs.fresh) for node in costs.nodes), default=0)
    later_rounds = min(later_rounds, most - 1)
    options = sorted(
        _matchings(costs.nodes, costs.fresh), key=lambda pairs: sum(costs.of[p] for p in pairs)
    )
    return next((p for p in options if lasts(costs.fresh.difference(p), later_rounds)), None)


def _matchings(nodes: Sequence[int], allowed: Collection[Pair]) -> Iterator[list[Pair]]:
    if not nodes:
        yield []
        return
    first, *rest = nodes
    for other in rest:
        if (first, other) in allowed:
            for pairs in _matchings([node for node in rest if node != other], allowed):
                yield [(first, other), *pairs]
