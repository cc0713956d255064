"""An action's course: roll, pick and lock; the same for each reaction; then the effect."""

from collections.abc import Sequence
from typing import Literal

from larp.base.tabletop.display import Face
from larp.base.tabletop.moves import TABLE, Play
from larp.scenes.rules.cortex import ailments, chases, outcomes, picking, purse, turns
from larp.scenes.rules.cortex.groups import Trait, distance
from larp.scenes.rules.cortex.picking import Pick
from larp.scenes.rules.cortex.pools import Pool
from larp.scenes.rules.cortex.state import Aim, Clash, Counter, Rolled, State, Throw
from larp.scenes.rules.cortex.steps import EXTRAORDINARY, GONE, rollable
from larp.scenes.rules.cortex.traits import TIERS, Tier


def tier_of(state: State, who: str) -> Tier:
    return TIERS["mortal"] if who == TABLE else state.actor(who).traits.tier


def doom_pool(state: State, aim: Aim) -> Pool:
    """The doom pool to roll: padded, and joined by the die that is being treated."""
    pool = Pool()
    padding = [state.rules.doom_padding] * (state.rules.doom_least - len(state.doom))
    for sides in state.doom + padding:
        pool.add("Doom", sides)
    ailment = ailments.treated(state, aim)
    if ailment and ailment.sides:
        pool.add(ailment.name, rollable(ailment.sides))
    return pool


def distance_between(state: State, who: str, target: str, aim: Aim) -> list[Trait]:
    """The Live die, if it stands between an attack or a complication and its target."""
    chase = state.chase
    is_hostile = aim.kind in ("stress", "complication", "grapple")
    if chase and chase.mode == "live" and is_hostile and chase.separates(who, target):
        return [distance(chase.die)]
    return []


def roll(state: State, who: str, pool: Pool, play: Play) -> Throw:
    faces = play.dice.roll(f"{state.name(who)} rolls", pool.dice)
    dice = [Rolled(die.sides, face, die.label) for die, face in zip(pool.dice, faces, strict=True)]
    state.ones[who] = faces.count(1) + pool.automatic_ones * state.rules.fated_one
    return Throw(who, dice, pool.effect_steps)


def suggestion(state: State, clash: Clash, throw: Throw) -> Pick:
    effects = len(clash.targets) if throw is clash.action else 1
    return picking.best_total(throw.dice, tier_of(state, throw.who).dice_in_total, effects)


def pick_or_ask(state: State, clash: Clash, throw: Throw, take_best: bool, play: Play) -> None:
    best = suggestion(state, clash, throw)
    if take_best or not _has_choice(state, clash, throw, best):
        lock(state, clash, throw, best, play)
    else:
        play.tell(f"{state.name(throw.who)} rolls.", dice=faces_of(throw.dice))


def _has_choice(state: State, clash: Clash, throw: Throw, best: Pick) -> bool:
    dice = throw.dice
    left = picking.largest_left(dice, best.total)
    if not left:
        return False
    can_buy = any(purse.can_keep(state, throw.who, dice[at].sides) for at in left)
    total = picking.total_of(dice, best)
    if state.contest:
        return can_buy
    hides_larger = any(dice[at].sides > dice[left[0]].sides for at in best.total)
    if throw is not clash.action:
        if not picking.succeeds(clash.action.total, total, state.rules):
            # It has won already, so its effect matters only to someone who can strike back.
            return can_buy and hides_larger
    elif len(clash.targets) > 1:
        return True
    return can_buy or hides_larger


def faces_of(dice: Sequence[Rolled], pick: Pick | None = None) -> list[Face]:
    def use(at: int) -> Literal["plain", "kept", "effect", "spoiled"]:
        if pick and at in pick.total:
            return "kept"
        if pick and at in (*pick.effects, *pick.spare):
            return "effect"
        return "spoiled" if dice[at].face == 1 else "plain"

    return [Face(die.sides, die.face, die.label, use(at)) for at, die in enumerate(dice)]


def announce(name: str, dice: Sequence[Rolled], pick: Pick, ones: int, play: Play) -> None:
    total = picking.total_of(dice, pick)
    sizes = [*picking.effects_of(dice, pick), *(dice[at].sides for at in pick.spare)]
    text = f"{name} totals {total}"
    if sizes:
        text += f", with effect {', '.join(f'd{each}' for each in sizes)}"
    if ones:
        text += ", and 1 opportunity" if ones == 1 else f", and {ones} opportunities"
    added = " + ".join(str(dice[at].face) for at in pick.total)
    play.tell(f"{text}.", f"{added} = {total}" if len(pick.total) > 1 else "", faces_of(dice, pick))


def lock(state: State, clash: Clash, throw: Throw, pick: Pick, play: Play) -> None:
    throw.is_locked = True
    throw.total = picking.total_of(throw.dice, pick)
    throw.effects = picking.effects_of(throw.dice, pick)
    announce(state.name(throw.who), throw.dice, pick, state.ones.get(throw.who, 0), play)
    if throw is not clash.action:
        compare(state, clash, throw.who, throw, play)
    elif contest := state.contest:
        state.clash = None
        chases.judge_contest(state, contest, throw, play)
    elif not pick.total and state.rules.ones_fail:
        play.tell(f"Every die shows 1, and {state.name(throw.who)} fails.", tone="bad")
        outcomes.fail(state, clash.aim, play)
        finish(state)
    else:
        clash.spare = [throw.dice[at].sides for at in pick.spare]


def compare(state: State, clash: Clash, target: str, reaction: Throw | None, play: Play) -> None:
    """Settle the action against one target, who with no `reaction` lets it land."""
    action, name = clash.action, state.name(clash.action.who)
    effect = action.effects[clash.targets.index(target)]
    against = "the doom pool" if target == TABLE else state.name(target)
    totals = f"{action.total} against {reaction.total}" if reaction else "unopposed"
    if reaction and not picking.succeeds(action.total, reaction.total, state.rules):
        play.tell(f"{name} fails against {against}.", totals, tone="bad")
        outcomes.fail(state, clash.aim, play)
        kept, margin = reaction.effects[0], reaction.total - action.total
        back, _ = picking.stepped(kept, margin, effect, state.rules, _sfx(reaction))
        if back:
            state.counters[target] = Counter(action.who, kept, back)
    else:
        margin = action.total - reaction.total if reaction else 0
        opposing = clash.beaten[target] = reaction.effects[0] if reaction else GONE
        bonuses = _sfx(action) + ["Exposure"] * (target in clash.exposed)
        effect, sums = picking.stepped(effect, margin, opposing, state.rules, bonuses)
        how = "succeeds extraordinarily" if margin >= EXTRAORDINARY else "succeeds"
        play.tell(f"{name} {how} against {against}.", f"{totals}; {sums}", tone="good")
        outcomes.succeed(state, action.who, clash.aim, target, effect, play)
    clash.waiting.remove(target)
    clash.reactions.pop(target, None)
    if not clash.waiting and not (clash.beaten and clash.spare):
        finish(state)


def _sfx(throw: Throw) -> list[str]:
    return ["SFX"] * throw.effect_steps


def finish(state: State) -> None:
    state.clash = None
    turns.end_turn(state)
