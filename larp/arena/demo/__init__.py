"""The arena's share of the demo."""

from larp.arena.demo import arena, stables
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    for part in (stables, arena):
        part.add_to_demo(crew)
