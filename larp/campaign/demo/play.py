"""The demo's cabals, rituals, items, NPC template and curse."""

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.cabals import create_cabal
from larp.campaign.characters.services import update_character
from larp.campaign.learning.catalogue import create_ability
from larp.campaign.ledger import stocks
from larp.campaign.ledger.awards import award
from larp.campaign.ledger.exemptions import exempt
from larp.campaign.npcs.services import create_template
from larp.campaign.npcs.stamping import stamp
from larp.campaign.rituals import services as rituals
from larp.campaign.rituals.models import Ritual

_CABALS = (
    ("The Lanternwrights", False, ("Ysolde Varrow", "Brannoch", "Tamsin Vey", "Wren Underbough")),
    ("The Salt Circle", False, ("Marrow the Patient", "Oriel Saltmarsh", "The Salt Warden")),
    ("The Last Stair", True, ("Lady Averil Crake", "Brother Quill", "Teodor Ash")),
)
_COLUMNS = ("name", "description", "bones_needed", "fatigue_cost", "activations", "is_cooperative")
_RITUALS = (
    ("Ward of Ash", "Turns one blow aside.", 6, 2, 3, False),
    ("Speak with the Drowned", "Ask the fen one question.", 12, 4, 0, False),
    ("Mend Flesh", "Closes a wound.", 16, 4, 2, True),
    ("Relight the Lantern", "The whole camp will see it.", 45, 12, 0, True),
)


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    staff = crew[Role.STAFF]
    cast = {character.name: character for character in staff.campaign.characters.all()}
    for name, is_secret, members in _CABALS:
        cabal = create_cabal(staff, name, is_secret)
        for member in members:
            update_character(staff, cast[member], {"cabal": cabal})
    update_character(staff, cast["Wren Underbough"], {"may_lead": False})
    ysolde, tamsin = cast["Ysolde Varrow"], cast["Tamsin Vey"]

    ward, drowned, mend, _ = (
        create_ability(staff, Ritual, dict(zip(_COLUMNS, row, strict=True))) for row in _RITUALS
    )
    referee = crew[Role.REFEREE]
    rituals.cast(referee, mend, ysolde, assistants=[(cast["Wren Underbough"], 4)])
    rituals.cast(referee, ward, cast["Gudrun Ninefingers"])
    rituals.cast(referee, drowned, cast["Teodor Ash"], "backlash", "Something else answered")
    assert tamsin.player is not None
    rituals.cast(Viewer.of(tamsin.player), mend, tamsin, assistants=[(cast["Brannoch"], 2)])

    candle = stocks.give_item(staff, ysolde, "Stub of the ninth candle", "It will not go out.", 3)
    stocks.use(staff, candle)
    stocks.give_item(staff, cast["Sefa Dawnmantle"], "Duelist's tuning fork", "", 2, True)
    key = stocks.give_item(staff, tamsin, "A key to nothing", "Always slightly warm.")
    stocks.hand_over(Viewer.of(tamsin.player), key, cast["Hask"])

    exempt(staff, cast["Ilse of Tallow Fen"], "Drank from the well at Ammerlode")
    award(staff, [ysolde, tamsin, cast["Brannoch"]], "silver", 3, "Held the bridge")
    cultist = {"name": "Cultist", "bones": 10, "codes": ["HOU"], "staff_notes": "Flees if alone."}
    stamp(staff, create_template(staff, cultist), 3)
