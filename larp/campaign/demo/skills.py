"""The demo's skills, who has them, and one request that waits."""

import tomllib
from importlib import resources

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.fields.queries import choices_for_prerequisites
from larp.campaign.learning.catalogue import create_ability, revise_ability
from larp.campaign.learning.services import grant
from larp.campaign.ledger.services import adjust
from larp.campaign.skills import services
from larp.campaign.skills.models import Purchase, Skill
from larp.campaign.skills.names import Names
from larp.campaign.skills.notation import COLUMNS
from larp.campaign.skills.offers import Shop

_GIVEN = {
    "Bertrand Oakshield": {"Weapon Training": 3, "Shield": 1, "Armour": 2, "Mighty Blow": 2},
    "Nell Tinker": {"Herb Lore": 2, "Alchemy": 1, "Smithing": 2, "First Aid": 1},
    "Hask": {"Weapon Training": 1, "First Aid": 1, "Fen Walking": 1},
    "Sefa Dawnmantle": {"Deep Well": 1},
    "Ysolde Varrow": {"Bone Gathering": 1},
}
_TAUGHT = {"Ysolde Varrow": "Wick Reading", "Nell Tinker": "Lantern Making"}
# The first is approved, and the second waits.
_ASKED_FOR = {"Ysolde Varrow": "Steady Hand", "Nell Tinker": "Lantern Making"}


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    staff = crew[Role.STAFF]
    cast = {each.name: each for each in staff.campaign.characters.all()}
    pool = staff.campaign.pools.filter(name=services.USUAL_POOL).first()
    settings = {"pool": pool, "needs_approval": True}
    pool = services.change_settings(staff, settings, make_pool=pool is None).pool
    assert pool is not None
    skills = _write_skills(staff)
    for name, ranks in _GIVEN.items():
        adjust(staff, cast[name], pool.key, 9, "For a written background")
        for skill, rank in ranks.items():
            services.give_ranks(
                staff, cast[name], skills[skill], rank, "Background", raise_pools=False
            )
    for name, skill in _TAUGHT.items():
        grant(staff, cast[name], [skills[skill]], "Taught by Old Mother Pell")
    first, _ = (_ask(cast[name], skills[skill]) for name, skill in _ASKED_FOR.items())
    services.approve(staff, first)
    revise_ability(staff, skills["Shield"], {"ranks": [{"cost": 4}]}, "Everyone had one.")


def _write_skills(staff: Viewer) -> dict[str, Skill]:
    text = resources.files(__package__).joinpath("skills.toml").read_text(encoding="utf-8")
    choices = choices_for_prerequisites(staff.campaign)
    races = [choice.name for choice in choices if choice.field.name == "Race"][-2:]
    skills = {}
    for row in tomllib.loads(text)["skills"]:
        for field, terms in row.pop("with_race", {}).items():
            if len(races) == 2:
                row[field] = terms.format(*races)
        names = Names(staff)
        row |= {field: COLUMNS[field].read(row[field], names) for field in row.keys() & COLUMNS}
        skills[row["name"]] = create_ability(staff, Skill, row)
    return skills


def _ask(character: Character, skill: Skill) -> Purchase:
    """As their player did before the event that is now in progress."""
    assert character.player is not None
    shop = Shop(Viewer.of(character.player), character)
    return services.take_offer(shop, shop.offer(skill))
