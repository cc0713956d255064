"""A ritualist has bones and a mana caster has mana. Numbers are keyed `bones` and `full_mana`."""

from collections.abc import Mapping

from larp.base.refusals import Invalid
from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import Character, caster_labels

NUMBERS = ("bones", "full_mana")
Numbers = Mapping[str, int | None]


def caster_with(numbers: Numbers) -> str:
    """The kind of caster that these numbers make, when nobody has said."""
    if not numbers.get("full_mana"):
        return Character.Caster.RITUALIST
    return Character.Caster.BOTH if numbers.get("bones") else Character.Caster.MANA


def numbers_used_by(caster: str) -> list[str]:
    kind = Character(caster=caster)
    used = {"bones": kind.is_ritualist, "full_mana": kind.is_mana_caster}
    return [name for name in NUMBERS if used[name]]


def number_faults(campaign: Campaign, caster: str, numbers: Numbers) -> dict[str, str]:
    """Of the numbers named, those that this kind of caster needs and lacks, or cannot use."""
    used, labels, faults = numbers_used_by(caster), caster_labels(campaign), {}
    for name, number in numbers.items():
        if name in used and number is None:
            faults[name] = (
                "This kind of caster needs a number here. "
                f"For one who has none, choose another kind, such as “{labels['none']}”."
            )
        elif name not in used and number:
            term = campaign.bones_term if name == "bones" else campaign.mana_term
            faults[name] = (
                f"“{labels[caster]}” has no use for {term.lower()}. "
                "Clear this number, or choose another kind of caster."
            )
    return faults


def check_numbers(campaign: Campaign, caster: str, numbers: Numbers) -> None:
    """Raises Invalid with the `number_faults`."""
    if faults := number_faults(campaign, caster, numbers):
        raise Invalid({name: [fault] for name, fault in faults.items()})
