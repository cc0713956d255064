"""The scenes' share of the demo."""

from larp.base.tabletop.fields import Values
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.scenes.demo import cortex, mage_blade, ripples
from larp.scenes.rules.systems import SYSTEMS
from larp.scenes.traits.edits import set_template_traits
from larp.scenes.traits.rulesets import set_rules
from larp.scenes.traits.templates import inherit_traits

_CULTIST: dict[str, Values] = {
    "mage-blade": {"body": 4, "melee": 4, "rhetoric": 3, "poise": 1, "gear": ["dagger"]},
    "ripples": {"dice": 6, "spiritual": 5, "social": -5, "rites": 5},
    "cortex": {
        "distinctions": [{"name": "Sworn to the Hollow Stair"}, {"name": "Flees if alone"}],
        "specialties": [{"name": "Rites", "die": "d8"}, {"name": "Knives", "die": "d6"}],
    },
}


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    ripples.add_to_demo(crew)
    _add_cultists(crew)
    mage_blade.add_to_demo(crew)
    cortex.add_to_demo(crew)


def _add_cultists(crew: dict[Role, Viewer]) -> None:
    """The demo plays every dice system, and its cultists have traits in each."""
    staff = crew[Role.STAFF]
    template = staff.campaign.npc_templates.get(name="Cultist")
    for key in SYSTEMS:
        set_rules(crew[Role.ORGANISER], key, is_on=True)
        set_template_traits(staff, template, key, _CULTIST[key])
    # These were stamped before the template had traits.
    for cultist in staff.campaign.characters.filter(player=None, name__startswith=template.name):
        inherit_traits(template, cultist)
