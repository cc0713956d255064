"""The demo's spells, and rituals that few know."""

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.learning.catalogue import create_ability, revise_ability
from larp.campaign.learning.models import Ability
from larp.campaign.learning.services import grant
from larp.campaign.ledger.models import MANA
from larp.campaign.rituals.models import Ritual
from larp.campaign.spells.models import Spell

# A name, a cost, a summary, the full text, and who has learned it if it is secret.
_SPELLS = (
    ("Fenlight", 1, "A light for one scene.", "Hold up a lantern that nobody can put out.", ()),
    ("Knit", 2, "Mends one limb.", "Bind the limb, and count slowly to sixty.", ()),
    (
        "Salt the Path",
        3,
        "The dead cannot cross a line.",
        "Pour a line of up to three paces.\nIt holds until it is broken by the living.",
        ("Ysolde Varrow", "Zahir al-Miqdad"),
    ),
    ("Borrowed Voice", 4, "Speak as another.", "You must have heard them today.", ("Tamsin Vey",)),
)
_RITUALS = (
    (
        "The Ninth Wick",
        "A flame shows who last lied beside it.",
        "Trim eight wicks in silence. Name the ninth for someone who is dead.",
        ("Ysolde Varrow", "Old Mother Pell"),
    ),
    (
        "Open the Last Stair",
        "A door that is not there opens.",
        "Walk backward down any nine steps, and knock on the ground.",
        ("Lady Averil Crake", "Brother Quill"),
    ),
)


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    staff = crew[Role.STAFF]
    mana = staff.campaign.pools.get(key=MANA)

    def write(model: type[Ability], knowers: tuple[str, ...], **values: object) -> Ability:
        ability = create_ability(staff, model, values | {"is_secret": bool(knowers)})
        for character in staff.campaign.characters.filter(name__in=knowers):
            grant(staff, character, [ability], "Found on the Hollow Stair")
        return ability

    for name, cost, summary, text, knowers in _SPELLS:
        write(Spell, knowers, name=name, cost=cost, pool=mana, description=summary, text=text)
    figures = {"bones_needed": 14, "fatigue_cost": 5, "is_cooperative": True}
    wick, _ = (
        write(Ritual, knowers, name=name, description=summary, text=text, **figures)
        for name, summary, text, knowers in _RITUALS
    )
    revise_ability(staff, wick, {"fatigue_cost": 4}, "It asked too much for one answer.")
