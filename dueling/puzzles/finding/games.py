"""The best puzzle of one game, as questions for the engine's process."""

import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import chess

from dueling import rules
from dueling.engine.cursor import Cursor
from dueling.engine.levels import Skill
from dueling.engine.material import material
from dueling.engine.player import act
from dueling.puzzles.finding.problem import Formulas, Needs, Problem, lift
from dueling.puzzles.finding.proof import OutOfEffort, Prover, Turn
from dueling.rules import movegen
from dueling.rules.piece import WIZARD
from dueling.rules.state import DuelState

LONGEST_MATE = 3
# Positions visited for one game: in looking for mates, and again in proving them.
_EFFORT = 5000
# A solver who is further ahead than this, in hundredths of a bone, has no need of a trick.
_LARGEST_LEAD = 900
_FEWEST_ACTIONS = 10

_HASTY = Skill(depth=1, noise=50, nodes=300)
_OPENING_PLIES, _MOST_PLIES = 10, 80
_RASHNESS = 0.35
# A side's budget, as a share of what so many copies of every formula would cost.
_SHARE, _COPIES = (0.55, 0.95), 2


@dataclass(frozen=True)
class Found:
    problem: Problem
    needs: Needs
    solution: list[Turn]

    def to_json(self) -> dict[str, Any]:
        return {"problem": self.problem.to_json(), "needs": self.needs, "solution": self.solution}


@dataclass(frozen=True)
class DuelQuestion:
    """Look through a finished duel, as it is stored."""

    setup: Mapping[str, Any]
    positions: Sequence[Mapping[str, Any]]

    def answer(self) -> Found | None:
        positions = [rules.Position.from_json(each) for each in self.positions]
        return best_puzzle(rules.Setup.from_json(self.setup), positions)


@dataclass(frozen=True)
class SelfPlayQuestion:
    """Play a few games with these formulas, and stop at the first with more than a mate in one."""

    tradition: rules.Tradition
    formulas: tuple[rules.Formula, ...]
    seed: int
    games: int = 3

    def answer(self) -> Found | None:
        rng, best = random.Random(self.seed), None
        for _ in range(self.games):
            duel = self._play(rng)
            best = best_puzzle(duel.setup, [*duel.earlier, duel.position]) or best
            if best and len(best.solution) > 1:
                break
        return best

    def _play(self, rng: random.Random) -> rules.Duel:
        whole = sum(each.cost * min(each.limit, _COPIES) for each in self.formulas)
        grimoire = {each.code: each for each in self.formulas}
        duelist = rules.Duelist(round(whole * rng.uniform(*_SHARE)), grimoire)
        duel, plies = rules.Duel(rules.Setup(self.tradition, duelist, duelist)), 0
        while plies < _MOST_PLIES and not duel.is_over:
            plies += not duel.position.muster
            is_rash = plies > _OPENING_PLIES and rng.random() < _RASHNESS
            if steps := is_rash and _rash_steps(duel):
                duel.push(rng.choice(steps))
            else:
                duel.push(act(duel, _HASTY, rng, grimoire))
        return duel


def _rash_steps(duel: rules.Duel) -> list[rules.Move]:
    """The wizard's steps forward or aside, which meet mates while the armies are still level."""
    pieces, forward = duel.position.pieces, 1 if duel.to_act == chess.WHITE else -1
    steps = (
        action
        for action in duel.legal_actions()
        if isinstance(action, rules.Move) and pieces[action.from_square].kind == WIZARD
    )
    return sorted((s for s in steps if (s.to_square - s.from_square) * forward >= -1), key=str)


def best_puzzle(setup: rules.Setup, positions: Sequence[rules.Position]) -> Found | None:
    """The longest mate that can be proved in a game. One is enough: the rest are its twins."""
    effort = _EFFORT
    for turns, problem, formulas in _leads(setup, positions):
        # A long proof may not starve the short ones that come after it.
        allowed = effort * 3 // 4 if turns == LONGEST_MATE else effort
        prover = Prover(Cursor(problem.setup(formulas), problem.position), allowed)
        with suppress(OutOfEffort):
            if solution := prover.solution(turns):
                return Found(problem, problem.needs(formulas), solution)
        effort -= allowed - prover.effort
    return None


def _leads(
    setup: rules.Setup, positions: Sequence[rules.Position]
) -> list[tuple[int, Problem, Formulas]]:
    """The positions worth a proof, longest mate first.

    They have a mate by checks, or come a turn before one, where a quiet action may have forced it.
    """
    leads, effort = [], _EFFORT
    by_checks: dict[int, int] = {}
    with suppress(OutOfEffort):
        for index in reversed(range(len(positions))):
            if not (lifted := lift(setup, positions, index)):
                continue
            problem, formulas = lifted
            cursor = Cursor(problem.setup(formulas), problem.position)
            if not _is_contested(cursor.state):
                continue
            prover = Prover(cursor, effort)
            lengths = range(1, LONGEST_MATE + 1)
            if turns := next((n for n in lengths if prover.can_mate(n, by_checks=True)), 0):
                by_checks[index] = turns
                leads.append((turns, problem, formulas))
            elif (later := by_checks.get(index + 2, LONGEST_MATE)) < LONGEST_MATE:
                leads.append((later + 1, problem, formulas))
            effort = prover.effort
    return sorted(leads, key=lambda lead: -lead[0])


def _is_contested(state: DuelState) -> bool:
    lead = material(state, state.turn) - material(state, not state.turn)
    return lead <= _LARGEST_LEAD and len(movegen.legal_actions(state)) >= _FEWEST_ACTIONS
