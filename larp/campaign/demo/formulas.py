"""The demo's formulas: two of its own, and errata that leave cards to swap."""

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import own_characters
from larp.campaign.formulas.queries import get_formula
from larp.campaign.formulas.services import create_formula, revise_formula
from larp.campaign.learning.services import grant

_FEN_TOAD = {
    "code": "TOAD",
    "name": "Fen Toad",
    "movement": "DmF",
    "cost": 3,
    "limit": 2,
    "type": "beast",
    "rarity": "uncommon",
    "icon": "frog",
    "flavour": "Tallow Fen has no paths, only places where the toads have not yet sunk.",
}
_ASH_GRYPHON = {
    "code": "GRY",
    "name": "Ash Gryphon",
    "movement": "FyafsF",
    "cost": 17,
    "limit": 1,
    "type": "beast",
    "rarity": "rare",
    "icon": "eagle-head",
    "flavour": "It never comes down the road that you are watching, but down the one beside it.",
}


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    staff = crew[Role.STAFF]
    toad = create_formula(staff, _FEN_TOAD | {"movement": "D", "cost": 2})
    revise_formula(staff, toad, _FEN_TOAD, "It could reach only 16 squares, so it may now shuffle.")
    character = own_characters(crew[Role.PLAYER]).earliest("id")
    grant(staff, character, [create_formula(staff, _ASH_GRYPHON)], "Found on the Hollow Stair")
    for code in ("RAM", "LOC"):
        note = "Fewer answer the call since the Hollow Stair was opened."
        revise_formula(staff, get_formula(staff, code), {"limit": 1}, note)
