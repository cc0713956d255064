"""Alpha-beta by iterative deepening, with quiescence and a transposition table."""

import random
import time
from contextlib import suppress
from typing import NamedTuple

from dueling import rules
from dueling.engine.candidates import Candidates
from dueling.engine.cursor import Cursor
from dueling.engine.levels import Skill
from dueling.rules import movegen

MATE = 1_000_000
_NEAR_MATE = MATE - 1000
_DEEPEST = 40
# A gain above this is a capture, a promotion or a strong summon, and is never searched less.
_FORCING = 120
_STALEMATE = {"draw": 0, "loss": -1, "win": 1}


class _OutOfTime(Exception):
    pass


class _Transposition(NamedTuple):
    depth: int
    lower: int
    upper: int
    best: rules.Action | None


class Search:
    """One search of one position. If it runs out of time, the cursor is left somewhere inside."""

    def __init__(self, cursor: Cursor, skill: Skill, deadline: float | None = None) -> None:
        self.cursor, self.state, self.skill = cursor, cursor.state, skill
        self.nodes = 0
        self._deadline = deadline
        self._candidates = Candidates(cursor.state)
        self._table: dict[tuple[int, int | None, int], _Transposition] = {}
        self._killers: dict[int, rules.Action] = {}

    def best(self, rng: random.Random) -> tuple[rules.Action, int]:
        """Returns the best action and its score. The side to act must have an action."""
        cursor, spread = self.cursor, self.skill.noise
        actions = sorted(movegen.legal_actions(self.state), key=str)
        tries = [(each, cursor.gain(each), rng.randint(0, spread)) for each in actions]
        tries.sort(key=lambda each: each[1] + each[2], reverse=True)
        choice, score = tries[0], cursor.score
        with suppress(_OutOfTime):
            for depth in range(self.skill.depth if len(tries) > 1 else 1):
                alpha = -2 * MATE
                # The best so far goes first, so whatever beats it is sound even if time runs out.
                for candidate in [choice, *(each for each in tries if each is not choice)]:
                    action, gain, noise = candidate
                    cursor.push(action, gain)
                    result = self._try(depth, alpha - noise, 2 * MATE, 1, is_first=alpha < -MATE)
                    cursor.pop()
                    noise *= abs(result) < _NEAR_MATE
                    if result + noise > alpha:
                        choice, score, alpha = candidate, result, result + noise
                if abs(score) > _NEAR_MATE:
                    break
        return choice[0], score

    def _try(self, depth: int, alpha: int, beta: int, ply: int, *, is_first: bool) -> int:
        """The score of the action just pushed. Any but the first is expected to be no better."""
        if not is_first and depth > 1 and beta > alpha + 1:
            score = -self._search(depth, -alpha - 1, -alpha, ply)
            if score <= alpha:
                return score
        return -self._search(depth, -beta, -alpha, ply)

    def _search(self, depth: int, alpha: int, beta: int, ply: int) -> int:
        cursor, state = self.cursor, self.state
        is_check = bool(state.board.checkers(state.turn))
        if cursor.is_drawn(2):
            return ply - MATE if is_check and not movegen.has_legal_action(state) else 0
        if depth <= 0 or ply > _DEEPEST:
            return self._quiesce(alpha, beta, ply, is_check)
        self._count_node()
        key = cursor.key, state.en_passant, len(state.salute)
        entry = self._table.get(key)
        if entry and entry.depth >= depth and (entry.lower >= beta or entry.upper <= alpha):
            return entry.lower if entry.lower >= beta else entry.upper
        actions = self._candidates.actions()
        if not actions:
            return (MATE - ply) * (-1 if is_check else _STALEMATE[state.setup.tradition.stalemate])

        tries = sorted(((cursor.gain(a), a) for a in actions), key=lambda t: t[0], reverse=True)
        forcing = sum(gain > _FORCING for gain, _ in tries)
        _bring_forward(tries, self._killers.get(ply), forcing)
        _bring_forward(tries, entry.best if entry else None, 0)
        # A check costs no depth, as long as the line is not already long.
        depth += is_check and ply < 2 * depth
        best_score, best, floor, lines = -2 * MATE, None, alpha, None
        for index, (gain, action) in enumerate(tries):
            # At the frontier the opponent may stand pat, so only a check can do better than this.
            if depth == 1 and index and cursor.score + gain <= alpha:
                lines = cursor.checking_lines() if lines is None else lines
                if not cursor.may_check(action, lines):
                    best_score = max(best_score, cursor.score + gain)
                    continue
            cursor.push(action, gain)
            is_late = depth > 2 and index > forcing + 3 and not is_check
            score = -self._search(depth - 2, -alpha - 1, -alpha, ply + 1) if is_late else beta
            if score > alpha:
                score = self._try(depth - 1, alpha, beta, ply + 1, is_first=index == 0)
            cursor.pop()
            if score > best_score:
                best_score, best, alpha = score, action, max(alpha, score)
                if score >= beta:
                    if gain <= _FORCING:
                        self._killers[ply] = action
                    break
        # A mate's score depends on its ply, so only its action is kept.
        is_plain = abs(best_score) < _NEAR_MATE
        lower = best_score if is_plain and best_score > floor else -2 * MATE
        upper = best_score if is_plain and best_score < beta else 2 * MATE
        self._table[key] = _Transposition(depth, lower, upper, best)
        return best_score

    def _quiesce(self, alpha: int, beta: int, ply: int, is_check: bool) -> int:
        cursor, state = self.cursor, self.state
        self._count_node()
        if ply > _DEEPEST:
            return cursor.score
        if is_check:
            return self._evade(alpha, beta, ply)
        best = cursor.score
        if best >= beta or state.turn in state.salute:
            return best
        alpha, checkers = max(alpha, best), state.board.checkers
        for _, gain, move in self._candidates.forcing(cursor, alpha - best):
            cursor.push(move, gain)
            if not checkers(not state.turn):
                best = max(best, -self._quiesce(-beta, -alpha, ply + 1, bool(checkers(state.turn))))
            cursor.pop()
            if best >= beta:
                break
            alpha = max(alpha, best)
        return max(best, alpha) if best < beta else best

    def _evade(self, alpha: int, beta: int, ply: int) -> int:
        cursor, best = self.cursor, ply - MATE
        tries = [(cursor.gain(action), action) for action in self._candidates.actions()]
        for gain, action in sorted(tries, key=lambda each: each[0], reverse=True):
            if cursor.score + gain <= alpha:
                return max(best, cursor.score + gain)
            cursor.push(action, gain)
            is_check = bool(self.state.board.checkers(self.state.turn))
            best = max(best, -self._quiesce(-beta, -alpha, ply + 1, is_check))
            cursor.pop()
            if best >= beta:
                break
            alpha = max(alpha, best)
        return best

    def _count_node(self) -> None:
        self.nodes += 1
        if self.nodes > self.skill.nodes:
            raise _OutOfTime
        if self._deadline and not self.nodes % 128 and time.monotonic() > self._deadline:
            raise _OutOfTime


def _bring_forward(
    tries: list[tuple[int, rules.Action]], action: rules.Action | None, place: int
) -> None:
    if action is not None:
        for index in range(place + 1, len(tries)):
            if tries[index][1] == action:
                tries.insert(place, tries.pop(index))
                return
