"""Fit the engine's weights to games, and write them to dueling/engine/weights.json.

    uv run --with numpy python -m scripts.fit_evaluation rival.jsonl prices.jsonl

scripts/rival/games.py and scripts/prices/games.py play the games. One in five is held out, to
measure the fit.
"""

import json
import math
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from dueling import rules
from dueling.engine.evaluation import Evaluator, phase_of
from dueling.engine.material import material
from dueling.engine.weights import FILE, Weights
from dueling.rules import notation
from dueling.rules.state import DuelState
from scripts.prices import FORMULAS
from scripts.regression import expected, regress

# Where the rival has scored a position, its game's result is only this share of its target.
RESULT_SHARE = 0.3
# The rival's score at which it wins about three games in four.
RIVAL_SCALE = 420
# What a chess player would guess, with every summon on the board and then with none. Rare features
# are in too few games to be fitted alone, so each weight is drawn toward its guess, this hard.
RIDGE = 2e-3
GUESSES = {
    "summon": ([0, 100, 0], [0, 100, -30]),
    "placement": ([30, 70, 5], [20, 60, 3]),
    "summon_rank": ([-15, 0, 5, 15, 20, 20, 15, 0], [0] * 8),
    "pawn_rank": ([130, 130, 135, 145, 150, 170, 200], [180, 180, 180, 185, 200, 230, 260]),
    "pawn_file": ([-15, 0, 5, 10], [0] * 4),
    "pawn_shape": ([-20, -15, 15, 10], [-45, -20, 15, 10]),
    "passed_rank": ([0, 0, 0, 10, 40, 100, 180], [10, 15, 25, 60, 120, 220, 350]),
    "prize": ([0, 0, 5, 15, 40, 90, 170, 10], [0, 0, 5, 15, 40, 90, 170, 20]),
    "escort": ([0, 10, -60, -50, 0], [-25, 70, -150, -110, 500]),
    "wizard_rank": ([20, 0, -50, -100, -150, -180], [-40, -10, 20, 40, 50, 40]),
    "wizard_file": ([10, 20, 0, -10], [-30, 0, 15, 20]),
    "shelter": ([-50, -10, 15, 25], [0] * 4),
    "wizard_pawns": ([-35, 20], [0, 50]),
    "pressure": ([0, 5, 20, 45, 80, 120], [0] * 6),
    "attackers": ([0, 0, 40, 100], [0] * 4),
    "checks": ([0, 50, 120], [0, 15, 30]),
    "flights": ([50, 25, 5, 0], [0] * 4),
    "threats": ([80, 50, 35, 130, 100, 60], [60, 60, 60, 100, 140, 90]),
    "side": ([35, 0], [15, 0]),
}
SIZES = {name: len(full) for name, (full, _) in GUESSES.items()}


def tables(values: Any) -> dict[str, Any]:
    ends = np.cumsum(list(SIZES.values()))
    return dict(zip(SIZES, np.split(values, ends[:-1]), strict=True))


# With a unit vector for each weight, the evaluation returns its features.
PROBE = Weights(**tables(np.eye(sum(SIZES.values()))))


def is_quiet(state: DuelState, action: rules.Action) -> bool:
    if state.salute or not isinstance(action, rules.Move) or state.board.checkers(state.turn):
        return False
    if action.promotion or state.victim(action) is not None:
        return False
    with state.after(action):
        return not state.board.checkers(state.turn)


def samples(game: dict[str, Any]) -> Iterator[tuple[Any, float, float]]:
    """Each quiet position's features, its lead in material, and its target, for the mover."""
    record = rules.Record.from_json(game)
    state = DuelState(record.setup, rules.Duel(record.setup, record.start).position)
    evaluator, scores = Evaluator(state, PROBE), game.get("scores")
    for ply, text in enumerate(game["actions"]):
        move = notation.parse_action(text, {})
        assert isinstance(move, rules.Action)
        # Neighbours that have only their game's result to go by tell little more than one.
        if (scores or ply % 5 == 0) and is_quiet(state, move):
            own, other = evaluator.forces()
            features, phase = np.real(evaluator.lead(own, other)), phase_of(own, other)
            target = game["white_score"]
            if scores:
                verdict = 0.5 + 0.5 * math.tanh(scores[ply] / RIVAL_SCALE / 2)
                target = RESULT_SHARE * target + (1 - RESULT_SHARE) * verdict
            # The cost model and the rival each misjudge some formulas. A weight for each code,
            # which is then thrown away, keeps that out of the others.
            census = Counter(state.board.pieces.values())
            surplus = [
                census[rules.Piece(state.turn, code)] - census[rules.Piece(not state.turn, code)]
                for code in FORMULAS
            ]
            yield (
                np.concatenate([features * phase, features * (1 - phase), surplus]),
                material(state, state.turn) - material(state, not state.turn),
                target if state.turn else 1 - target,
            )
        state.push(move)


def main() -> None:
    files = (Path(name).read_text(encoding="utf-8") for name in sys.argv[1:])
    games = [json.loads(line) for text in files for line in text.splitlines()]
    rows = [(number % 5 == 0, *row) for number, game in enumerate(games) for row in samples(game)]
    is_held, features, leads, targets = (np.array(column) for column in zip(*rows, strict=True))
    # Material alone sets the scale, so that scores stay in hundredths of a bone.
    (scale,) = regress(leads[~is_held, None], targets[~is_held], np.zeros(1), 0)
    guesses = [pair[half] for half in (0, 1) for pair in GUESSES.values()]
    prior = np.concatenate([*guesses, np.zeros(len(FORMULAS))]) * scale
    fit = regress(features[~is_held], targets[~is_held], prior, RIDGE)[: -len(FORMULAS)]
    features = features[:, : -len(FORMULAS)]
    print(f"{len(games)} games, {len(rows)} positions; {1 / scale:.0f} a unit of log odds")
    for name, logits in (("Material alone", leads * scale), ("Fitted", features @ fit)):
        error = np.sqrt(np.mean((expected(logits) - targets)[is_held] ** 2))
        print(f"{name}: root mean square error {error:.3f} on the held-out games")
    pairs = tables(np.round(fit / scale).astype(int).reshape(2, -1).T)
    lines = (f'  "{name}": {json.dumps(table.tolist())}' for name, table in pairs.items())
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
