"""All that a recovery action can treat, and what its success or failure does."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from larp.base.tabletop.moves import Play
from larp.scenes.rules.cortex import chases, limits
from larp.scenes.rules.cortex.condition import botch_trauma, treat_stress, treat_trauma
from larp.scenes.rules.cortex.state import (
    Actor,
    Aim,
    Chase,
    Complication,
    Hindrance,
    Obstacle,
    State,
)
from larp.scenes.rules.cortex.steps import GONE, PAST, change, relieve


@dataclass(frozen=True)
class Ailment:
    key: str
    name: str
    # The die that joins the doom pool. Most Limits have none.
    sides: int
    # Called with the effect die of a success.
    treat: Callable[[int, Play], None]
    botch: Callable[[Play], None] | None = None
    owner: str = ""


def ailments(state: State) -> list[Ailment]:
    found = [
        ailment
        for actor in state.present
        if not actor.condition.is_ended
        for ailment in _of_actor(actor)
    ]
    if (chase := state.chase) and chase.mode == "complication":
        found += [
            Ailment(f"chase.{side}", chases.die_name(chase, side), die, partial(_side, chase, side))
            for side, die in sorted(chase.dice.items())
            if die
        ]
    return found


def obstacles(state: State) -> list[Ailment]:
    return [
        Ailment(f"obstacle.{each.id}", each.name, each.sides, partial(_obstacle, state, each))
        for each in state.obstacles
    ]


def treated(state: State, aim: Aim) -> Ailment | None:
    """What a recovery is aimed at, if it is still there."""
    found = ailments(state) + obstacles(state) if aim.kind == "recover" else []
    return next((each for each in found if each.key == aim.detail), None)


def _of_actor(actor: Actor) -> list[Ailment]:
    who, name, condition = actor.who, actor.name, actor.condition
    found = []
    for kind, die in sorted(condition.stress.items()):
        treat = partial(treat_stress, condition, name, kind)
        label = f"{name}'s {kind} stress"
        found.append(Ailment(f"stress.{who}.{kind}", label, die, treat, owner=who))
    backfires = {each.id for each in actor.hindrances}
    for each in actor.complications:
        if each.id not in backfires or each.sides == PAST:
            treat = partial(_complication, actor, each)
            label = f"{name}: {each.name}"
            found.append(Ailment(f"complication.{each.id}", label, each.sides, treat, owner=who))
    sizes = {each.id: each.sides for each in actor.complications}
    for limit in actor.hindrances:
        if limit.kind != "conscious" and (die := sizes.get(limit.id, GONE)) != PAST:
            treat, label = partial(_limit, actor, limit), f"{name}: {limit.label}"
            found.append(Ailment(f"limit.{limit.id}", label, die, treat, owner=who))
    for kind, die in sorted(condition.trauma.items()):
        treat = partial(treat_trauma, condition, name, kind)
        botch = partial(botch_trauma, condition, name, kind)
        label = f"{name}'s {kind} trauma"
        found.append(Ailment(f"trauma.{who}.{kind}", label, die, treat, botch, who))
    return found


def _complication(actor: Actor, complication: Complication, effect: int, play: Play) -> None:
    before = complication.sides
    complication.sides = relieve(before, effect)
    text = f"{complication.name} loosens its grip on {actor.name}."
    if not complication.sides:
        actor.complications.remove(complication)
        text = f"{actor.name} is rid of {complication.name}."
    play.tell(text, change(before, complication.sides), tone="good")


def _limit(actor: Actor, hindrance: Hindrance, _effect: int, play: Play) -> None:
    limits.lift(actor, hindrance, play)


def _side(chase: Chase, side: str, effect: int, play: Play) -> None:
    before = chase.dice[side]
    chase.dice[side] = relieve(before, effect)
    text = f"{chases.die_name(chase, side)} eases for the {side}."
    play.tell(text, change(before, chase.dice[side]), tone="good")


def _obstacle(state: State, obstacle: Obstacle, effect: int, play: Play) -> None:
    before = obstacle.sides
    obstacle.sides = relieve(before, effect)
    if not obstacle.sides:
        state.obstacles.remove(obstacle)
    result = "begins to give way" if obstacle.sides else "is dealt with in time"
    play.tell(f"{obstacle.name} {result}.", change(before, obstacle.sides), tone="good")
