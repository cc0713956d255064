"""How a person's traits and Imbalances read, on a sheet and in a scene."""

from larp.base.tabletop.display import Awaited, Fact, Harm
from larp.base.words import counted, quoted
from larp.scenes.rules.ripples.imbalances import Condition, Imbalance
from larp.scenes.rules.ripples.kinds import RANKS, TREATMENTS
from larp.scenes.rules.ripples.rules import Rules
from larp.scenes.rules.ripples.traits import Traits, harm_of

# The sheet and the printed card have room for only the latest.
ENDINGS_SHOWN = 3


def trait_facts(traits: Traits, rules: Rules) -> list[Fact]:
    attack = f"{traits.kind.title()}, harm {harm_of(traits.harm, rules)}"
    attack += f", damage +{traits.damage_bonus}" if traits.damage_bonus else ""
    facts = [Fact("Dice", f"{traits.dice}d10"), Fact("Usual attack", attack)]
    if traits.skills:
        skills = ", ".join(f"{name} {bonus:+}" for name, bonus in traits.skills.items())
        facts.append(Fact("Skills", skills))
    if traits.toughness:
        facts.append(Fact("Toughness", str(traits.toughness)))
    return facts


def experience_facts(condition: Condition) -> list[Fact]:
    facts = [Fact("Experience", str(condition.experience))] if condition.experience else []
    for each in condition.endings[-ENDINGS_SHOWN:]:
        where = f" in {each.scene}" if each.scene else ""
        earned = (
            "Experience awaits the referee."
            if each.experience is None
            else f"{each.experience} experience."
        )
        story = f" {each.story.rstrip('.')}." if each.story else ""
        text = f"{each.means.capitalize()}{where}.{story} {earned}"
        facts.append(Fact(each.name, text, group="Ended Imbalances"))
    return facts


def awaited(condition: Condition) -> list[Awaited]:
    found = [
        Awaited(f"{quoted(each.name)} has ended. Rule on its experience.", "reward")
        for each in condition.endings
        if each.experience is None
    ]
    return found + [
        Awaited(f"Their {each.kind} Imbalance needs wording.", "reword")
        for each in condition.imbalances
        if each.needs_wording
    ]


def effect(imbalance: Imbalance, rules: Rules) -> str:
    text = f"{imbalance.acting_out.rstrip('.')}. Defy it at -{imbalance.penalty(rules)}."
    return text + (" The referee has yet to word it." if imbalance.needs_wording else "")


def arc(imbalance: Imbalance, rules: Rules) -> str:
    if imbalance.is_ripe(rules):
        return "The payoff scene may be called."
    return f"{len(imbalance.beats)} of {counted(imbalance.beats_needed(rules), 'beat')}."


def harm(imbalance: Imbalance, rules: Rules) -> Harm:
    healing = [arc(imbalance, rules)]
    if rules.rest_relief and imbalance.aggravation > rules.rest_floor:
        period = "week" if rules.rest_days == 7 else counted(rules.rest_days, "day")
        healing.append(f"Rest takes off {rules.rest_relief} every {period}.")
    difficulty = imbalance.aggravation + rules.medicine_difficulty
    healing.append(f"Field medicine ({TREATMENTS[imbalance.kind]}) needs {difficulty}.")
    cause = f" Cause: {imbalance.cause.rstrip('.')}." if imbalance.cause else ""
    faculty = f" It limits {imbalance.wording.faculty}." if imbalance.wording else ""
    return Harm(
        imbalance.name,
        f"{RANKS[imbalance.rank]} {imbalance.kind} ({imbalance.aggravation})",
        effect(imbalance, rules) + faculty + cause,
        " ".join(healing),
        imbalance.payoff or "Not chosen yet.",
    )
