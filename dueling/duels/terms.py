"""What two duelists agree on before they begin."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from dueling.rules.tradition import MOST_SUMMONS
from dueling.table.descriptions import describe_seconds
from dueling.traditions.queries import get_tradition
from larp.base.refusals import Invalid
from larp.base.validation import check_line, name_key
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.models import Formula
from larp.campaign.formulas.queries import formulas_as_seen

RANGES = {
    "max_summons": (0, MOST_SUMMONS),
    "clock_seconds": (0, 3 * 3600),
    "increment_seconds": (0, 180),
    "stake_amount": (0, 999),
}
LONGEST_STAKE = 200


@dataclass(frozen=True, kw_only=True)
class Terms:
    tradition: str = "arcane"
    max_summons: int = MOST_SUMMONS
    banned_types: tuple[str, ...] = ()
    banned_codes: tuple[str, ...] = ()
    level_pools: bool = False
    # Each side's time. With 0 there is no clock.
    clock_seconds: int = 0
    increment_seconds: int = 0
    is_ranked: bool = False
    # A stake is one or the other: a line of story, or an amount that the loser burns.
    stake_story: str = ""
    stake_amount: int = 0

    def to_json(self) -> dict[str, Any]:
        return {k: list(v) if isinstance(v, tuple) else v for k, v in asdict(self).items()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Terms":
        values: dict[str, Any] = {
            k: tuple(v) if isinstance(v, list) else v for k, v in data.items()
        }
        return cls(**values)

    def bans(self, formula: Formula) -> bool:
        types = {name_key(each) for each in self.banned_types}
        return formula.code in self.banned_codes or name_key(formula.type) in types


def check_terms(campaign: Campaign, terms: Terms) -> None:
    """Check terms against no grimoire. Raises Invalid, naming a field of Terms."""
    tradition = get_tradition(campaign, terms.tradition)
    for field, (least, most) in RANGES.items():
        if not least <= getattr(terms, field) <= most:
            raise Invalid.field(field, f"Choose from {least} to {most}.")
    if terms.max_summons == 0 and len(tradition.start) == 2:
        raise Invalid.field("max_summons", "This tradition has no pawns, so it needs summons.")
    if terms.increment_seconds and not terms.clock_seconds:
        raise Invalid.field("increment_seconds", "An increment needs a clock.")
    if terms.stake_story and terms.stake_amount:
        raise Invalid.field("stake_amount", "A stake is a line of story or an amount, not both.")
    check_line("stake_story", terms.stake_story, LONGEST_STAKE)
    if all(map(terms.bans, campaign.formulas.filter(rarity=Formula.Rarity.COMMON))):
        field = "banned_codes" if terms.banned_codes else "banned_types"
        raise Invalid.field(field, "At least one common formula must stay unbanned.")


def describe_terms(viewer: Viewer, terms: Terms) -> list[str]:
    """The terms but the tradition, in short lines. No ban names what the viewer has not met."""
    lines = ["Ranked" if terms.is_ranked else "Friendly", describe_clock(terms)]
    if terms.max_summons < MOST_SUMMONS:
        lines.append(f"At most {terms.max_summons} summon{'s' * (terms.max_summons != 1)} a side")
    if terms.level_pools:
        lines.append("Budgets levelled to the lower")
    if terms.banned_codes or terms.banned_types:
        lines.append(f"Banned: {', '.join(_bans(viewer, terms))}")
    if terms.stake_story:
        lines.append(f"Stake: {terms.stake_story}")
    if terms.stake_amount:
        words = viewer.campaign.fatigue_term, viewer.campaign.mana_term
        lines.append(f"Stake: the loser burns {terms.stake_amount} {' or '.join(words)}")
    return lines


def describe_clock(terms: Terms) -> str:
    if not terms.clock_seconds:
        return "No clock"
    each = f"{describe_seconds(terms.clock_seconds)} each"
    increment = describe_seconds(terms.increment_seconds)
    return f"{each}, plus {increment} a move" if increment else each


def _bans(viewer: Viewer, terms: Terms) -> list[str]:
    known = formulas_as_seen(viewer)
    types = {name_key(formula.type) for formula in known}
    named = [f"every {each}" for each in terms.banned_types if name_key(each) in types]
    named += [str(formula) for formula in known if formula.code in terms.banned_codes]
    if unknown := len(terms.banned_types) + len(terms.banned_codes) - len(named):
        named.append(f"{unknown} that you have not met")
    return named
