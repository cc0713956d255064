from larp.base.refusals import Conflict
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import get_character, require_own_or_staff
from larp.campaign.learning.queries import get_ability, knows
from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.services import spend
from larp.campaign.spells.models import Spell


@writing()
def cast_spell(
    viewer: Viewer, character: Character, spell: Spell, cost: int | None = None
) -> Entry:
    """Spend a spell's cost, under its name. It is refused if that is not the `cost` shown."""
    character = get_character(viewer, character.uuid)
    require_own_or_staff(viewer, character)
    spell = get_ability(viewer, Spell, spell.uuid)
    if not knows(character, spell):
        raise Conflict("not_known", f"{character} has not learned {spell}.")
    if cost not in (None, spell.cost):
        now = f"It now costs {spell.cost} {spell.pool}."
        raise Conflict("cost_changed", f"Staff have changed {spell}. {now} Nothing was spent.")
    if not spell.cost:
        raise Conflict("free_spell", f"{spell} costs nothing, so there is nothing to record.")
    return spend(viewer, character, spell.pool.key, spell.cost, spell.name)
