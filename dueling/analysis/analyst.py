"""Searches of one position. Each is limited by nodes, so it always gives the same answer."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from dueling import rules
from dueling.engine.cursor import Cursor
from dueling.engine.levels import Skill
from dueling.engine.mates import mate_in_one
from dueling.engine.search import MATE, Search
from dueling.rules.state import DuelState

_DEEPEST = 30
_LONGEST_LINE = 7
_LONGEST_EXCHANGE = 6
_GLANCE = Skill(depth=1, noise=0, nodes=400)


class Line(NamedTuple):
    """An action with the play that is expected after it, and its score for the side to act."""

    score: int
    actions: list[rules.Action]


class Analyst:
    """Looks into a position after the muster. `nodes` counts the work that it has done."""

    def __init__(self, duel: rules.Duel) -> None:
        self.duel = duel
        self.nodes = 0
        # The search takes a second coming of a position for a draw, but only a third is one.
        earlier = duel.earlier
        times = Counter((past.pieces, past.to_act) for past in earlier)
        self._earlier = [past for past in earlier if times[past.pieces, past.to_act] > 1]

    def best(self, nodes: int) -> Line:
        """The best action alone, with its score. The duel must not be over."""
        if mate := mate_in_one(self._cursor()):
            return Line(MATE - 1, [mate])
        legal = self.duel.legal_actions()
        # With no choice to make, the search would not look ahead.
        if len(legal) == 1 and (lines := self.compare(legal, nodes)):
            return Line(lines[0].score, legal)
        search = Search(self._cursor(), Skill(_DEEPEST, 0, nodes))
        action, score = search.best(random.Random(0))
        self.nodes += search.nodes
        return Line(score, [action])

    def compare(self, actions: Sequence[rules.Action], nodes: int) -> list[Line]:
        """A line for each action, all searched to one depth. Empty if the nodes are too few."""
        search = Search(self._cursor(), Skill(_DEEPEST, 0, nodes))
        lines = [Line(*each) for each in search.weigh(actions)]
        self.nodes += search.nodes
        return lines

    def played_out(self, line: Line) -> Line:
        """The line, checked by the rules, and carried on to the end of any exchange."""
        duel = rules.Duel(self.duel.setup, self.duel.position, self.duel.earlier)
        duel.push(line.actions[0])
        # The search tries only the strongest summons, and a weak one may mate.
        if not duel.is_over and (mate := mate_in_one(Cursor(duel.setup, duel.position))):
            return Line(2 - MATE, [line.actions[0], mate])
        actions = line.actions[:1]
        for action in line.actions[1:_LONGEST_LINE]:
            if action not in duel.legal_actions():
                break
            duel.push(action)
            actions.append(action)
        for _ in range(_LONGEST_EXCHANGE):
            if duel.is_over:
                break
            search = Search(Cursor(duel.setup, duel.position), _GLANCE)
            action = search.best(random.Random(0))[0]
            self.nodes += search.nodes
            if not duel.is_check() and not _wins_material(duel, action):
                break
            duel.push(action)
            actions.append(action)
        return Line(line.score, actions)

    def _cursor(self) -> Cursor:
        return Cursor(self.duel.setup, self.duel.position, self._earlier)


def _wins_material(duel: rules.Duel, action: rules.Action) -> bool:
    if not isinstance(action, rules.Move):
        return False
    return bool(action.promotion) or DuelState(duel.setup, duel.position).victim(action) is not None
