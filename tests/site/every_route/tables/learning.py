from larp.campaign.learning.catalogue import create_ability
from larp.campaign.learning.services import grant
from larp.campaign.rituals.models import Ritual
from larp.campaign.spells.models import Spell
from tests.site.every_route.route import (
    ITS_PLAYER,
    MEMBER,
    REFEREE,
    STAFF,
    delete,
    form,
    page,
    patch,
    post,
)

SPELL = {"name": "Spark", "is_secret": False, "cost": 1, "pool": "mana", "text": "It burns."}

ROUTES = [
    *page("ritual", MEMBER),
    *post("delete-ritual", STAFF),
    *page("api-ritual", MEMBER),
    *page("api-ritual-versions", MEMBER),
    *page("spells", MEMBER),
    *form("new-spell", STAFF, SPELL),
    *page("spell", MEMBER),
    *form("edit-spell", STAFF, SPELL),
    *post("delete-spell", STAFF),
    *post("cast-spell", ITS_PLAYER, {"spell": "{spell_id} 2"}, but_not=[REFEREE]),
    *page("api-spells", MEMBER),
    *post("api-spells", STAFF, SPELL),
    *page("api-spell", MEMBER),
    *patch("api-spell", STAFF, SPELL),
    *delete("api-spell", STAFF),
    *page("api-spell-versions", MEMBER),
    *post("api-cast-spell", ITS_PLAYER, {"spell": "{spell_id}"}, but_not=[REFEREE]),
    *form("api-learned", ITS_PLAYER, {}, but_not=[REFEREE])[:1],
    *post("api-learned", STAFF, {"ids": ["{ability_id}"], "source": "A tome"}),
    *delete("api-unlearn", STAFF),
    *delete("api-ritual", STAFF),
]


def furnish(cast, scene):
    mana = cast.campaign.pools.get(key="mana")
    spell = {"cost": 2, "pool": mana}
    scene.spell_id = create_ability(cast.staff, Spell, spell | {"name": "Glim"}).uuid
    secret = create_ability(cast.staff, Spell, spell | {"name": "Hushfall", "is_secret": True})
    grant(cast.staff, cast.ysolde, [secret])
    scene.ability_id = secret.uuid
    unused = {"name": "Unused", "bones_needed": 1, "fatigue_cost": 1}
    spare = {"ritual_id": create_ability(cast.staff, Ritual, unused).uuid}
    scene.overrides |= {"delete-ritual": spare, "api-ritual": spare}
