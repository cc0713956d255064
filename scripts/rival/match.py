"""The Master against Fairy-Stockfish: `uv run python -m scripts.rival.match [--games 100]`.

Each pair of games has one army for both sides and one opening, and the engines change colours.
"""

import argparse
import random
import statistics
import time
from dataclasses import replace
from functools import partial
from multiprocessing import Pool

from dueling.engine.levels import SKILLS, Skill
from dueling.engine.player import act
from dueling.experiments import draw_army
from larp.base.selfplay.background import work_in_background
from larp.base.selfplay.statistics import mean_score
from scripts.rival import PLAYABLE, Rival, opened_duel, running
from scripts.starters import STARTERS

POOL = 24
MOST_PLIES = 300
# We resign once the rival's score has passed this three times running. The rival never does.
HOPELESS = 1000


def play(skill: Skill, rival_nodes: int, game: int) -> tuple[float, list[float]]:
    """Our score, and the processor time of each of our moves."""
    rng, ours = random.Random(f"match {game // 2}"), game % 2 == 0
    army = draw_army(PLAYABLE, POOL, 9, rng)
    duel = opened_duel((army, army), (STARTERS["GAR"],), rng)
    seconds: list[float] = []
    scores = [0] * 3
    with running() as process:
        rival = Rival(process, duel)
        for _ in range(MOST_PLIES):
            if duel.is_over:
                break
            if min(scores[-3:]) > HOPELESS:
                return 0, seconds
            if duel.to_act == ours:
                started = time.process_time()
                action = act(duel, skill, rng, duel.setup.white.grimoire)
                seconds.append(time.process_time() - started)
            else:
                action, score = rival.choose(duel, rival_nodes)
                scores.append(score)
            duel.push(action)
            rival.push(action)
    return 0.5 if duel.winner is None else float(duel.winner == ours), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--first", type=int, default=0, help="the first game's number, even")
    parser.add_argument("--effort", type=float, default=1, help="our share of the Master's nodes")
    parser.add_argument("--rival-nodes", type=int, default=20_000)
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    # With no limit of time, a busy machine plays the same games.
    master = SKILLS["master"]
    most, usual = (round(args.effort * (each or 0)) for each in (master.nodes, master.usual_nodes))
    skill = replace(master, nodes=most, usual_nodes=usual, seconds=None)
    scores, seconds = [], []
    with Pool(args.workers, work_in_background) as pool:
        games = range(args.first, args.first + args.games)
        for score, times in pool.imap(partial(play, skill, args.rival_nodes), games):
            scores.append(score)
            seconds += times
            results = ", ".join(str(scores.count(each)) for each in (1, 0.5, 0))
            pace = f"median {statistics.median(seconds or [0]):.2f} s a move"
            print(f"Won, drawn, lost: {results}; {mean_score(scores)}; {pace}", flush=True)


if __name__ == "__main__":
    main()
