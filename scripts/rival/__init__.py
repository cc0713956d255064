"""Fairy-Stockfish as an opponent, under Node.js. Run `npm ci --prefix scripts/rival` first."""

import json
import random
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dueling import rules
from dueling.engine.levels import Skill
from dueling.engine.player import act
from dueling.experiments import Army, duelist_with
from larp.site.bench.moves import FairyVariant
from scripts.starters import STARTERS

# It cannot express (x,y), or a rider of D.
PLAYABLE = tuple(each for code, each in STARTERS.items() if code not in ("CAT", "ROC", "DRK"))
MATE = 30_000
_OPENER = Skill(depth=2, noise=30)
_SCORE = re.compile(r"score (cp|mate) (-?\d+)")


def opened_duel(armies: tuple[Army, Army], prizes: Army, rng: random.Random) -> rules.Duel:
    """An arcane duel after its muster and its salute, of which the rival knows nothing.

    Both sides may promote to what either army holds, or to one of `prizes`.
    """
    grimoire = tuple(dict.fromkeys((*armies[0], *armies[1], *prizes)))
    white, black = (duelist_with(grimoire, army) for army in armies)
    duel = rules.Duel(rules.Setup(rules.TRADITIONS["arcane"], white, black))
    while duel.position.salute and not duel.is_over:
        duel.push(act(duel, _OPENER, rng, white.grimoire))
    return duel


class Rival:
    """Follows one duel from its present position, through `push`."""

    def __init__(self, process: "subprocess.Popen[str]", duel: rules.Duel) -> None:
        self._process, self._variant = process, FairyVariant(duel.setup)
        self._position = f"position fen {self._variant.fen(duel)} moves"
        self._send(f"variant {json.dumps(self._variant.config)}")
        self._send(f"setoption name UCI_Variant value {self._variant.name}")
        self._send("ucinewgame")

    def push(self, move: rules.Action) -> None:
        self._position += f" {self._variant.uci(move)}"

    def choose(self, duel: rules.Duel, nodes: int) -> tuple[rules.Action, int]:
        """Its move, and its score in hundredths of its own pawn."""
        self._send(f"{self._position}\ngo nodes {nodes}")
        assert self._process.stdout
        score = 0
        for line in self._process.stdout:
            if match := _SCORE.search(line):
                value = int(match[2])
                score = value if match[1] == "cp" else MATE if value > 0 else -MATE
            if line.startswith("bestmove"):
                legal = {self._variant.uci(each): each for each in duel.legal_actions()}
                return legal[line.split()[1]], score
        raise RuntimeError("Fairy-Stockfish has stopped. Has `npm ci` been run?")

    def _send(self, command: str) -> None:
        print(command, file=self._process.stdin, flush=True)


@contextmanager
def running() -> Iterator["subprocess.Popen[str]"]:
    command = ["node", "--no-experimental-fetch", str(Path(__file__).with_name("uci.js"))]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        yield process
