"""The master against random play: `uv run python -m scripts.against_random [GAMES]`."""

import random
import statistics
import sys
import time
from collections import Counter

from dueling import rules
from dueling.engine import choose_action
from scripts.starters import STARTERS


def play(game: int, seconds: list[float]) -> str:
    """Colours and traditions take turns. Each side has 20 bones and ten formulas, drawn by lot."""
    rng, master = random.Random(game), game % 2 == 0
    tradition = rules.TRADITIONS[("arcane", "running")[game // 2 % 2]]
    grimoires = [dict(rng.sample(sorted(STARTERS.items()), 10)) for _ in range(2)]
    white, black = (rules.Duelist(20 + tradition.base_pool, each) for each in grimoires)
    duel = rules.Duel(rules.Setup(tradition, white, black))
    while not duel.is_over:
        if duel.to_act == master:
            started = time.perf_counter()
            duel.push(choose_action(duel, "master", seed=game))
            seconds.append(time.perf_counter() - started)
        else:
            duel.push(rng.choice(sorted(duel.legal_actions(), key=str)))
    return {master: "won", not master: "lost", None: f"drawn by {duel.status}"}[duel.winner]


def main() -> None:
    results: Counter[str] = Counter()
    seconds: list[float] = []
    for game in range(int(sys.argv[1]) if sys.argv[1:] else 100):
        results[play(game, seconds)] += 1
        times = f"median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s"
        print(f"{dict(results)}; {len(seconds)} answers: {times}", flush=True)


if __name__ == "__main__":
    main()
