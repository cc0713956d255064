"""The scenes' share of the demo."""

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.scenes.demo import cortex, mage_blade, ripples, traits


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    for part in (ripples, traits, mage_blade, cortex):
        part.add_to_demo(crew)
