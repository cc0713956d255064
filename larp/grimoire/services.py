import tomllib
from collections.abc import Sequence
from importlib import resources

from larp.campaigns.models import Campaign
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.characters.models import Character
from larp.characters.queries import get_character
from larp.core.refusals import Conflict, Invalid, NotFound
from larp.core.transactions import writing
from larp.core.validation import save_valid
from larp.grimoire.models import Formula, Grant
from larp.grimoire.queries import require_no_rivalry, visible_formulas

DEFAULT_SOURCE = "Given by staff"


def create_starter_formulas(campaign: Campaign) -> None:
    text = resources.files("larp.grimoire").joinpath("starters.toml").read_text(encoding="utf-8")
    Formula.objects.bulk_create(
        Formula(campaign=campaign, **fields) for fields in tomllib.loads(text)["formula"]
    )


@writing()
def grant_formulas(
    viewer: Viewer, character: Character, codes: Sequence[str], source: str = ""
) -> Character:
    """Teach the character these formulas. Those that they already know are left as they are."""
    character = _for_change(viewer, character)
    formulas = {formula.code: formula for formula in visible_formulas(viewer)}
    for code in codes:
        formula = formulas.get(code.upper())
        if formula is None:
            raise Invalid.field("codes", f"No formula has the code {code}.")
        if not formula.is_common and not character.grants.filter(formula=formula).exists():
            save_valid(Grant(character=character, formula=formula, source=source or DEFAULT_SOURCE))
            viewer.audit("formula.granted", character, f"Granted {formula} to {character}")
    return character


@writing()
def withdraw_formula(viewer: Viewer, character: Character, code: str) -> Character:
    """Take back a grant. Duels that have started keep the grimoire that they froze."""
    character = _for_change(viewer, character)
    formula = visible_formulas(viewer).filter(code=code.upper()).first()
    if formula is None:
        raise NotFound("formula")
    if formula.is_common:
        raise Conflict("common_formula", f"The {formula} is common, so everyone knows it.")
    deleted, _ = character.grants.filter(formula=formula).delete()
    if deleted:
        viewer.audit("formula.withdrawn", character, f"Withdrew {formula} from {character}")
    return character


def _for_change(viewer: Viewer, character: Character) -> Character:
    viewer.require(Role.STAFF)
    character = get_character(viewer, character.uuid)
    require_no_rivalry(viewer, character)
    return character
