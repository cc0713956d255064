"""How long the largest Swiss takes to pair."""

import random
import time
from dataclasses import replace

from dueling.tournaments.formats import swiss
from dueling.tournaments.formats.games import Game, GameOutcome
from larp.site.bench.figure import Figure

SIZE = 64


def measure_pairing() -> list[Figure]:
    luck, rounds, slowest = random.Random(0), swiss.usual_rounds(SIZE), 0.0
    games: list[Game] = []
    for number in range(1, rounds + 1):
        began = time.perf_counter()
        paired = swiss.pair(number, range(1, SIZE + 1), games, rounds)
        slowest = max(slowest, time.perf_counter() - began)
        outcomes = [GameOutcome.WHITE, GameOutcome.BLACK, GameOutcome.DRAW]
        games += [replace(game, outcome=luck.choice(outcomes)) for game in paired]
    return [Figure(f"Pairing a Swiss of {SIZE}, slowest round", slowest * 1000, "ms", 1000)]
