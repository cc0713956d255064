"""Alpha-beta by iterative deepening, which spends its effort on the likeliest actions.

It has a transposition table, quiescence, null moves, futility, and reductions of late actions.
Depths are in plies, and margins in hundredths of a bone.
"""

import math
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

from dueling import rules
from dueling.engine.candidates import HISTORY_SIZE, QUIET, RISKY, SHARP, Candidates
from dueling.engine.cursor import Cursor
from dueling.engine.evaluation import Evaluator, Forces
from dueling.engine.levels import Skill
from dueling.rules import Move, movegen

MATE = 1_000_000
_NEAR_MATE, _BEYOND = MATE - 1000, 2 * MATE
_DEEPEST = 48
_STALEMATE = {"draw": 0, "loss": -1, "win": 1}
# For each ply left: how far ahead a side must be to stop, and how far behind to skip quiet moves.
_SECURE, _FUTILE = 130, 170
# What a capture may gain beyond the piece that it takes.
_WINDFALL = 220
_ASPIRATION = 60
_MOST_HISTORY = 1000
# By depth and then by how many actions came before: the plies by which one is searched less.
_REDUCTION = [
    [int(0.7 + math.log(depth or 1) * math.log(count or 1) / 1.9) for count in range(64)]
    for depth in range(2 * _DEEPEST)
]
# The kind of the best action of an earlier search, and of a sound capture.
_FIRST = SHARP + 1

# A depth, the bounds on the score at that depth, and the best action.
_Transposition = tuple[int, int, int, rules.Action | None]


class _OutOfTime(Exception):
    pass


class Search:
    """One search of one position. If it runs out of time, the cursor is left somewhere inside."""

    def __init__(self, cursor: Cursor, skill: Skill, deadline: float | None = None) -> None:
        self.cursor, self.state, self.skill = cursor, cursor.state, skill
        self.nodes = 0
        self._deadline = deadline
        self._evaluator = Evaluator(cursor.state)
        self._candidates = Candidates(cursor.state, self._evaluator)
        self._judged: dict[int, tuple[int, Forces, Forces]] = {}
        self._table: dict[object, _Transposition] = {}
        # By side, how each quiet action has done. By ply, the last two that refuted a line.
        self._history = [[0] * HISTORY_SIZE, [0] * HISTORY_SIZE]
        self._killers = [[0, 0] for _ in range(_DEEPEST + 1)]
        self._standing = [0] * (_DEEPEST + 1)

    def best(self, rng: random.Random) -> tuple[rules.Action, int]:
        """Returns the best action and its score. The side to act must have an action."""
        score, own, other = self._judge()
        self._standing[0] = score
        actions = sorted(movegen.legal_actions(self.state), key=str)
        ranked = self._candidates.ranked(actions, own, other, self._history[0])
        tries = [(action, kind, rng.randint(0, self.skill.noise)) for _, kind, _, action in ranked]
        doubt, usual, breadth = 0.0, self.skill.usual_nodes, self.skill.breadth or len(tries)
        with suppress(_OutOfTime):
            for depth in range(self.skill.depth if len(tries) > 1 else 1):
                alpha, before, favourite = -_BEYOND, score, tries[0][0]
                # The best so far goes first, so whatever beats it is sound even if time runs out.
                for count, (action, kind, noise) in enumerate(list(tries)):
                    is_spare = depth and count >= breadth and kind < SHARP
                    if is_spare and alpha > before - _FUTILE:
                        continue
                    self.cursor.push(action)
                    if count:
                        less = _REDUCTION[depth][min(count, 63)] - 1 if kind < SHARP else 0
                        result = self._challenge(depth, alpha - noise, _BEYOND, 1, less)
                    else:
                        result = self._aspire(depth, score)
                    self.cursor.pop()
                    noise *= abs(result) < _NEAR_MATE
                    if result + noise > alpha:
                        score, alpha = result, result + noise
                        tries.insert(0, tries.pop(count))
                # A longer mate may have been seen before a shorter one.
                if MATE - abs(score) <= depth + 1:
                    break
                # A change of mind, or a falling score, earns more time.
                fall = min(1.0, max(0, before - score) / 150)
                doubt = doubt / 2 + (tries[0][0] is not favourite) + fall
                if usual and self.nodes > usual * (0.55 + 0.4 * min(doubt, 2.0)):
                    break
        return tries[0][0], score

    def weigh(self, actions: Sequence[rules.Action]) -> list[tuple[int, list[rules.Action]]]:
        """Each action's score and expected line, from the deepest search that all have had."""
        self._standing[0] = standing = self._judge()[0]
        weighed: list[tuple[int, list[rules.Action]]] = []
        with suppress(_OutOfTime):
            for depth in range(self.skill.depth):
                deeper = []
                for count, action in enumerate(actions):
                    self.cursor.push(action)
                    score = self._aspire(depth, weighed[count][0] if weighed else standing)
                    deeper.append((score, [action, *self._line(depth)]))
                    self.cursor.pop()
                weighed = deeper
                if all(MATE - abs(score) <= depth + 1 for score, _ in weighed):
                    break
        return weighed

    def _line(self, length: int) -> list[rules.Action]:
        """The best actions from here on, as far as the table has them."""
        key = self._table_key()
        action = self._table[key][3] if length and key in self._table else None
        if action is None:
            return []
        self.cursor.push(action)
        line = [action, *self._line(length - 1)]
        self.cursor.pop()
        return line

    def _aspire(self, depth: int, guess: int) -> int:
        """The score of the action just pushed, looked for first near the guess."""
        is_check = self._is_check()
        width = _ASPIRATION if depth > 2 and abs(guess) < _NEAR_MATE else _BEYOND
        while True:
            score = -self._search(depth, -guess - width, -guess + width, 1, is_check)
            if abs(score - guess) < width:
                return score
            guess, width = score, width * 3 if abs(score) < _NEAR_MATE else 2 * _BEYOND

    def _challenge(self, depth: int, alpha: int, beta: int, ply: int, less: int) -> int:
        """The score of the action just pushed, which is expected to be no better than alpha."""
        is_check = self._is_check()
        less = min(less - is_check, depth - 1)
        if less > 0:
            score = -self._search(depth - less, -alpha - 1, -alpha, ply, is_check)
            if score <= alpha:
                return score
        score = -self._search(depth, -alpha - 1, -alpha, ply, is_check)
        if alpha < score < beta:
            return -self._search(depth, -beta, -alpha, ply, is_check)
        return score

    def _search(
        self, depth: int, alpha: int, beta: int, ply: int, is_check: bool, may_pass: bool = True
    ) -> int:
        cursor, state = self.cursor, self.state
        if cursor.is_drawn(2):
            return ply - MATE if is_check and not movegen.has_legal_action(state) else 0
        if depth <= 0 or ply >= _DEEPEST:
            return self._quiesce(alpha, beta, ply, is_check)
        key = self._table_key()
        known_depth, lower, upper, hint = self._table.get(key) or (0, -_BEYOND, _BEYOND, None)
        if known_depth >= depth and (lower >= beta or upper <= alpha):
            return lower if lower >= beta else upper
        self._count_node()

        standing, own, other = self._judge()
        self._standing[ply] = standing
        if is_check:
            # A check costs no depth, as long as the line is not already long.
            depth += ply < 3 * depth
        elif beta == alpha + 1 and abs(beta) < _NEAR_MATE:
            hope = min(max(standing, lower), upper)
            if depth <= 6 and hope - _SECURE * depth >= beta:
                return hope
            if may_pass and depth > 1 and hope >= beta and own.summons and not state.salute:
                passed = cursor.pass_turn()
                left = depth - 3 - depth // 4 - min(2, (hope - beta) // 300)
                score = -self._search(left, -beta, -alpha, ply + 1, False, may_pass=False)
                cursor.pass_turn(passed)
                if score >= beta:
                    return score if score < _NEAR_MATE else beta
        # With no hint the order is poor, so a shallower look comes first.
        depth -= depth > 3 and hint is None

        score, best = self._try_actions(depth, alpha, beta, ply, is_check, hint, own, other)
        if score == -_BEYOND:
            return (MATE - ply) * (-1 if is_check else _STALEMATE[state.setup.tradition.stalemate])
        # A mate's score depends on its ply, so only its action is kept.
        is_plain = abs(score) < _NEAR_MATE
        lower = score if is_plain and score > alpha else -_BEYOND
        upper = score if is_plain and score < beta else _BEYOND
        self._table[key] = depth, lower, upper, best or hint
        return score

    def _try_actions(
        self,
        depth: int,
        alpha: int,
        beta: int,
        ply: int,
        is_check: bool,
        hint: rules.Action | None,
        own: Forces,
        other: Forces,
    ) -> tuple[int, rules.Action | None]:
        """The best score, and its action if that beats alpha. It is -_BEYOND with no action."""
        cursor, color, checkers = self.cursor, self.state.turn, self.state.board.checkers
        standing, history = self._standing[ply], self._history[color]
        is_principal = beta > alpha + 1
        is_improving = ply < 2 or standing > self._standing[ply - 2]
        patience = (3 + depth * depth) // (1 if is_improving or is_principal else 2) + 1
        ceiling = standing + 60 + _FUTILE * depth
        reductions = _REDUCTION[depth]
        best_score, best, count = -_BEYOND, None, 0
        failed: list[int] = []
        for kind, index, action in self._in_order(ply, is_check, hint, own, other):
            if kind < SHARP and best_score > -_NEAR_MATE and not is_check:
                if ceiling <= alpha:
                    best_score = max(best_score, ceiling)
                    continue
                if len(failed) >= patience or (kind == RISKY and depth <= 4):
                    continue
            cursor.push(action)
            if kind == _FIRST and checkers(color):
                cursor.pop()
                continue
            if count:
                less = 0
                if depth > 2 and kind != _FIRST:
                    less = reductions[min(count + 1, 63)] + (not is_improving) + QUIET - kind
                    less -= is_principal + is_check + history[index] // 500
                score = self._challenge(depth - 1, alpha, beta, ply + 1, less)
            else:
                score = -self._search(depth - 1, -beta, -alpha, ply + 1, bool(checkers(not color)))
            cursor.pop()
            count += 1
            best_score = max(best_score, score)
            if score > alpha:
                best, alpha = action, score
                if score >= beta:
                    self._remember(ply, depth, index, failed)
                    break
            if index:
                failed.append(index)
        return best_score, best

    def _in_order(
        self, ply: int, is_check: bool, hint: rules.Action | None, own: Forces, other: Forces
    ) -> Iterator[tuple[int, int, rules.Action]]:
        """Each action's kind, its place in the history or 0, and itself. The first may be illegal.

        Most searches stop early, so the legal actions are listed only once they are needed.
        """
        state = self.state
        # By identity, since moves are slow to compare and nearly all are made only once.
        tried: dict[int, rules.Action] = {}
        if hint:
            tried[id(hint)] = hint
            yield _FIRST, self._candidates.history_index(hint), hint
        if not is_check and not state.salute:
            for _, _, move in self._candidates.captures(own, other):
                if move is not hint:
                    tried[id(move)] = move
                    yield _FIRST, 0, move
        history, (first, second) = self._history[state.turn], self._killers[ply]
        history[first] += 2500
        history[second] += 2000
        ranked = self._candidates.ranked(self._candidates.legal(), own, other, history)
        history[first] -= 2500
        history[second] -= 2000
        for _, kind, index, action in ranked:
            if id(action) not in tried:
                yield kind, index, action

    def _remember(self, ply: int, depth: int, index: int, failed: list[int]) -> None:
        """Notes that an action refuted a line, after these had not."""
        if not index:
            return
        history, killers = self._history[self.state.turn], self._killers[ply]
        if killers[0] != index:
            killers[:] = index, killers[0]
        credit = min(400, 12 * depth * depth + 10)
        history[index] += credit - history[index] * credit // _MOST_HISTORY
        for each in failed:
            history[each] -= credit + history[each] * credit // _MOST_HISTORY

    def _quiesce(self, alpha: int, beta: int, ply: int, is_check: bool) -> int:
        cursor, state = self.cursor, self.state
        self._count_node()
        if is_check and ply < _DEEPEST:
            return self._evade(alpha, beta, ply)
        standing, own, other = self._judge()
        if standing >= beta or state.salute or ply >= _DEEPEST:
            return standing
        best, alpha = standing, max(alpha, standing)
        color, checkers = state.turn, state.board.checkers
        for _, gain, move in self._candidates.captures(own, other):
            if standing + gain + _WINDFALL <= alpha:
                best = max(best, standing + gain + _WINDFALL)
                continue
            cursor.push(move)
            if not checkers(color):
                best = max(best, -self._quiesce(-beta, -alpha, ply + 1, bool(checkers(not color))))
            cursor.pop()
            if best >= beta:
                break
            alpha = max(alpha, best)
        return best

    def _evade(self, alpha: int, beta: int, ply: int) -> int:
        cursor, best = self.cursor, ply - MATE
        actions, pieces = self._candidates.legal(), self.state.board.pieces
        # Captures come first. Of the rest, two that escape the mate are enough.
        actions.sort(key=lambda each: type(each) is not Move or each.to_square not in pieces)
        for count, action in enumerate(actions):
            if count > 1 and best > -_NEAR_MATE:
                break
            cursor.push(action)
            best = max(best, -self._quiesce(-beta, -alpha, ply + 1, self._is_check()))
            cursor.pop()
            if best >= beta:
                break
            alpha = max(alpha, best)
        return best

    def _table_key(self) -> object:
        state, key = self.state, self.cursor.key
        return (key, state.en_passant, state.salute) if state.salute or state.en_passant else key

    def _is_check(self) -> bool:
        return bool(self.state.board.checkers(self.state.turn))

    def _judge(self) -> tuple[int, Forces, Forces]:
        key = self.cursor.key
        if (judged := self._judged.get(key)) is None:
            judged = self._judged[key] = self._evaluator.judge()
        return judged

    def _count_node(self) -> None:
        self.nodes += 1
        if self.nodes > self.skill.nodes:
            raise _OutOfTime
        if self._deadline and not self.nodes % 128 and time.monotonic() > self._deadline:
            raise _OutOfTime
