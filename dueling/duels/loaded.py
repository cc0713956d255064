"""A stored duel, with what only the server keeps: its terms, its clocks and its offers."""

from functools import cached_property

from dueling.duels.models import Duel
from dueling.duels.proceedings import Proceedings
from dueling.duels.terms import Terms
from dueling.table.board import Board, Illegal
from larp.campaign.matches import uptime
from larp.campaign.matches.log import Log
from larp.campaign.matches.models import Action, Match
from larp.campaign.matches.steps import Step


def proceedings_after(action: Action | Step) -> Proceedings:
    return Proceedings.from_json(action.effects.get("proceedings", {}))


class LoadedBoard(Board):
    """A stored duel, real or practice."""

    log: Log

    def __init__(self, match: Match) -> None:
        super().__init__(str(match.uuid), match.settings, Log(match))

    @cached_property
    def terms(self) -> Terms:
        return Terms.from_json(self.settings.get("terms", {}))

    @cached_property
    def moment(self) -> int:
        """The uptime, read once, so that all of one request happens at one time."""
        return uptime.read()

    @property
    def proceedings(self) -> Proceedings:
        """The present proceedings, with the clocks as they read now."""
        stored = proceedings_after(self.log.actions[-1])
        return stored.with_clock(stored.clock and stored.clock.at(self.moment))

    @property
    def situation(self) -> str:
        return "In recess." if self.proceedings.in_recess else super().situation

    def require_in_time(self) -> None:
        """Refuse if a flag has fallen, even in the tick before that is recorded."""
        clock = self.proceedings.clock
        if clock and clock.fallen:
            side = clock.fallen.capitalize()
            raise Illegal("duel_over", f"The duel is over: {side}'s time ran out.")

    def require_in_play(self) -> None:
        super().require_in_play()
        self.require_in_time()
        if self.proceedings.in_recess:
            raise Illegal("in_recess", "The duel is in recess. Resume it first.")


class LoadedDuel(LoadedBoard):
    """A real duel, between two characters."""

    def __init__(self, duel: Duel) -> None:
        super().__init__(duel)
        self.duel = duel

    def __str__(self) -> str:
        # An operation id knows a repeated request by this.
        return self.id
