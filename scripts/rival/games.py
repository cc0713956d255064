"""Games of Fairy-Stockfish against itself, to fit the evaluation to, one record a line.

uv run python -m scripts.rival.games FIRST_SEED LAST_SEED > games.jsonl
"""

import json
import random
import sys

from dueling import rules
from dueling.experiments import draw_army
from scripts.rival import PLAYABLE, Rival, opened_duel, running
from scripts.starters import STARTERS

NODES = 400
MOST_PLIES = 160
DECISIVE = 1800
_PRIZES = ((), (STARTERS["GAR"],), (STARTERS["GAR"],), (STARTERS["DRA"],))


def main() -> None:
    first, last = map(int, sys.argv[1:])
    with running() as process:
        for seed in range(first, last + 1):
            rng = random.Random(f"fitting {seed}")
            pool = rng.randint(14, 34)
            white, black = (draw_army(PLAYABLE, pool + rng.randint(-1, 1), 9, rng) for _ in "wb")
            armies = white, rng.choice([white, black])
            duel = opened_duel(armies, rng.choice(_PRIZES), rng)
            start, rival, scores = duel.position, Rival(process, duel), [0]
            actions: list[rules.Action] = []
            while not duel.is_over and len(actions) < MOST_PLIES and abs(scores[-1]) < DECISIVE:
                action, score = rival.choose(duel, NODES)
                scores.append(score if duel.to_act else -score)
                actions.append(action)
                duel.push(action)
                rival.push(action)
            result = float(scores[-1] > 0) if abs(scores[-1]) >= DECISIVE else 0.5
            record = rules.Record(duel.setup, actions, start).to_json()
            print(json.dumps(record | {"scores": scores[1:], "white_score": result}), flush=True)


if __name__ == "__main__":
    main()
