"""Traits and lasting harm, as the sheet and the printed card show them."""

from collections.abc import Iterable

from larp.base.tabletop.display import Fact, Harm
from larp.scenes.rules.cortex.condition import Condition
from larp.scenes.rules.cortex.settings import Rules
from larp.scenes.rules.cortex.steps import PAST, rating
from larp.scenes.rules.cortex.traits import LIMIT_KINDS, Rated, Traits


def _listed(dice: Iterable[Rated]) -> str:
    return ", ".join(f"{each.name} d{each.sides}" for each in dice)


def trait_facts(traits: Traits) -> list[Fact]:
    legend = traits.tier.legend
    affiliations = (Rated(name.capitalize(), die) for name, die in traits.affiliations.items())
    facts = [
        Fact(traits.tier_name.capitalize(), f"Legend d{legend}")
        if legend
        else Fact("Affiliations", _listed(affiliations)),
        Fact("Fatebonds" if legend else "Distinctions", ", ".join(traits.distinctions)),
        Fact("Specialties", _listed(traits.specialties)),
    ]
    for each in traits.power_sets:
        limits = ", ".join(f"{limit.name} ({LIMIT_KINDS[limit.kind]})" for limit in each.limits)
        facts += [
            Fact("Powers", _listed(each.powers), group=each.name),
            Fact("SFX", ", ".join(sfx.name for sfx in each.sfx), group=each.name),
            Fact("Limits", limits, group=each.name),
        ]
    return [fact for fact in facts if fact.text]


def _also(count: int, unit: str) -> str:
    period = unit if count == 1 else f"{count} {unit}s"
    return f" One passes with every {period} of campaign time." if count else ""


def harms(condition: Condition, rules: Rules) -> list[Harm]:
    usable = "Opponents may add it to their pools."
    found = []
    for kind, die in sorted(condition.stress.items()):
        effect, rest = ("Out of action.", "clears it") if die == PAST else (usable, "steps it back")
        healing = f"A rest {rest}.{_also(rules.rest_hours, 'hour')}"
        found.append(Harm(f"{kind.capitalize()} stress", rating(die), effect, healing))
    for kind, die in sorted(condition.trauma.items()):
        effect, healing = usable, f"A new act steps it back.{_also(rules.act_days, 'day')}"
        if die == PAST:
            effect = "It ended them." if condition.is_ended else "Their end, if a referee confirms."
            healing = ""
        found.append(Harm(f"{kind.capitalize()} trauma", rating(die), effect, healing))
    return found
