"""What an action is about to lose, for a warning before it is played."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dueling import rules
from dueling.analysis.analyst import Analyst
from dueling.analysis.chances import moves_to_mate
from dueling.analysis.reasons import Kind, Reason, explain

_NODES = 1000
# More than any pawn, in hundredths of a bone.
_LEAST_LOSS = 260
_PLAIN_TO_SEE = (Kind.PIECE_LEFT, Kind.BAD_TRADE, Kind.FORK_ALLOWED)


@dataclass(frozen=True)
class LossQuestion:
    """Whether the next move can punish an action, where another action would have been safe.

    The reply may summon or promote to anything in the setup, so that should suppose no formula.
    """

    setup: rules.Setup
    position: rules.Position
    earlier: Sequence[rules.Position]
    action: rules.Action

    def answer(self) -> Reason | None:
        if self.position.muster:
            return None
        duel = rules.Duel(self.setup, self.position, self.earlier)
        analyst = Analyst(duel)
        (best,) = analyst.best(_NODES).actions
        if best == self.action or not (lines := analyst.compare([self.action, best], _NODES)):
            return None
        played, better = map(analyst.played_out, lines)
        if better.score - played.score < _LEAST_LOSS:
            return None
        reason = explain(duel, played, better)
        is_mate = reason.kind == Kind.MATE_ALLOWED and moves_to_mate(played.score) == -1
        return replace(reason, is_played=False) if is_mate or reason.kind in _PLAIN_TO_SEE else None
