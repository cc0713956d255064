"""What an attacker buys with net."""

from collections.abc import Mapping

from larp.base.tabletop.fields import Option
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import listed
from larp.scenes.rules.mage_blade.arenas import ARENAS, LEVELS, Location
from larp.scenes.rules.mage_blade.condition import added
from larp.scenes.rules.mage_blade.state import Hit, State

GREATER_DAMAGE = 2
# The part that an option must hit.
NEEDS = {"trip_leg": "leg", "disarm": "arm"}


def options(state: State, hit: Hit) -> list[Option]:
    """The options that the net can pay for, and that would do something."""
    arena, target = ARENAS[hit.arena], state[hit.target]
    words, wounds = arena.words, not state.stakes.is_rising
    held = target.weapons(arena)[0]
    steps = len(LEVELS) - 1 - LEVELS.index(hit.level)
    can_trip = not target.is_prone(arena)
    tripped = f"They resist, or are {words['prone']}."
    dropped = f"They resist, or lose their {held.name}."
    above = ", ".join(each.title() for each in LEVELS[-steps:])
    listing = [
        ("level", "Raise level", 5, steps * wounds, f"From {hit.level.title()} to {above}."),
        ("body_stun", words["body_stun"], 5, 1, "Their next action is shaken."),
        ("head_stun", words["head_stun"], 10, 1, "They are shaken for the rest of the pass."),
        ("trip_leg", f"{words['trip']}, by {words['leg']}", 5, can_trip, tripped),
        ("trip", f"{words['trip']}, from elsewhere", 7, can_trip, tripped),
        ("disarm", words["disarm"], 5, not held.is_innate, dropped),
        ("finish", words["finish"], 15, wounds, "You spread the damage."),
        ("damage", "Greater damage", GREATER_DAMAGE, hit.net, "+1 damage each."),
    ]
    return [
        Option(key, label, cost=cost, most=min(int(most), hit.net // cost), help=effect)
        for key, label, cost, most, effect in listing
        if most and cost <= hit.net
    ]


def has_choice(state: State, hit: Hit) -> bool:
    """Whether to ask. With nothing else in reach, anyone would buy Greater damage."""
    is_critical = hit.level == "critical" and not state.stakes.is_rising
    return is_critical or any(each.value != "damage" for each in options(state, hit))


def topped_up(state: State, hit: Hit, bought: Mapping[str, int]) -> dict[str, int]:
    """What was bought, with the rest of the net put into Greater damage."""
    used = sum(each.cost * bought.get(each.value, 0) for each in options(state, hit))
    return added(bought, {"damage": (hit.net - used) // GREATER_DAMAGE})


def place(hit: Hit, bought: Mapping[str, int], named: str) -> Location:
    """Where the hit lands: as named, or else where the options need it."""
    arena = ARENAS[hit.arena]
    parts = [part for key, part in NEEDS.items() if key in bought]
    if "trip" in bought and "trip_leg" in bought:
        raise Illegal.value("options", f"Choose {arena.words['trip']} only once.")
    if len(parts) > 1:
        raise Illegal.value(
            "options", f"One hit cannot land on both {arena.words['arm']} and {arena.words['leg']}."
        )
    fitting = [each for each in arena.locations if each.part in parts or not parts]
    location = arena.location(named) if named else fitting[0]
    if location not in fitting:
        raise Illegal.value(
            "location", f"That option needs a hit to {arena.words[parts[0]]}, not {location.label}."
        )
    return location


def spend(state: State, hit: Hit, bought: Mapping[str, int], named: str, play: Play) -> None:
    location = place(hit, bought, named)
    chosen = [(each, bought[each.value]) for each in options(state, hit) if each.value in bought]
    hit.location, hit.bought, hit.stage = location.key, dict(bought), "spread"
    hit.level = LEVELS[LEVELS.index(hit.level) + bought.get("level", 0)]
    hit.damage.add("Greater damage", bought.get("damage", 0))
    if chosen:
        names = [each.label + (f" x{count}" if count > 1 else "") for each, count in chosen]
        costs = " + ".join(str(each.cost * count) for each, count in chosen)
        play.tell(f"{state[hit.attacker].name} buys {listed(names)}.", f"{costs} of net {hit.net}")
