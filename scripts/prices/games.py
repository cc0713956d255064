"""Games between armies that are drawn by lot, to measure prices by, one record a line.

uv run python -m scripts.prices.games FIRST_SEED LAST_SEED > games.jsonl
"""

import json
import random
import sys
from dataclasses import replace

from dueling import rules
from dueling.appraisal.cost import suggested_cost
from dueling.engine.levels import Skill
from dueling.experiments import Army, Bout, cost_of, duelist_with, play
from scripts.prices import FORMULAS
from scripts.starters import STARTERS

SKILL = Skill(depth=3, noise=20, nodes=600)
MOST_PLIES = 160
ARCANE = rules.TRADITIONS["arcane"]
# The model's guesses only keep the games close, which is when they tell most.
_GUESSED = [replace(each, cost=suggested_cost(each.movement)) for each in FORMULAS.values()]
# A starter comes up twice as often as another.
_LOTS = _GUESSED + [each for each in _GUESSED if each.code in STARTERS]


def draw(bones: int, rng: random.Random) -> Army:
    """An army of about that cost. It takes two of a kind where it may, which doubles the effect."""
    army: Army = ()
    while len(army) < ARCANE.cap - 1:
        left = bones + 1 - cost_of(army)
        open_to = [each for each in _LOTS if each.cost <= left and each not in army]
        if left < 3 or not open_to:
            break
        formula = rng.choices(open_to, [each.cost + 3 for each in open_to])[0]
        army += (formula,) * (2 if formula.limit > 1 and 2 * formula.cost <= left else 1)
    return army


def main() -> None:
    first, last = map(int, sys.argv[1:])
    for seed in range(first, last + 1):
        rng = random.Random(f"prices {seed}")
        bones = rng.randint(16, 36)
        armies = draw(bones, rng), draw(bones + rng.randint(-4, 4), rng)
        prize = STARTERS[rng.choice(["GAR", "DRA"])]
        grimoire = tuple({each.code: each for each in (prize, *armies[0], *armies[1])}.values())
        outcome = play(Bout(ARCANE, grimoire, armies, (SKILL, SKILL), seed, MOST_PLIES))
        white, black = (duelist_with(grimoire, army) for army in armies)
        record = rules.Record(rules.Setup(ARCANE, white, black), outcome.actions).to_json()
        print(json.dumps(record | {"white_score": outcome.white_score}), flush=True)


if __name__ == "__main__":
    main()
