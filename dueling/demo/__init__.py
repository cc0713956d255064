"""The duel's share of the demo."""

from dueling.demo import challenges, duels, lab, ladder, practice, records, tournaments, traditions
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    for part in (practice, traditions, ladder, records, tournaments, duels, challenges, lab):
        part.add_to_demo(crew)
