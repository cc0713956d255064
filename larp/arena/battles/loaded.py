"""Where a stored battle meets its rules."""

from functools import cached_property

from larp.arena.battles.models import Battle
from larp.arena.battles.queries import get_battle
from larp.arena.battles.stored_setup import Frozen
from larp.arena.rules.state import Battle as State
from larp.base.refusals import Conflict
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.matches.log import Log


class LoadedBattle:
    """A battle with its log."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.log = Log(battle, through=battle.number)
        self.frozen = Frozen.from_settings(battle.settings)

    @classmethod
    def seen_by(cls, viewer: Viewer, battle: Battle) -> "LoadedBattle":
        """Load the battle afresh for the viewer. To write, call it inside the transaction."""
        return cls(get_battle(viewer, battle.uuid))

    @cached_property
    def state(self) -> State:
        """The present state, which recording a step keeps up to date."""
        return self.frozen.unpack(self.battle.state)

    def require_running(self) -> None:
        if self.battle.is_over:
            raise Conflict("battle_over", f"The battle is over. {self.battle.status}")
