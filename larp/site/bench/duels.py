"""The duel's long jobs: the engine's best move, a long score sheet and the largest Swiss."""

import random
import statistics
import time
from dataclasses import replace

from dueling import rules
from dueling.duels.loaded import LoadedDuel
from dueling.duels.services import start_duel
from dueling.engine import LEVELS, choose_action
from dueling.records.score_sheets import Paper, enter_sheet
from dueling.rules import TRADITIONS
from dueling.tournaments.formats import swiss
from dueling.tournaments.formats.games import Game, GameOutcome
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import active_characters
from larp.campaign.demo import demo_secrets, ensure_demo
from larp.campaign.people.keys import find_link
from larp.site.bench.figure import Figure
from larp.site.bench.moves import mid_duel, starter_formulas

ENGINE_SECONDS = 1.5
SHEET_MOVES = 200
SHEETS = 5
SWISS_SIZE = 64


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
        Figure("The master's answer, median", statistics.median(times), "s", ENGINE_SECONDS),
        Figure("The master's answer, worst", max(times), "s", ENGINE_SECONDS),
    ]


def measure_score_sheet() -> list[Figure]:
    """Time entering a score sheet. It fills a migrated demo database with rubbish."""
    ensure_demo()
    link, _ = find_link(demo_secrets()[Role.REFEREE])
    assert link is not None
    referee = Viewer.holding(link)
    white, black = active_characters(referee).filter(player=None)[:2]
    duels = [start_duel(referee, white, black) for _ in range(SHEETS)]
    paper, times = Paper(moves=long_duel(LoadedDuel(duels[0]).setup)), []
    for duel in duels:
        started = time.perf_counter()
        enter_sheet(referee, duel, 0, paper)
        times.append((time.perf_counter() - started) * 1000)
    return [
        Figure(f"Score sheet of {SHEET_MOVES} moves a side", statistics.median(times), "ms", 1000)
    ]


def long_duel(setup: rules.Setup) -> str:
    luck = random.Random(1)
    while True:
        board, actions = rules.Duel(setup), list[str]()
        while not board.is_over:
            actions.append(luck.choice(sorted(map(str, board.legal_actions()))))
            board.push_text(actions[-1])
            if len(actions) == 2 * SHEET_MOVES:
                return " ".join(actions)


def measure_pairing() -> list[Figure]:
    luck, rounds, slowest = random.Random(0), swiss.usual_rounds(SWISS_SIZE), 0.0
    games: list[Game] = []
    for number in range(1, rounds + 1):
        began = time.perf_counter()
        paired = swiss.pair(number, range(1, SWISS_SIZE + 1), games, rounds)
        slowest = max(slowest, time.perf_counter() - began)
        outcomes = [GameOutcome.WHITE, GameOutcome.BLACK, GameOutcome.DRAW]
        games += [replace(game, outcome=luck.choice(outcomes)) for game in paired]
    return [Figure(f"Pairing a Swiss of {SWISS_SIZE}, slowest round", slowest * 1000, "ms", 1000)]
