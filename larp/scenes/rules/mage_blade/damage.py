"""Spreading damage, and what follows from it."""

from collections.abc import Mapping

from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import counted
from larp.scenes.rules.mage_blade import tasks
from larp.scenes.rules.mage_blade.arenas import ARENAS, PHYSICAL, SOCIAL, Arena
from larp.scenes.rules.mage_blade.condition import (
    LETHAL,
    PERMANENT,
    PERSISTENT,
    SUBDUING,
    added,
    spread_text,
)
from larp.scenes.rules.mage_blade.fighter import Fighter, Fleeting
from larp.scenes.rules.mage_blade.state import Hit, Save, State

DAMAGE_PER_PERMANENT = 5
Points = dict[str, int]


def amount(hit: Hit) -> int:
    return max(0, hit.damage.total)


def permanent(hit: Hit) -> int:
    return amount(hit) // DAMAGE_PER_PERMANENT if hit.level == "critical" else 0


def spreader(hit: Hit) -> str:
    return hit.attacker if "finish" in hit.bought else hit.target


def room(state: State, hit: Hit) -> Points:
    target, arena = state[hit.target], ARENAS[hit.arena]
    return {each: left for each in arena.attributes if (left := target.current(each))}


def suggested(state: State, hit: Hit) -> tuple[Points, Points]:
    """A spread of damage and permanent points. What finds no room is lost, permanent last."""
    arena, left = ARENAS[hit.arena], room(state, hit)
    dearest = (arena.dexterity, arena.agility, arena.body, arena.wits, arena.strength)
    order = (arena.endurance, *reversed(dearest))

    def take(points: int) -> Points:
        taken: Points = {}
        for _ in range(min(points, sum(left.values()))):
            standing = [each for each in order if left.get(each)]
            pick = (min if "finish" in hit.bought else max)(standing, key=left.__getitem__)
            left[pick] -= 1
            taken = added(taken, {pick: 1})
        return taken

    lasting = take(permanent(hit))
    return take(amount(hit)), lasting


def has_choice(state: State, hit: Hit) -> bool:
    left = room(state, hit)
    if len(left) < 2 or not amount(hit):
        return False
    return 0 < permanent(hit) < sum(left.values()) or amount(hit) < sum(left.values())


def score(state: State, hit: Hit, play: Play) -> None:
    house, attacker = state.house, state[hit.attacker]
    points = house.score_base + hit.net // house.score_net
    attacker.score += points
    play.tell(
        f"{attacker.name} scores {points}, and has {attacker.score} of {house.score_goal}.",
        f"{house.score_base} + net {hit.net} / {house.score_net} = {points}",
    )


def build_track(state: State, hit: Hit, play: Play) -> None:
    target, name, points = state[hit.target], state.stakes.track, amount(hit)
    if state.stakes.kind == PERSISTENT:
        target.condition.hurt(hit.arena, PERSISTENT, {name: points}, play.now.at)
    else:
        target.tracks = added(target.tracks, {name: points})
    change = "rises to" if points else "stays at"
    text = f"{target.name}'s {name} {change} {target.track(name)}."
    play.tell(text, f"{hit.damage} = {hit.damage.total}", tone="bad" if points else "plain")
    if points:
        _distract(state, target, points, play)
        state.saves.append(Save(target.who, "track", hit.arena))
    _apply_options(state, hit)


def wound(state: State, hit: Hit, points: Points, lasting: Points, play: Play) -> None:
    target, arena = state[hit.target], ARENAS[hit.arena]
    _require_room(room(state, hit), added(points, lasting))
    working = f"{hit.damage} = {hit.damage.total}"
    if not amount(hit):
        play.tell(f"{target.name} shrugs it off.", working)
        _apply_options(state, hit)
        return
    zeros = target.zeros(arena)
    if hit.level == "negligible":
        # Between passes the clock still shows the last round, so the next is the one to come.
        target.fleeting.append(Fleeting(points, state.clock + 1))
    else:
        kind = SUBDUING if hit.level == SUBDUING else LETHAL
        target.condition.hurt(arena.key, kind, points, play.now.at)
    target.condition.hurt(arena.key, PERMANENT, lasting, play.now.at)
    text = f"{target.name} takes {amount(hit)} {hit.level.title()} damage to the "
    text += arena.location(hit.location).label + (f": {spread_text(points)}." if points else ".")
    if lasting:
        text += f" For good: {spread_text(lasting)}."
        working += f". {amount(hit)} / {DAMAGE_PER_PERMANENT} = {permanent(hit)} permanent"
    play.tell(text, working, tone="bad")
    _distract(state, target, amount(hit), play)
    _suffer(state, hit, zeros, play)
    _apply_options(state, hit)


def _require_room(left: Mapping[str, int], points: Mapping[str, int]) -> None:
    for attribute, count in points.items():
        if count > left[attribute]:
            raise Illegal.value(
                "permanent",
                f"{attribute.title()} has {left[attribute]} left, and with the permanent points "
                f"that puts {count} on it.",
            )


def _distract(state: State, target: Fighter, points: int, play: Play) -> None:
    target.lose_aim()
    if state.house.damage_sets_back:
        tasks.set_back(state, target, points, play)


def _suffer(state: State, hit: Hit, zeros_before: int, play: Play) -> None:
    target, arena = state[hit.target], ARENAS[hit.arena]
    location, zeros = arena.location(hit.location), target.zeros(arena)
    is_grievous = permanent(hit) > state.house.most_permanent
    if is_grievous and location.part != "vital":
        maiming = f"{location.label.capitalize()} {arena.words['severed']}"
        if maiming not in target.condition.maimings:
            target.condition.maimings.append(maiming)
        play.tell(f"{target.name}: {maiming.lower()}.", tone="bad")
    if is_grievous and location.part == "vital":
        cause = f"{counted(permanent(hit), 'permanent point')} to the {location.label}"
        _undo(target, arena, cause, play)
    elif zeros >= state.house.fatal_zeros:
        _undo(target, arena, f"{zeros} attributes at 0", play)
    elif zeros and not zeros_before and arena is SOCIAL:
        play.tell(f"{target.name} concedes the point.", tone="bad")
    elif zeros and not zeros_before:
        play.tell(f"{target.name} falls, incapacitated.", tone="bad")
        state.saves.append(Save(target.who, "conscious", arena.key))


def _undo(target: Fighter, arena: Arena, cause: str, play: Play) -> None:
    if arena is PHYSICAL:
        target.fate = cause
        play.tell(f"{target.name} is dying, with {cause}. The referee decides.", tone="bad")
    else:
        target.condition.is_broken = target.is_silenced = True
        play.tell(f"{target.name} is socially broken, with {cause}.", tone="bad")


def _apply_options(state: State, hit: Hit) -> None:
    target = state[hit.target]
    target.is_body_stunned |= "body_stun" in hit.bought
    target.turn.is_head_stunned |= "head_stun" in hit.bought
    if "trip" in hit.bought or "trip_leg" in hit.bought:
        state.saves.append(Save(target.who, "trip", hit.arena))
    if "disarm" in hit.bought:
        state.saves.append(Save(target.who, "disarm", hit.arena))
