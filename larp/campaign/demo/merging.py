"""A pair of twins in the demo, to try merging on."""

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.roster import enrol_character
from larp.campaign.ledger.services import spend


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    staff = crew[Role.STAFF]
    for name, notes in (("Sir Reginald", "Owes the ferryman."), ("Sir Reginal", "Lost his horse.")):
        twin = enrol_character(staff, {"name": name, "bones": 20, "staff_notes": notes})
    spend(staff, twin, "silver", 3, "A room for the night")
