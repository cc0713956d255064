"""Turns what was chosen into a pool of dice, and pays for it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from larp.base.tabletop.dice import Die
from larp.base.tabletop.fields import Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.scenes.rules.cortex import purse
from larp.scenes.rules.cortex.condition import take_stress
from larp.scenes.rules.cortex.groups import Group, Trait, groups
from larp.scenes.rules.cortex.pool_fields import (
    LARGEST,
    PUSH,
    STUNT,
    earnings,
    must_narrate,
    usable_sfx,
)
from larp.scenes.rules.cortex.state import Actor, State
from larp.scenes.rules.cortex.steps import SIZES, rollable, step

HINDERED_DOOM = 6
SFX_DIE = 6


@dataclass
class Pool:
    traits: list[Trait] = field(default_factory=list)
    # The first trait from each group, by the group's name.
    firsts: dict[str, Trait] = field(default_factory=dict)
    # What is bought, each for a plot point or the smallest doom die.
    bought: list[str] = field(default_factory=list)
    # Doom dice that move into it.
    doom: list[int] = field(default_factory=list)
    openings: int = 0
    own_stress: str = ""
    effect_steps: int = 0

    @property
    def dice(self) -> list[Die]:
        return [Die(each.sides, each.name) for each in self.traits if each.sides]

    @property
    def sizes(self) -> list[int]:
        return [each.sides for each in self.traits if each.sides]

    @property
    def automatic_ones(self) -> int:
        return len(self.traits) - len(self.sizes)

    @property
    def hindering(self) -> list[Trait]:
        return [each for each in self.traits if each.hinders]

    def add(self, name: str, sides: int) -> None:
        self.traits.append(Trait("", name, sides))


def build(
    state: State, actor: Actor, values: Values, against: Sequence[str], free: Sequence[Trait] = ()
) -> Pool:
    """Build the chosen pool, and pay nothing yet. `free` dice come with the situation."""
    pool = Pool()
    found = groups(state, actor, [each for each in state.present if each is not actor], free)
    for group in found:
        key = values.get(group.name)
        if group.name == "distinction" and key and values.get("hinders"):
            key = f"{key}.hinders"
        if trait := group.best(against) if key == LARGEST else _find(group, key, against):
            pool.firsts[group.name] = trait
            pool.traits.append(trait)
        _add_second(pool, group, values.get("second", ()), against)
    pool.traits += free
    _add_bought(pool, actor, values)
    for key in values.get("sfx", ()):
        _add_sfx(pool, actor, key)
    for at in values.get("doom", ()):
        pool.doom.append(state.doom[int(at)])
        pool.add("Doom", pool.doom[-1])
    if not pool.sizes:
        raise Illegal.value("affiliation", "Take at least one die.")
    if actor.is_npc:
        purse.doom_after(state.doom + [HINDERED_DOOM] * len(pool.hindering), _doom_prices(pool))
    else:
        earned = sum(earnings(actor, each) for each in pool.hindering)
        purse.require_points(actor, len(pool.bought), earned)
    return pool


def suggested(state: State, actor: Actor, against: str, free: Sequence[Trait] = ()) -> list[int]:
    """The dice that they would roll if they changed nothing."""
    values = {group.name: LARGEST for group in groups(state, actor, [state.actor(against)])}
    return build(state, actor, values, [against], free).sizes


def _find(group: Group, key: object, against: Sequence[str], name: str = "") -> Trait | None:
    trait = next((each for each in group.traits if each.key == key), None)
    if trait and trait.owners and not set(trait.owners) & set(against):
        problem = f"{trait.name} counts only against them, and they do not oppose this roll."
        raise Illegal.value(name or group.name, problem)
    return trait


def _add_second(pool: Pool, group: Group, keys: Sequence[str], against: Sequence[str]) -> None:
    seconds = [trait for key in keys if (trait := _find(group, key, against, "second"))]
    if not seconds:
        return
    first, second = pool.firsts.get(group.name), seconds[0]
    if len(seconds) > 1:
        raise Illegal.value("second", f"{group.label} gives a second trait, but not a third.")
    if first is None:
        raise Illegal.value("second", f"{second.name} is free as the first from {group.label}.")
    if second.key in (first.key, first.hinders):
        raise Illegal.value("second", f"{second.name} is already in the pool.")
    pool.traits.append(second)
    pool.bought.append(second.name)


def _add_bought(pool: Pool, actor: Actor, values: Values) -> None:
    stunt = values.get("stunt")
    for wanted, what, name, sides in (
        (stunt, "a stunt", f"Stunt: {stunt}", STUNT),
        (values.get("push"), "a push", "Push", PUSH),
    ):
        if wanted:
            is_larger = pool.openings < actor.openings
            pool.openings += is_larger
            pool.add(name, step(sides, is_larger))
            pool.bought.append(what)
    if kind := values.get("own_stress"):
        pool.own_stress = kind
        pool.add(f"Own {kind} stress", rollable(actor.condition.stress[kind]))
        pool.bought.append(f"their own {kind} stress")


def _add_sfx(pool: Pool, actor: Actor, key: str) -> None:
    sfx, power_set = usable_sfx(actor)[key], key.partition(".")[0]
    pool.bought.append(sfx.name)
    if sfx.kind == "die":
        pool.add(sfx.name, SFX_DIE)
    elif sfx.kind == "effect":
        pool.effect_steps += 1
    elif sfx.kind in ("boost", "double"):
        powers = (each for each in pool.traits if each.key.startswith(f"power.{power_set}."))
        power = next(powers, None)
        if power is None:
            raise Illegal.value("sfx", f"{sfx.name} needs a power of its own set in the pool.")
        if sfx.kind == "double":
            pool.add(sfx.name, power.sides)
        elif power.sides == SIZES[-1]:
            raise Illegal.value("sfx", f"{power.name} is d12, and cannot step up.")
        else:
            boosted = Trait(power.key, power.name, step(power.sides, 1))
            pool.traits[pool.traits.index(power)] = boosted


def _doom_prices(pool: Pool) -> list[int]:
    return pool.doom + [purse.ANY_DIE] * len(pool.bought)


def pay(state: State, actor: Actor, pool: Pool, values: Values, play: Play) -> None:
    """Tell each die's story, settle what the pool earns and costs, and use up its assets."""
    for group, trait in pool.firsts.items():
        if story := values.get(f"{group}_story"):
            play.tell(f"{trait.name}: {story}")
        elif must_narrate(state, actor):
            raise Illegal.value(f"{group}_story", f"Say how {trait.name} comes into play.")
    for trait in pool.hindering:
        if actor.is_npc:
            story = f"{trait.name} hinders {actor.name}, and doom grows."
            purse.set_doom(state, [*state.doom, HINDERED_DOOM], story, play)
        else:
            purse.earn(actor, earnings(actor, trait), f"as {trait.name} hinders them", play)
    if actor.is_npc and (prices := _doom_prices(pool)):
        bought = [f"{actor.name}'s pool"] * bool(pool.doom) + pool.bought
        purse.spend_doom(state, prices, f"on {' and '.join(bought)}", play)
    elif pool.bought:
        purse.spend(actor, len(pool.bought), f"on {' and '.join(pool.bought)}", play)
    actor.openings -= pool.openings
    used = {each.key for each in pool.traits}
    actor.assets = [each for each in actor.assets if each.is_kept or f"asset.{each.id}" not in used]
    if pool.own_stress:
        # The smallest effect always steps a die up.
        take_stress(actor.condition, actor.name, pool.own_stress, SIZES[0], play)
