"""How quickly a long score sheet is checked and stored."""

import random
import statistics
import time

from dueling import rules
from dueling.duels.loaded import LoadedDuel
from dueling.duels.services import start_duel
from dueling.records.score_sheets import Paper, enter_sheet
from larp.campaign.campaigns.models import AccessKey
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import active_characters
from larp.campaign.demo import demo_secrets, ensure_demo
from larp.campaign.people.keys import find_key
from larp.site.bench.figure import Figure

MOVES = 200
ROUNDS = 5


def measure_score_sheet() -> list[Figure]:
    """Time entering a score sheet. It fills a migrated demo database with rubbish."""
    ensure_demo()
    link = find_key(AccessKey.Kind.LINK, demo_secrets()[Role.REFEREE])
    assert link is not None
    referee = Viewer.holding(link)
    white, black = active_characters(referee).filter(player=None)[:2]
    duels = [start_duel(referee, white, black) for _ in range(ROUNDS)]
    paper, times = Paper(moves=_long_duel(LoadedDuel(duels[0]).setup)), []
    for duel in duels:
        started = time.perf_counter()
        enter_sheet(referee, duel, 0, paper)
        times.append((time.perf_counter() - started) * 1000)
    return [Figure(f"Score sheet of {MOVES} moves a side", statistics.median(times), "ms", 1000)]


def _long_duel(setup: rules.Setup) -> str:
    luck = random.Random(1)
    while True:
        board, actions = rules.Duel(setup), list[str]()
        while not board.is_over:
            actions.append(luck.choice(sorted(map(str, board.legal_actions()))))
            board.push_text(actions[-1])
            if len(actions) == 2 * MOVES:
                return " ".join(actions)
