"""How long exact odds take from cold."""

import subprocess
import sys
import time

from larp.base.tabletop.fields import clean
from larp.base.tabletop.illegal import Illegal
from larp.site.bench.figure import Figure
from larp.site.odds.calculator.games import GAMES

_MIXED = "4d12+4d10+4d8+4d6+4d4"
# By name: the game, the question, its values, and the target in milliseconds.
CASES: dict[str, tuple[str, str, dict[str, object], int | None]] = {
    "Cortex, 8 mixed dice against 6": (
        "cortex",
        "action",
        {"pool": "2d12+2d10+2d8+d6+d4", "vs": "d12+d10+2d8+d6+d4", "keep": 3, "vs_keep": 3},
        1000,
    ),
    "Ripples, 12d10 against 12d10": ("ripples", "attack", {"dice": 12, "vs": 12}, 1000),
    "Cortex at its limit": (
        "cortex",
        "action",
        {"pool": _MIXED, "vs": "5d12+3d10+4d8+4d6+4d4", "keep": 6, "vs_keep": 6},
        None,
    ),
    "Ripples at its limit": ("ripples", "attack", {"dice": 30, "vs": 29}, None),
    "A Mage Blade race at its limit": (
        "mage-blade",
        "race",
        {"tn": 16, "vs": 17, "goal": 50},
        None,
    ),
    "The arena at its limit": ("arena", "attack", {"dice": 16, "vs": 16}, None),
    "Refusing a million dice": ("cortex", "action", {"pool": "1000000d12", "vs": "2d6"}, 10),
}


def measure_odds() -> list[Figure]:
    """Time each question in a new process, with nothing cached and icepool still to load."""
    return [
        Figure(f"Odds: {name}", float(_in_a_new_process(name)), "ms", target)
        for name, (*_, target) in CASES.items()
    ]


def _in_a_new_process(name: str) -> bytes:
    return subprocess.check_output([sys.executable, "-m", __name__, name])


def _processor_time(name: str) -> float:
    key, question_key, values, _ = CASES[name]
    game = GAMES[key]
    question = next(each for each in game.questions if each.key == question_key)
    began = time.process_time()
    try:
        answer = question.ask(values, clean(game.settings, {}))
    except Illegal:
        if not name.startswith("Refusing"):
            raise
    else:
        for chart in answer.charts:
            _ = chart.outcomes
    return (time.process_time() - began) * 1000


if __name__ == "__main__":
    print(_processor_time(sys.argv[1]))
