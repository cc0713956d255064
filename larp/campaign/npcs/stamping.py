from itertools import count, islice

from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.base.validation import name_key
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.casters import NUMBERS, number_faults
from larp.campaign.characters.roster import enrol_character
from larp.campaign.formulas.services import grant_formulas
from larp.campaign.games import games
from larp.campaign.npcs.models import Template
from larp.campaign.npcs.services import DETAILS, get_template

MOST_AT_ONCE = 50


@writing()
def stamp(viewer: Viewer, template: Template, number: int) -> Template:
    """Make "Cultist 1", "Cultist 2" and so on, with the lowest numbers that are free."""
    template = get_template(viewer, template.uuid)
    if not 1 <= number <= MOST_AT_ONCE:
        raise Invalid.field("number", f"Stamp from 1 to {MOST_AT_ONCE} at a time.")
    taken = set(viewer.campaign.characters.filter(player=None).values_list("name_key", flat=True))
    names = (f"{template.name} {index}" for index in count(1))
    values = {name: getattr(template, name) for name in DETAILS}
    if number_faults(viewer.campaign, template.caster, {name: values[name] for name in NUMBERS}):
        message = (
            f"Edit the template first: {template} has a number that its kind of caster cannot use."
        )
        raise Conflict("bad_template", message)
    for name in islice((name for name in names if name_key(name) not in taken), number):
        npc = enrol_character(viewer, values | {"name": name})
        grant_formulas(viewer, npc, template.codes, "By nature")
        for game in games():
            game.on_npc_stamped(template, npc)
    return template
