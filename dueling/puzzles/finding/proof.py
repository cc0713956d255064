"""Proving that a mate is forced, and that only one action forces it.

Every legal action of both sides is counted. Two promotions on one square are two actions, and so
are two summons. Only checkmate is a mate, whatever the tradition makes of stalemate.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypedDict

from dueling import rules
from dueling.engine.cursor import Cursor
from dueling.engine.material import value_of
from dueling.engine.mates import mate_in_one
from dueling.rules import movegen


class Turn(TypedDict):
    """One of the solver's turns, in canonical notation."""

    action: str
    # The best defence. None after the mate.
    reply: str | None
    # By wrong action, a reply that escapes. One that ends the duel has none, and nor has one on
    # the last turn that gives no check.
    escapes: dict[str, str]


class OutOfEffort(Exception):
    """The prover has visited all the positions that it was allowed."""


class Prover:
    """Answers questions about a cursor's position, and leaves the cursor as it found it."""

    def __init__(self, cursor: Cursor, effort: int) -> None:
        self.cursor, self.state = cursor, cursor.state
        self.effort = effort
        # By the turns left, the reply that last escaped, which will most often do so again.
        self._escaped: dict[int, rules.Action] = {}

    def can_mate(self, turns: int, *, by_checks: bool = False) -> bool:
        """Whether the side to act can force mate within so many turns.

        `by_checks` tries only checks, which is quick and may miss a mate.
        """
        if turns == 1:
            return mate_in_one(self.cursor) is not None
        checks, others = self._checks_and_others()
        for action in checks if by_checks else checks + others:
            with self._after(action):
                if self._is_lost(turns - 1, by_checks):
                    return True
        return False

    def solution(self, turns: int) -> list[Turn] | None:
        """The line of a mate in exactly so many turns, with one action that works at each.

        Returns None if there is a quicker mate, or no such line.
        """
        if turns > 1 and self.can_mate(turns - 1):
            return None
        keys, escapes = [], {}
        checks, others = self._checks_and_others()
        for action in checks + others:
            with self._after(action):
                if self._is_mate() or self._wins_by_stalemate():
                    keys.append(action)
                elif (turns > 1 or action in checks) and (replies := self._replies()):
                    # The likeliest reply comes first, since the solver will be shown it.
                    replies.sort(key=self._appeal)
                    if escape := self._escape(replies, turns - 1):
                        escapes[str(action)] = str(escape)
                    else:
                        keys.append(action)
            if len(keys) > 1:
                return None
        if not keys:
            return None
        with self._after(keys[0]):
            if turns == 1:
                last = Turn(action=str(keys[0]), reply=None, escapes=escapes)
                return [last] if self._is_mate() else None
            for reply in sorted(self._replies(), key=self._appeal):
                with self._after(reply):
                    if rest := self.solution(turns - 1):
                        return [Turn(action=str(keys[0]), reply=str(reply), escapes=escapes), *rest]
        return None

    def _is_lost(self, turns: int, by_checks: bool) -> bool:
        """Whether the side to act is mated, or will be within so many of the other's turns."""
        replies = self._replies()
        if not replies:
            return self._is_mate()
        if (likely := self._escaped.get(turns)) in replies:
            replies.insert(0, replies.pop(replies.index(likely)))
        escape = self._escape(replies, turns, by_checks)
        if escape:
            self._escaped[turns] = escape
        return escape is None

    def _escape(
        self, replies: list[rules.Action], turns: int, by_checks: bool = False
    ) -> rules.Action | None:
        for reply in replies:
            with self._after(reply):
                if not turns or self.cursor.is_drawn(3):
                    return reply
                if not self.can_mate(turns, by_checks=by_checks):
                    return reply
        return None

    def _replies(self) -> list[rules.Action]:
        return [] if self.cursor.is_drawn(3) else movegen.legal_actions(self.state)

    def _checks_and_others(self) -> tuple[list[rules.Action], list[rules.Action]]:
        state, lines = self.state, self.cursor.checking_lines()
        checks: list[rules.Action] = []
        others: list[rules.Action] = []
        for action in movegen.legal_actions(state):
            is_check = False
            if self.cursor.may_check(action, lines):
                with state.after(action):
                    is_check = self._is_check()
            (checks if is_check else others).append(action)
        return checks, others

    def _is_check(self) -> bool:
        return bool(self.state.board.checkers(self.state.turn))

    def _is_mate(self) -> bool:
        return self._is_check() and not movegen.has_legal_action(self.state)

    def _wins_by_stalemate(self) -> bool:
        """It is no mate, but it would be unfair to call it wrong."""
        is_loss = self.state.setup.tradition.stalemate == "loss"
        return is_loss and not movegen.has_legal_action(self.state)

    def _appeal(self, reply: rules.Action) -> tuple[int, bool, str]:
        """Sorts the largest captures first, and then the wizard's own steps."""
        state, gain, is_step = self.state, 0, False
        if isinstance(reply, rules.Move):
            is_step = reply.from_square == state.board.wizard(state.turn)
            if (square := state.victim(reply)) is not None:
                taken = state.board.pieces[square]
                formula = state.setup.duelist(taken.color).grimoire.get(taken.kind)
                gain = 1 + (value_of(formula) if formula else 0)
        return -gain, not is_step, str(reply)

    @contextmanager
    def _after(self, action: rules.Action) -> Iterator[None]:
        if self.effort <= 0:
            raise OutOfEffort
        self.effort -= 1
        self.cursor.push(action)
        try:
            yield
        finally:
            self.cursor.pop()
