"""Work out every movement's worth from games, and write it to measured.json.

uv run --with numpy python -m scripts.prices.measure games.jsonl
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from scripts.prices import FORMULAS, MEASURED
from scripts.regression import regress
from scripts.starters import STARTERS

RESAMPLES = 400
# Games tell only how worths compare. This sets the size of a bone.
STARTERS_TOTAL = 206


def surplus(game: dict[str, Any]) -> list[int]:
    """How many more of each formula White mustered, and then 1, for moving first."""
    counts: Counter[str] = Counter()
    for side, sign in (("white", 1), ("black", -1)):
        for code, formula in game[side]["grimoire"].items():
            counts[code] += sign * formula["limit"]
    return [*(counts[code] for code in FORMULAS), 1]


def worths(features: Any, scores: Any) -> Any:
    weights = regress(features, scores, np.zeros(features.shape[1]), 0)[:-1]
    return weights * STARTERS_TOTAL / weights[: len(STARTERS)].sum()


def main() -> None:
    games = [json.loads(line) for line in Path(sys.argv[1]).read_text("utf-8").splitlines()]
    features = np.array([surplus(game) for game in games], dtype=float)
    scores = np.array([game["white_score"] for game in games])
    lots = np.random.default_rng(1).integers(len(games), size=(RESAMPLES, len(games)))
    margins = 1.96 * np.std([worths(features[lot], scores[lot]) for lot in lots], axis=0)
    rows = zip(FORMULAS.values(), worths(features, scores), margins, strict=True)
    lines = (
        f'  "{formula.movement}": {{"worth": {worth:.2f}, "margin": {margin:.2f}}}'
        for formula, worth, margin in rows
    )
    MEASURED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print(f"{len(games)} games; the starters' widest margin is {max(margins[: len(STARTERS)]):.2f}")


if __name__ == "__main__":
    main()
