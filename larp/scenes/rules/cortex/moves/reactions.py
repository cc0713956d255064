"""Answering an action, and placing the effects that are left over."""

from collections.abc import Sequence

from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Choice, Field, Flag, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import TABLE, Play
from larp.scenes.rules.cortex import chances, clashes, limits, outcomes, pools, purse
from larp.scenes.rules.cortex.groups import scene_distinctions
from larp.scenes.rules.cortex.moves.actions import HARMS, asset_fields, harm_of, name_field
from larp.scenes.rules.cortex.moves.base import SceneMove, named, require_calm
from larp.scenes.rules.cortex.pool_fields import NONE, TAKE_BEST, pool_fields
from larp.scenes.rules.cortex.pools import Pool
from larp.scenes.rules.cortex.state import Aim, Clash, State
from larp.scenes.rules.cortex.steps import GONE, rating, step


def _awaiting(state: State, who: str) -> Clash:
    clash = state.clash
    if clash is None or who not in clash.waiting:
        raise Illegal("nothing_to_answer", f"{state.name(who)} has no action to react to.")
    if not clash.action.is_locked:
        raise Illegal("not_locked", f"{state.name(clash.action.who)} is still picking dice.")
    if who in clash.reactions:
        raise Illegal("already_rolled", f"{state.name(who)} has already rolled.")
    return clash


def _exposure_fields(state: State, who: str) -> list[Field]:
    names = limits.weaknesses(state.actor(who))
    if not names or _awaiting(state, who).aim.kind != "stress":
        return []
    label = f"This attack is of the nature of {' or '.join(names)}"
    return [Flag("exposed", label, help="Its stress steps up.")]


class React(SceneMove):
    kind = "react"
    label = "React"
    help = "Roll to stop the action."

    def require(self, state: State, who: str) -> None:
        _awaiting(state, who)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        clash = _awaiting(state, who)
        fields = [Text("intent", "How do you resist?"), *_exposure_fields(state, who)]
        across = clashes.distance_between(state, clash.action.who, who, clash.aim)
        if across and clash.aim.kind != "stress":
            fields.append(Flag("distance", "Add the distance die", default=True))
        attacker = state.actor(clash.action.who)
        return [*fields, *pool_fields(state, state.actor(who), [attacker], across), TAKE_BEST]

    def pool(self, state: State, who: str, values: Values) -> Pool:
        clash = _awaiting(state, who)
        free = clashes.distance_between(state, clash.action.who, who, clash.aim)
        free = free if values.get("distance", True) else []
        return pools.build(state, state.actor(who), values, [clash.action.who], free)

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        return chances.of_reaction(state, who, _awaiting(state, who), self.pool(state, who, values))

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        clash, pool = _awaiting(state, who), self.pool(state, who, values)
        if values.get("intent"):
            play.tell(f"{state.name(who)} resists: {values['intent']}")
        if values.get("exposed"):
            clash.exposed.append(who)
        if who != TABLE:
            pools.pay(state, state.actor(who), pool, values, play)
        throw = clash.reactions[who] = clashes.roll(state, who, pool, play)
        clashes.pick_or_ask(state, clash, throw, values["take_best"], play)


class RollDoom(React):
    kind = "roll_doom"
    label = "Roll the doom pool"
    help = "Rolling spends nothing."
    is_for_table = True

    def fields(self, state: State, who: str) -> Sequence[Field]:
        options = [Option(e.key, e.name, sides=e.sides) for e in scene_distinctions(state)]
        scene = Choice("distinction", "Add a scene distinction", [NONE, *options])
        return [scene, TAKE_BEST] if options else [TAKE_BEST]

    def pool(self, state: State, who: str, values: Values) -> Pool:
        pool = clashes.doom_pool(state, _awaiting(state, who).aim)
        pool.traits += [e for e in scene_distinctions(state) if e.key == values.get("distinction")]
        return pool


class Stand(SceneMove):
    kind = "stand"
    label = "Let it land"
    help = "For someone who will not or cannot defend. No margin is counted."
    group = "Other reactions"

    def require(self, state: State, who: str) -> None:
        _awaiting(state, who)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return _exposure_fields(state, who)

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        clash = _awaiting(state, who)
        if values.get("exposed"):
            clash.exposed.append(who)
        play.tell(f"{state.name(who)} puts up no defence.")
        clashes.compare(state, clash, who, None, play)


def _placing(state: State, who: str) -> Clash:
    clash = state.clash
    if clash is None or clash.waiting or not clash.spare or clash.action.who != who:
        raise Illegal("nothing_to_place", f"{state.name(who)} has no effect die to place.")
    return clash


class Place(SceneMove):
    kind = "place"
    label = "Place your extra effect"

    def require(self, state: State, who: str) -> None:
        _placing(state, who)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        clash = _placing(state, who)
        beaten = [each for each in state.present if each.who in clash.beaten]
        options = [*(HARMS if beaten else ()), Option("asset", "An asset or support")]
        fields: list[Field] = [Choice("harm", f"The d{clash.spare[0]} becomes", options)]
        if beaten:
            on = ("harm", tuple(each.value for each in HARMS))
            fields += [
                Choice("target", "On", named(beaten), shown_if=on),
                name_field("complication"),
            ]
        return fields + asset_fields(state, who, ("harm", ("asset",)))

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        clash = _placing(state, who)
        kept = clash.spare.pop(0)
        if values["harm"] == "asset":
            aim, target, opposing = (
                Aim("asset", values["asset_name"], values["receiver"]),
                who,
                GONE,
            )
        else:
            aim, target = harm_of(values), values["target"]
            opposing = clash.beaten[target]
        effect = step(kept, -(opposing > kept))
        sums = f"1 back for the opposing d{opposing} → {rating(effect)}" if effect < kept else ""
        play.tell(f"{state.name(who)} places an extra d{kept}.", sums)
        outcomes.succeed(state, who, aim, target, effect, play)
        if not clash.spare:
            clashes.finish(state)


class StrikeBack(SceneMove):
    kind = "counter"
    label = "Strike back"
    help = "Apply your winning reaction's effect, until the next action is rolled."

    def require(self, state: State, who: str) -> None:
        require_calm(state)
        if who not in state.counters:
            raise Illegal("no_counter", f"{state.name(who)} has no winning reaction to apply.")
        if state.is_referees(who):
            purse.doom_after(state.doom, [state.counters[who].kept])
        else:
            purse.require_points(state.actor(who), 1)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        counter = state.counters[who]
        price = f"a doom d{counter.kept} or larger" if state.is_referees(who) else "1 PP"
        label = f"Effect {rating(counter.effect)} on {state.name(counter.against)}, for {price}"
        options = HARMS if who == TABLE else [*HARMS, Option("asset", "An asset of your own")]
        return [Choice("harm", label, options), name_field("complication", "asset")]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        counter = state.counters.pop(who)
        is_asset = values["harm"] == "asset"
        aim = Aim("asset", values["name"] or "Advantage", who) if is_asset else harm_of(values)
        why = f"to turn the tables on {state.name(counter.against)}"
        purse.pay_to_keep(state, who, [counter.kept], why, play)
        outcomes.succeed(state, who, aim, counter.against, counter.effect, play)


class DoomStrikesBack(StrikeBack):
    kind = "doom_counter"
    label = "Apply the doom pool's effect"
    help = "It won, so its effect can be bought until the next action is rolled."
    is_for_table = True
