"""How fast legal actions are listed, beside python-chess and Fairy-Stockfish."""

import hashlib
import random
import statistics
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import product
from string import ascii_uppercase
from types import ModuleType

import chess

from dueling.rules import (
    DONE,
    TRADITIONS,
    Action,
    Duel,
    Duelist,
    Formula,
    Move,
    Movement,
    Piece,
    Setup,
    Summon,
)
from dueling.rules.state import DuelState
from dueling.rules.status import Status
from larp.campaign.formulas.starters import starter_cards
from larp.site.bench.figure import Figure

Listing = Callable[[], object]

TARGETS = {"starters": 1.0, "bending pieces": 2.0}
"""For each army, the most time that a listing may take, as a multiple of python-chess's."""
PYFFISH_TARGET = 0.1

_BONES = 26
_PLIES = (10, 40)
_LEARNED = 4
_SUMMON_CHANCE = 0.2
_PYFFISH_POSITIONS = 10
_BENDING = ("FyafsF", "WyafsW", "afsF", "nZ", "zB", "zR", "qN", "qK")
_BENDING_COST = 4

pyffish: ModuleType | None = None
with suppress(ImportError):  # It is only a development dependency.
    pyffish = import_module("pyffish")


def measure_moves(*, positions: int = 200, rounds: int = 25) -> list[Figure]:
    """Times the listing of legal actions in seeded mid-game positions.

    Every round lists each position once for each contender in turn, so noise hits all alike.
    Processor times and ratios are medians over the rounds. Nothing caches a position's actions.
    """
    rng = random.Random(1)
    armies = {"starters": starter_formulas(), "bending pieces": (_bending_formulas(), set[str]())}
    targets = {}

    boards = [_orthodox_middlegame(rng) for _ in range(positions)]
    listings: dict[str, Sequence[Listing]] = {
        "python-chess": [partial(_list_orthodox, board) for board in boards]
    }
    for army, tradition in product(armies, TRADITIONS):
        name = f"{tradition}, {army}"
        duels = [mid_duel(rng, tradition, *armies[army]) for _ in range(positions)]
        listings[name], targets[name] = [duel.legal_actions for duel in duels], TARGETS[army]
        if pyffish is not None and army == "starters":  # It has no lines that bend.
            comparable = [duel for duel in duels if _has_only_lettered_atoms(duel.setup)]
            listings[f"pyffish, {name}"] = [
                FairyVariant(duel.setup).listing(duel) for duel in comparable[:_PYFFISH_POSITIONS]
            ]
    times = _time({name: calls for name, calls in listings.items() if calls}, rounds)

    figures = [
        Figure(f"Legal moves: {name}", statistics.median(means), "µs")
        for name, means in times.items()
    ]
    for name, target in targets.items():
        ratio = _ratio(times[name], times["python-chess"])
        figures.append(Figure(f"Legal moves: {name} / python-chess", ratio, "x", target))
        if fairy_times := times.get(f"pyffish, {name}"):
            ratio = _ratio(times[name], fairy_times)
            figures.append(Figure(f"Legal moves: {name} / pyffish", ratio, "x", PYFFISH_TARGET))
    return figures


def yardstick() -> Figure:
    """How quick this machine is just now, by python-chess's time to list a position's moves."""
    rng = random.Random(1)
    calls = [partial(_list_orthodox, _orthodox_middlegame(rng)) for _ in range(200)]
    (means,) = _time({"python-chess": calls}, rounds=25).values()
    return Figure("Yardstick: python-chess's legal moves", statistics.median(means), "µs")


def _time(listings: dict[str, Sequence[Listing]], rounds: int) -> dict[str, list[float]]:
    """Returns each contender's mean time for a call, in microseconds, round by round."""
    means: dict[str, list[float]] = {name: [] for name in listings}
    for _ in range(rounds):
        for name, calls in listings.items():
            started = time.process_time()
            for call in calls:
                call()
            means[name].append((time.process_time() - started) / len(calls) * 1e6)
    return means


def _ratio(ours: list[float], theirs: list[float]) -> float:
    return statistics.median(our / their for our, their in zip(ours, theirs, strict=True))


def _list_orthodox(board: chess.Board) -> list[chess.Move]:
    return list(board.legal_moves)


def _orthodox_middlegame(rng: random.Random) -> chess.Board:
    while True:
        board, plies = chess.Board(), rng.randint(*_PLIES)
        while board.ply() < plies and (moves := _list_orthodox(board)):
            board.push(rng.choice(moves))
        if not board.is_game_over():
            return board


def starter_formulas() -> tuple[list[Formula], set[str]]:
    """All of them, and the codes of the common ones."""
    starters = starter_cards()
    formulas = [Formula.from_json(entry["code"], entry) for entry in starters]
    common = {entry["code"] for entry in starters if entry["rarity"] == "common"}
    return formulas, common


def _bending_formulas() -> list[Formula]:
    """Priced so low that each side fields six or more of them."""
    return [
        Formula(letter * 2, Movement.parse(text), _BENDING_COST, limit=3)
        for letter, text in zip(ascii_uppercase, _BENDING, strict=False)
    ]


def mid_duel(rng: random.Random, name: str, formulas: list[Formula], common: set[str]) -> Duel:
    """Plays at random, both sides knowing the common formulas and the same few others."""
    tradition = TRADITIONS[name]
    while True:
        learned = rng.sample([each for each in formulas if each.code not in common], _LEARNED)
        grimoire = {each.code: each for each in formulas if each.code in common or each in learned}
        duelist = Duelist(_BONES + tradition.base_pool, grimoire)
        duel = Duel(Setup(tradition, duelist, duelist))
        while duel.status == Status.MUSTER:
            summons = [action for action in duel.legal_actions() if action != DONE]
            duel.push(rng.choice(summons or [DONE]))
        for _ in range(rng.randint(*_PLIES)):
            if actions := duel.legal_actions():
                # Left to chance, summons would empty the pool before the middle game.
                kind = Summon if rng.random() < _SUMMON_CHANCE else Move
                duel.push(rng.choice([a for a in actions if isinstance(a, kind)] or actions))
        if not duel.is_over:
            return duel


def _has_only_lettered_atoms(setup: Setup) -> bool:
    return not any("(" in formula.movement.text for formula in setup.white.grimoire.values())


class FairyVariant:
    """A setup as Fairy-Stockfish reads it, for play after the muster and the salute.

    The tradition must be a shipped one, and both sides must share a grimoire of at most 24.
    """

    def __init__(self, setup: Setup) -> None:
        grimoire, has_muster = setup.white.grimoire, setup.tradition.summoning == "muster"
        self.letters = dict(zip(grimoire, "abcdefghijlmnoqrstuvwxyz", strict=False))
        pawn_ranks = (1, 8) if has_muster else (2, 7)
        options = {
            **{"pawn": "p", "king": "k", "castling": "false"},
            "pieceDrops": "false" if has_muster else "true",
            **dict.fromkeys(["knight", "bishop", "rook", "queen"], "-"),
            **{
                f"customPiece{number}": f"{letter}:{grimoire[code].movement}"
                for number, (code, letter) in enumerate(self.letters.items(), start=1)
            },
            "promotionPieceTypes": "".join(self.letters.values()),
            "dropRegionWhite": "*1",
            "dropRegionBlack": "*8",
            "doubleStepRegionWhite": f"*{pawn_ranks[0]}",
            "doubleStepRegionBlack": f"*{pawn_ranks[1]}",
            "startFen": "4k3/8/8/8/8/8/8/4K3 w - - 0 1",
        }
        config = "".join(f"{key} = {value}\n" for key, value in options.items())
        # It keeps every variant for the life of the process, under its name.
        self.name = f"duel{hashlib.sha256(config.encode()).hexdigest()[:16]}"
        self.config = f"[{self.name}:chess]\n{config}"

    def listing(self, duel: Duel) -> Callable[[], list[str]]:
        """Returns a call of pyffish's `legal_moves` on the duel's position as it is now."""
        if pyffish is None:
            raise RuntimeError("pyffish is not installed")
        if self.name not in pyffish.variants():
            pyffish.load_variant_config(self.config)
        return partial(pyffish.legal_moves, self.name, self.fen(duel), [])

    def uci(self, action: Action) -> str:
        if isinstance(action, Summon):
            return f"{self.letters[action.code].upper()}@{chess.square_name(action.square)}"
        squares, _, code = str(action).partition("=")
        return squares + self.letters.get(code, "")

    def fen(self, duel: Duel) -> str:
        position = duel.position
        ranks = (
            "".join(
                self._symbol(position.pieces.get(chess.square(file, rank))) for file in range(8)
            )
            for rank in reversed(range(8))
        )
        board = "/".join(ranks)
        for run in range(8, 0, -1):
            board = board.replace("." * run, str(run))
        # pyffish knows no pools or limits, so its hand holds whatever they allow just now.
        codes = DuelState(duel.setup, position).hands[duel.to_act].castable()
        codes = codes if duel.setup.tradition.summoning == "play" else ()
        hand = "".join(self._symbol(Piece(duel.to_act, code)) for code in codes)
        hand = hand and f"[{hand}]"
        passed = "-" if position.en_passant is None else chess.square_name(position.en_passant)
        return f"{board}{hand} {'w' if duel.to_act else 'b'} - {passed} 0 1"

    def _symbol(self, piece: Piece | None) -> str:
        if piece is None:
            return "."
        letter = ({"wizard": "k", "pawn": "p"} | self.letters)[piece.kind]
        return letter.upper() if piece.color == chess.WHITE else letter
