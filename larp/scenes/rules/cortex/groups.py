"""The groups of traits from which a pool takes one die each."""

from collections.abc import Sequence
from dataclasses import dataclass

from larp.scenes.rules.cortex import chases
from larp.scenes.rules.cortex.state import QUARRY, Actor, State, other_side
from larp.scenes.rules.cortex.steps import GONE, rollable
from larp.scenes.rules.cortex.traits import AFFILIATIONS, Traits

DISTINCTION = 8
HINDERING = 4
CHASE_DIE = "chase"


@dataclass(frozen=True)
class Trait:
    key: str
    name: str
    # GONE for a god's automatic 1.
    sides: int
    # For a distinction that hinders: the key that it has when it helps.
    hinders: str = ""
    # For stress and complications: those against whom it counts.
    owners: tuple[str, ...] = ()
    is_suggested: bool = True


@dataclass(frozen=True)
class Group:
    name: str
    label: str
    traits: list[Trait]

    @property
    def is_opponents(self) -> bool:
        return bool(self.traits[0].owners)

    def best(self, against: Sequence[str]) -> Trait | None:
        usable = [
            trait
            for trait in self.traits
            if trait.is_suggested and (not trait.owners or set(trait.owners) & set(against))
        ]
        return max(usable, key=lambda trait: trait.sides, default=None)


def groups(
    state: State, actor: Actor, opponents: Sequence[Actor], free: Sequence[Trait] = ()
) -> list[Group]:
    """The groups that have anything to offer. A `free` die takes up no group."""
    traits = actor.traits
    specialties = [
        Trait(f"specialty.{at}", each.name, each.sides)
        for at, each in enumerate(traits.specialties)
    ]
    chase_asset = [each for each in _chase_asset(state, actor) if each not in free]
    found = [
        _affiliation(state, actor),
        _distinctions(state, traits),
        *(_powers(actor, at) for at in range(len(traits.power_sets))),
        Group("specialty", "Specialty", specialties),
        Group("asset", "Asset", _assets(actor, is_support=False) + chase_asset),
        Group("support", "An ally's support", _assets(actor, is_support=True)),
        Group("stress", "Their stress or trauma", _stress(opponents)),
        Group("complication", "Their complication", _complications(state, actor, opponents)),
    ]
    return [group for group in found if group.traits]


def _affiliation(state: State, actor: Actor) -> Group:
    if legend := actor.traits.tier.legend:
        return Group("affiliation", "Legend", [Trait("legend", "Legend", legend)])
    allies = sum(each.is_npc == actor.is_npc and each is not actor for each in state.able)
    fitting = AFFILIATIONS[min(allies, 2)]
    dice = actor.traits.affiliations
    traits = [
        Trait(name, name.capitalize(), dice[name], is_suggested=name == fitting)
        for name in AFFILIATIONS
    ]
    return Group("affiliation", "Affiliation", traits)


def _distinctions(state: State, traits: Traits) -> Group:
    own = [
        Trait(f"distinction.{at}", name, traits.tier.legend or DISTINCTION)
        for at, name in enumerate(traits.distinctions)
    ]
    scene = scene_distinctions(state)
    cost = GONE if traits.tier_name == "god" else HINDERING
    hindering = [
        Trait(f"{each.key}.hinders", each.name, sides, hinders=each.key, is_suggested=False)
        for helping, sides in ((own, cost), (scene, HINDERING))
        for each in helping
    ]
    label = "Fatebond" if traits.tier.legend else "Distinction"
    return Group("distinction", label, own + scene + hindering)


def scene_distinctions(state: State) -> list[Trait]:
    return [
        Trait(f"scene.{at}", each.name, each.sides, is_suggested=False)
        for at, each in enumerate(state.distinctions)
    ]


def _powers(actor: Actor, at: int) -> Group:
    power_set = actor.traits.power_sets[at]
    traits = [
        Trait(f"power.{at}.{number}", power.name, power.sides)
        for number, power in enumerate(power_set.powers)
        if actor.can_use(at, number)
    ]
    return Group(f"power_{at}", power_set.name, traits)


def _assets(actor: Actor, *, is_support: bool) -> list[Trait]:
    return [
        Trait(f"asset.{each.id}", each.name, each.sides)
        for each in actor.assets
        if each.is_support == is_support
    ]


def _chase_asset(state: State, actor: Actor) -> list[Trait]:
    if chase := state.chase:
        side = chase.side_of(actor.who)
        if chase.mode == "live" and side == QUARRY:
            return [distance(chase.die)]
        if chase.mode == "asset" and chase.dice.get(side):
            return [Trait(CHASE_DIE, chases.die_name(chase, side), chase.dice[side])]
    return []


def distance(sides: int) -> Trait:
    return Trait(CHASE_DIE, "Distance", sides)


def _stress(opponents: Sequence[Actor]) -> list[Trait]:
    return [
        _against(each, f"{harm}.{each.who}.{kind}", f"{each.name}'s {kind} {harm}", die)
        for each in opponents
        for harm, dice in (("stress", each.condition.stress), ("trauma", each.condition.trauma))
        for kind, die in sorted(dice.items())
    ]


def _complications(state: State, actor: Actor, opponents: Sequence[Actor]) -> list[Trait]:
    found = [
        _against(owner, f"complication.{each.id}", f"{owner.name}: {each.name}", each.sides)
        for owner in opponents
        for each in owner.complications
    ]
    chase = state.chase
    if chase and chase.mode == "complication":
        side = other_side(chase.side_of(actor.who))
        owners = tuple(each.who for each in opponents if chase.separates(actor.who, each.who))
        if owners and (die := chase.dice.get(side)):
            found.append(Trait(CHASE_DIE, chases.die_name(chase, side), die, owners=owners))
    return found


def _against(owner: Actor, key: str, name: str, die: int) -> Trait:
    return Trait(key, name, rollable(die), owners=(owner.who,))
