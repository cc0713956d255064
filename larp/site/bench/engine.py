"""How long a player waits for the sparring partner's best."""

import random
import statistics
import time

from dueling.engine import LEVELS, choose_action
from dueling.rules import TRADITIONS
from larp.site.bench.figure import Figure
from larp.site.bench.moves import mid_duel, starter_formulas

TARGET_SECONDS = 1.5


def measure_engine(*, positions: int = 10) -> list[Figure]:
    """Time the engine in seeded mid-duel positions, from each shipped tradition in turn."""
    luck, names, times = random.Random(1), list(TRADITIONS), []
    formulas, common = starter_formulas()
    for number in range(positions):
        duel = mid_duel(luck, names[number % len(names)], formulas, common)
        started = time.perf_counter()
        choose_action(duel, LEVELS[-1], seed=number, known=common)
        times.append(time.perf_counter() - started)
    return [
        Figure("The master's answer, median", statistics.median(times), "s", TARGET_SECONDS),
        Figure("The master's answer, worst", max(times), "s", TARGET_SECONDS),
    ]
