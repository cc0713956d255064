"""The arena's share of the demo."""

from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.workflows.demo import arena, stables


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    for part in (stables, arena):
        part.add_to_demo(crew)
