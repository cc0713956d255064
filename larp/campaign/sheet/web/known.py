"""The rituals, spells and skills on a sheet, with their full texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Exists, QuerySet
from django.utils.safestring import SafeString, mark_safe

from larp.base.prepared import prepared
from larp.base.web.fragments import draw_fragment
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character, Engagement
from larp.campaign.characters.queries import plays
from larp.campaign.formulas.models import Sighting
from larp.campaign.formulas.queries import KnownFormula
from larp.campaign.learning.queries import known_to
from larp.campaign.ledger.balances import Balance
from larp.campaign.rituals.models import Ritual
from larp.campaign.skills.models import Skill
from larp.campaign.spells.models import Spell


@dataclass(frozen=True)
class Known:
    """Each kind as the items of a list. Only the character's player and staff are shown any."""

    rituals: str = ""
    ritual_count: int = 0
    spells: str = ""
    skills: str = ""
    # Whether there is any skill for the viewer to buy or to give.
    offers_skills: bool = False


class _Casting(NamedTuple):
    id: str
    cost: int
    pool: str
    pool_name: str


def known_on_sheet(viewer: Viewer, character: Character, balances: Sequence[Balance]) -> Known:
    if not (viewer.is_staff or plays(viewer, character)):
        return Known()
    campaign, pools = viewer.campaign, {each.pool.pk for each in balances}
    rituals = [each for each in known_to(character, Ritual) if each.source or each.suits(character)]
    spells = [each for each in known_to(character, Spell) if each.source or each.pool_id in pools]
    skills = known_to(character, Skill)

    def casting(spell: Spell) -> _Casting | None:
        if character.is_active and spell.cost and spell.pool_id in pools:
            return _Casting(spell.reference, spell.cost, spell.pool.key, spell.pool.name)
        return None

    return Known(
        rituals=_rows((each, each.name, each.terms(campaign), None) for each in rituals),
        ritual_count=len(rituals),
        spells=_rows((each, each.name, each.terms(campaign), casting(each)) for each in spells),
        skills=_rows((each, _title(each), "", None) for each in skills),
        offers_skills=bool(skills or _first_skill(campaign.pk, is_staff=viewer.is_staff)),
    )


def duels(character: Character, grimoire: Sequence[KnownFormula]) -> bool:
    """Whether dueling cards are of any use to them. One who casts nothing may duel all the same."""
    if character.caster != Character.Caster.NONE or any(not k.formula.is_common for k in grimoire):
        return True
    return bool(_as_duelist(character.pk))


def _title(skill: Any) -> str:
    return str(skill.at_rank(skill.rank)) if skill.rank else f"{skill} (taught, and not yet bought)"


def _rows(rows: Any) -> SafeString:
    return mark_safe(
        "".join(
            draw_fragment(
                "sheet/ability.html",
                key=each.uuid.hex,
                title=title,
                terms=terms,
                summary=each.description,
                text=each.text,
                source=each.source,
                spell=casting,
            )
            for each, title, terms, casting in rows
        )
    )


@prepared
def _first_skill(campaign_id: int, *, is_staff: bool) -> QuerySet[Skill, int]:
    skills = Skill.objects.filter(campaign=campaign_id).order_by()
    return (skills if is_staff else skills.filter(Skill.COMMON)).values_list("pk", flat=True)[:1]


@prepared
def _as_duelist(character_id: int) -> QuerySet[Character, int]:
    now, before = (model.objects.filter(character=character_id) for model in (Engagement, Sighting))
    found = Character.objects.filter(Exists(now) | Exists(before), pk=character_id)
    return found.values_list("pk", flat=True)
