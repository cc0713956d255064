"""What someone is asked in order to build a pool. Left alone, it takes their best free dice."""

from collections.abc import Sequence

from larp.base.tabletop.fields import Choice, Choices, Field, Flag, Option, Text
from larp.scenes.rules.cortex.groups import Group, Trait, groups
from larp.scenes.rules.cortex.state import Actor, State
from larp.scenes.rules.cortex.steps import rollable
from larp.scenes.rules.cortex.traits import SFX_KINDS, Sfx

NONE = Option("", "None")
# Stands for the largest die of whoever turns out to be the target.
LARGEST = "largest"
PUSH = 6
STUNT = 8

TAKE_BEST = Flag(
    "take_best",
    "Take the best total without asking me",
    help="The result locks at once, so nothing can be spent on it.",
    is_advanced=True,
)


def pool_fields(
    state: State, actor: Actor, opponents: Sequence[Actor], free: Sequence[Trait] = ()
) -> list[Field]:
    found = groups(state, actor, opponents, free)
    is_told = must_narrate(state, actor)
    fields: list[Field] = []
    for group in found:
        choice = _choice(group, opponents)
        taken = (group.name, tuple(each.value for each in choice.options if each.value))
        label = f"{group.label}: how it comes into play"
        story = Text(f"{group.name}_story", label, shown_if=taken, is_advanced=not is_told)
        hinders = [_hindering(actor, taken)] if group.name == "distinction" else []
        fields += [choice, *hinders, story]
    fields += _doom_fields(state) if actor.is_npc else _plot_point_fields(actor, found)
    if sfx := {key: each for key, each in usable_sfx(actor).items() if each.kind != "area"}:
        price = "a doom die" if actor.is_npc else "1 PP"
        options = [Option(key, each.name, help=SFX_KINDS[each.kind]) for key, each in sfx.items()]
        fields.append(Choices("sfx", f"Special effects ({price} each)", options, is_advanced=True))
    return fields


def must_narrate(state: State, actor: Actor) -> bool:
    return state.rules.narrate_each_die and not actor.is_npc


def usable_sfx(actor: Actor) -> dict[str, Sfx]:
    return {
        f"{at}.{number}": sfx
        for at, power_set in enumerate(actor.traits.power_sets)
        for number, sfx in enumerate(power_set.sfx)
        if actor.can_use(at)
    }


def earnings(actor: Actor, trait: Trait) -> int:
    """Plot points for a distinction that hinders. A scene's is no Fatebond."""
    return 1 if trait.key.startswith("scene.") else actor.traits.tier.earns


def _hindering(actor: Actor, taken: tuple[str, tuple[str, ...]]) -> Flag:
    traits = actor.traits
    cost = "an automatic 1" if traits.tier_name == "god" else "a d4"
    gain = "adds a d6 to doom" if actor.is_npc else f"earns {traits.tier.earns} PP"
    differs = traits.tier.earns > 1 and not actor.is_npc
    hint = "A scene distinction is a d4, and earns 1 PP." if differs else ""
    return Flag("hinders", f"It hinders: {cost} that {gain}", help=hint, shown_if=taken)


def _options(group: Group, heading: str = "") -> list[Option]:
    helping = (trait for trait in group.traits if not trait.hinders)
    return [Option(each.key, each.name, sides=each.sides, group=heading) for each in helping]


def _choice(group: Group, opponents: Sequence[Actor]) -> Choice:
    options = [*_options(group), NONE]
    if group.is_opponents and len(opponents) > 1:
        return Choice(group.name, group.label, [Option(LARGEST, "Their largest"), *options])
    best = group.best([each.who for each in opponents])
    return Choice(group.name, group.label, options, best.key if best else "")


def _plot_point_fields(actor: Actor, found: Sequence[Group]) -> list[Field]:
    opening = " An activated 1 makes it a step larger." if actor.openings else ""
    fields: list[Field] = [
        Flag("push", f"Push: add a d{PUSH} (1 PP)", help=opening.strip(), is_advanced=True),
        Text(
            "stunt",
            f"Stunt: add a d{STUNT} (1 PP)",
            longest=60,
            help=f"Name the stunt to take it.{opening}",
            is_advanced=True,
        ),
    ]
    seconds = [
        option
        for group in found
        if group.name != "affiliation" and len(_options(group)) > 1
        for option in _options(group, group.label)
    ]
    if seconds:
        label = "A second trait from a group (1 PP each)"
        fields.append(Choices("second", label, seconds, is_advanced=True))
    if stress := actor.condition.stress:
        options = [
            Option(kind, kind.capitalize(), sides=rollable(die))
            for kind, die in sorted(stress.items())
        ]
        label = "Your own stress (1 PP, and it then steps up)"
        fields.append(Choice("own_stress", label, [NONE, *options], is_advanced=True))
    return fields


def _doom_fields(state: State) -> list[Field]:
    options = [Option(str(at), "Doom", sides=die) for at, die in enumerate(state.doom)]
    field = Choices("doom", "Spend doom dice on this pool", options, is_advanced=True)
    return [field] if options else []
