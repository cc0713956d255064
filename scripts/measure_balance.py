"""Play the games behind docs/balance.md: `uv run python -m scripts.measure_balance`."""

import json

from dueling import rules
from dueling.experiments import Edge, Gap, run
from scripts.starters import STARTERS

SEED = 1
GRIMOIRE, ARCANE = tuple(STARTERS.values()), rules.TRADITIONS["arcane"]
SHARP = tuple(each for each in GRIMOIRE if each.code in ("DRA", "ROC", "CAT"))
QUESTIONS: dict[str, Edge | Gap] = {
    "White's edge, arcane": Edge(GRIMOIRE, ARCANE, 200, SEED),
    "White's edge, running": Edge(GRIMOIRE, rules.TRADITIONS["running"], 200, SEED),
    "Dragon, Roc and Blink Cat": Edge(SHARP, ARCANE, 100, SEED),
    "The gap in bones": Gap(GRIMOIRE, ARCANE, 400, SEED),
}


def main() -> None:
    for name, experiment in QUESTIONS.items():
        print(f"{name}: {json.dumps(run(experiment))}", flush=True)


if __name__ == "__main__":
    main()
