"""One level against another: `uv run python -m scripts.match_levels dabbler beginner`.

Besides the levels there are `random`, and `grabber`, which stands for someone who knows only the
rules: it mates in one, or else takes the dearest piece that it can, or else plays at random.
"""

import argparse
import random
import time
from collections import Counter

from dueling import rules
from dueling.engine import LEVELS, choose_action
from dueling.engine.cursor import Cursor
from dueling.engine.material import material
from dueling.engine.mates import mate_in_one
from dueling.rules.state import DuelState
from larp.base.selfplay.statistics import mean_score
from larp.campaign.formulas.starters import starter_cards
from scripts.starters import STARTERS

PLAYERS = ("random", "grabber", *LEVELS)
COMMON = {
    row["code"]: STARTERS[row["code"]] for row in starter_cards() if row["rarity"] == "common"
}
BUDGET = 20
# For so many plies a lead must last, to end a game.
HELD = 6


def choose(duel: rules.Duel, player: str, rng: random.Random) -> rules.Action:
    if player in LEVELS or duel.position.muster:
        level = player if player in LEVELS else LEVELS[0]
        # With no limit of time, the result is the same on any machine.
        return choose_action(duel, level, seed=rng.getrandbits(32), known=COMMON, patience=0)
    actions = sorted(duel.legal_actions(), key=str)
    rng.shuffle(actions)
    if player == "random":
        return actions[0]
    cursor = Cursor(duel.setup, duel.position)

    def left_to_the_other(action: rules.Action) -> int:
        with cursor.state.after(action):
            return material(cursor.state, not duel.to_act)

    return mate_in_one(cursor) or min(actions, key=left_to_the_other)


def play(game: int, first: str, second: str, lead: int | None) -> float:
    """The first player's score. Colours and traditions take turns, with practice's usual armies."""
    rng, color = random.Random(game), game % 2 == 0
    tradition = rules.TRADITIONS[("arcane", "running")[game // 2 % 2]]
    duelist = rules.Duelist(BUDGET + tradition.base_pool, COMMON)
    duel = rules.Duel(rules.Setup(tradition, duelist, duelist))
    leads: list[float] = [0] * HELD
    while not duel.is_over:
        duel.push(choose(duel, first if duel.to_act == color else second, rng))
        if lead and not duel.position.muster:
            state = DuelState(duel.setup, duel.position)
            leads = [*leads[1:], (material(state, color) - material(state, not color)) / 100]
            if min(leads) >= lead or max(leads) <= -lead:
                return float(leads[-1] > 0)
    return 0.5 if duel.winner is None else float(duel.winner == color)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", choices=PLAYERS)
    parser.add_argument("second", choices=PLAYERS)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--lead", type=int, help=f"bones that win, if held for {HELD} plies")
    args = parser.parse_args()
    scores = []
    for game in range(args.games):
        scores.append(play(game, args.first, args.second, args.lead))
        counts, score = Counter(scores), mean_score(scores)
        print(
            f"{args.first} against {args.second}: won {counts[1]}, drew {counts[0.5]},"
            f" lost {counts[0]}; {score['value']:.0%} ({score['low']:.0%} to {score['high']:.0%});"
            f" {time.process_time():.0f} s of the processor",
            flush=True,
        )


if __name__ == "__main__":
    main()
