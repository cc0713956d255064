"""A death in the demo: one player's earlier character, who left a sword to their present one."""

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.bequests import bequests_of
from larp.campaign.characters.deaths import record_death
from larp.campaign.characters.roster import enrol_character
from larp.campaign.ledger.stocks import give_item


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    staff = crew[Role.STAFF]
    heir = staff.campaign.characters.get(name__startswith="Tamsin")
    corvin = enrol_character(staff, {"name": "Corvin Hale", "player": heir.player, "bones": 16})
    give_item(staff, corvin, "Notched sword", "It has been to the Hollow Stair and back.")
    items = [each.id for each in bequests_of(staff, corvin) if each.kind == "item"]
    cause = "Held the Hollow Stair alone while the others fled"
    record_death(staff, corvin, "dead", cause, successor=heir, carry_over=items)
