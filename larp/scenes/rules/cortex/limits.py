"""How Limits take hold and end."""

from larp.base.tabletop.moves import Play
from larp.scenes.rules.cortex.condition import take_stress
from larp.scenes.rules.cortex.state import Actor, Complication, Hindrance, State, Trigger
from larp.scenes.rules.cortex.traits import Limit


def limit_of(actor: Actor, trigger: Trigger) -> Limit:
    return actor.traits.power_sets[trigger.power_set].limits[trigger.limit]


def triggers(actor: Actor) -> dict[str, Trigger]:
    """Each way that a Limit of theirs could take hold now, by key."""
    found = []
    for at, power_set in enumerate(actor.traits.power_sets):
        usable = [each for each in range(len(power_set.powers)) if actor.can_use(at, each)]
        for number, limit in enumerate(power_set.limits):
            whole = Trigger(at, number)
            if limit.kind == "exposure":
                if all(each.trigger != whole for each in actor.hindrances):
                    found.append(whole)
                continue
            if usable and limit.kind != "backfire":
                found.append(whole)
            if limit.kind == "backfire" or (limit.kind == "shutdown" and len(usable) > 1):
                found += [Trigger(at, number, power) for power in usable]
    return {_key(trigger): trigger for trigger in found}


def _key(trigger: Trigger) -> str:
    power = "all" if trigger.power is None else trigger.power
    return f"{trigger.power_set}.{trigger.limit}.{power}"


def _subject(actor: Actor, trigger: Trigger) -> str:
    power_set = actor.traits.power_sets[trigger.power_set]
    return power_set.name if trigger.power is None else power_set.powers[trigger.power].name


def describe(actor: Actor, trigger: Trigger) -> str:
    limit, subject = limit_of(actor, trigger), _subject(actor, trigger)
    result = {
        "exposure": f"{limit.stress} stress each turn",
        "shutdown": f"{subject} shut down",
        "backfire": f"{subject} backfires",
        "conscious": f"{subject} dormant",
    }
    return f"{limit.name} ({result[limit.kind]})"


def take_hold(state: State, actor: Actor, trigger: Trigger, play: Play) -> None:
    limit = limit_of(actor, trigger)
    hindrance = Hindrance(state.new_id(), limit.kind, describe(actor, trigger), trigger)
    actor.hindrances.append(hindrance)
    play.tell(f"{actor.name}'s Limit takes hold: {hindrance.label}.", tone="bad")
    if limit.kind == "exposure":
        take_stress(actor.condition, actor.name, limit.stress, state.rules.exposure_die, play)
    elif limit.kind == "backfire" and trigger.power is not None:
        power = actor.traits.power_sets[trigger.power_set].powers[trigger.power]
        actor.complications.append(Complication(hindrance.id, power.name, power.sides))
        play.tell(f"{power.name} is now a d{power.sides} complication.", tone="bad")


def lift(actor: Actor, hindrance: Hindrance, play: Play) -> None:
    actor.hindrances.remove(hindrance)
    actor.complications = [each for each in actor.complications if each.id != hindrance.id]
    play.tell(f"{actor.name} is free of {hindrance.label}.", tone="good")


def suffer_exposure(state: State, actor: Actor, play: Play) -> None:
    for hindrance in actor.hindrances:
        if hindrance.kind == "exposure" and not actor.condition.is_ended:
            limit = limit_of(actor, hindrance.trigger)
            play.tell(f"{actor.name} is still exposed to {limit.name}.")
            take_stress(actor.condition, actor.name, limit.stress, state.rules.exposure_die, play)


def weaknesses(actor: Actor) -> list[str]:
    limits = (limit for each in actor.traits.power_sets for limit in each.limits)
    return [limit.name for limit in limits if limit.kind == "exposure"]
