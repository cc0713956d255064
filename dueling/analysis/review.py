"""A duel's review: White's chances at each point, and the actions that threw chances away.

It goes from the last position to the first, so that each is judged knowing what came of it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import chess

from dueling import rules
from dueling.analysis import muster
from dueling.analysis.analyst import Analyst, Line
from dueling.analysis.chances import Mark, mark_for, moves_to_mate, winning_chances
from dueling.analysis.reasons import Kind, Reason, explain

# Later actions are not reviewed.
MOST_ACTIONS = 600
# The first look at each position gets a share of the whole, within these bounds.
_WHOLE_NODES, _FEWEST_NODES, _MOST_NODES = 240_000, 800, 2000
# How many times as far a suspected mistake is looked into.
_CLOSER = 2
# A mate that is further off than this is no mistake in a duel that was decided anyway.
_PLAIN_MATE = 2


@dataclass(frozen=True)
class Moment:
    """A position that a duel passed through."""

    position: rules.Position
    # Those before it that it could repeat.
    earlier: Sequence[rules.Position]
    # In canonical notation. None at the end, and where a referee set up another position.
    action: str | None


@dataclass(frozen=True)
class Fault:
    mark: Mark
    reason: Reason
    # What could have been played in its place: in canonical notation, and in words.
    better: str
    better_words: str

    @classmethod
    def of(cls, duel: rules.Duel, mark: Mark, reason: Reason, better: rules.Action) -> "Fault":
        return cls(mark, reason, str(better), f"{duel.describe(better)}.")


@dataclass(frozen=True)
class Finding:
    """White's chances at a moment, and what was wrong with the action that followed."""

    white_chances: float
    fault: Fault | None = None


def moments_of(steps: Sequence[tuple[str | None, rules.Position]]) -> list[Moment]:
    """Each step is a position, with the action that led to it or None if it was set up."""
    moments, run = [], list[rules.Position]()
    steps = steps[: MOST_ACTIONS + 1]
    for index, (arrival, position) in enumerate(steps):
        if arrival is None or not position.quiet_plies:
            run = []
        action = steps[index + 1][0] if index + 1 < len(steps) else None
        moments.append(Moment(position, tuple(run), action))
        run.append(position)
    return moments


class Reviewer:
    """Reviews a duel that has `length` moments. `nodes` counts the work that it has done."""

    def __init__(self, setup: rules.Setup, length: int) -> None:
        self.setup = setup
        self.nodes = 0
        self._look = max(_FEWEST_NODES, min(_MOST_NODES, _WHOLE_NODES // length))

    def backwards(self, moments: Sequence[Moment], after: float = 0.5) -> Iterator[Finding]:
        """Findings from the last moment to the first. `after` is White's chances after them."""
        for moment in reversed(moments):
            finding = self._find(moment, after)
            after = finding.white_chances
            yield finding

    def _find(self, moment: Moment, white_after: float) -> Finding:
        try:
            duel = rules.Duel(self.setup, moment.position, moment.earlier)
        except rules.Refusal:
            # A rule has been corrected since.
            return Finding(white_after)
        if duel.is_over:
            return Finding(final_chances(duel))
        action = next((each for each in duel.legal_actions() if str(each) == moment.action), None)
        if moment.position.muster:
            chances, fault = _judge_muster(duel, action)
        else:
            chances, fault = self._judge_play(duel, action, for_side(duel.to_act, white_after))
        return Finding(round(for_side(duel.to_act, chances), 3), fault)

    def _judge_play(
        self, duel: rules.Duel, action: rules.Action | None, after: float
    ) -> tuple[float, Fault | None]:
        analyst = Analyst(duel)
        best, fault = analyst.best(self._look), None
        chances = winning_chances(best.score)
        is_suspect = mark_for(chances - after) or moves_to_mate(best.score) > 0 or after == 0
        if action and action != best.actions[0] and is_suspect:
            best = analyst.best(self._look * _CLOSER)
            chances = winning_chances(best.score)
            pair = [action, best.actions[0]]
            if action != pair[1] and (lines := analyst.compare(pair, self._look * _CLOSER)):
                played, better = map(analyst.played_out, lines)
                chances = winning_chances(max(played.score, better.score))
                if mark := _mark(played, better, after):
                    fault = Fault.of(duel, mark, explain(duel, played, better), pair[1])
        self.nodes += analyst.nodes
        return chances, fault


def final_chances(duel: rules.Duel) -> float:
    """White's, in a duel that has ended on the board."""
    return 0.5 if duel.winner is None else float(duel.winner)


def for_side(color: chess.Color, white: float) -> float:
    """White's chances as a side's, or that side's as White's."""
    return white if color == chess.WHITE else 1 - white


def _mark(played: Line, better: Line, after: float) -> Mark | None:
    """Both the search beside the better action and that of the next position must show a loss."""
    kept = max(winning_chances(played.score), after)
    mark = mark_for(winning_chances(better.score) - kept)
    had, has = moves_to_mate(better.score), moves_to_mate(played.score)
    is_missed = has != 1 if had == 1 else 0 < had <= _PLAIN_MATE and has <= 0 and after < 1
    is_allowed = -_PLAIN_MATE <= has < 0 <= had
    return mark or (Mark.INACCURACY if is_missed or is_allowed else None)


def _judge_muster(duel: rules.Duel, action: rules.Action | None) -> tuple[float, Fault | None]:
    side = duel.to_act
    chances = winning_chances(muster.muster_score(duel, side))
    summons = muster.uncast(duel, side) if action else []
    if not action or not summons:
        return chances, None
    duel.push(action)
    mark = mark_for(chances - winning_chances(muster.muster_score(duel, side)))
    duel.pop()
    grimoire, left = duel.setup.duelist(side).grimoire, duel.pool_left(side)
    army = muster.describe_army(grimoire[summon.code].label for summon in summons)
    if not isinstance(action, rules.Summon):
        deed = f"left {left} of the budget unspent, which was enough for {army}"
        reason = Reason(Kind.BUDGET_UNSPENT, deed)
    elif mark == Mark.INACCURACY or action.code in (summon.code for summon in summons):
        # The worth of a summon is only an estimate.
        return chances, None
    else:
        deed = f"made for a weaker army. The same budget would have bought {army}"
        reason = Reason(Kind.BUDGET_WASTED, deed)
    return chances, Fault.of(duel, mark, reason, summons[0]) if mark else None
