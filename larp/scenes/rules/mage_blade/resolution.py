"""Declared Actives take effect, in the order of initiative."""

from dataclasses import dataclass

from larp.base.tabletop.moves import Play
from larp.base.words import counted, listed
from larp.scenes.rules.mage_blade import exchanges, targets, tasks
from larp.scenes.rules.mage_blade.arenas import ARENAS
from larp.scenes.rules.mage_blade.fighter import Fighter
from larp.scenes.rules.mage_blade.state import Declaration, State
from larp.scenes.rules.mage_blade.sums import Sum, roll


@dataclass
class Attempt:
    """An Active that is rolled with no one opposing it."""

    action: Declaration
    target: Sum


def up_next(state: State) -> list[Declaration]:
    """The next to resolve: several if simultaneous. Disengaging waits for all the rest."""

    def place(action: Declaration) -> tuple[bool, int]:
        return action.kind == "disengage", state[action.who].turn.rank

    first = min(map(place, state.actions), default=None)
    return [each for each in state.actions if place(each) == first]


def settle_unrolled(state: State, play: Play) -> bool:
    """Deal with those up next that need no dice, and say whether there were any."""
    settled = False
    for action in up_next(state):
        fighter = state[action.who]
        if reason := _why_lost(state, action):
            cancel(state, action)
            play.tell(f"{fighter.name}'s action is lost: {reason}.")
        elif action.kind in _UNROLLED:
            state.actions.remove(action)
            _UNROLLED[action.kind](state, fighter, action, play)
        else:
            continue
        settled = True
    return settled


def cancel(state: State, action: Declaration) -> None:
    for blow in action.blows:
        exchanges.give_back(state, blow)
    state.actions.remove(action)


def attempts(state: State, actions: list[Declaration]) -> list[Attempt]:
    return [Attempt(each, _target(state, each)) for each in actions if each.kind != "attack"]


def roll_next(state: State, play: Play) -> None:
    actions = up_next(state)
    state.actions = [each for each in state.actions if each not in actions]
    unopposed = attempts(state, actions)
    for exchange in exchanges.line_up(state, actions):
        exchanges.roll_exchange(state, exchange, play)
    for attempt in unopposed:
        action, fighter = attempt.action, state[attempt.action.who]
        if action.kind == "skill":
            tasks.attempt(state, fighter, action.text, attempt.target, play)
        elif action.kind == "disengage":
            _disengage(state, fighter, attempt, play)
        elif task := state.task_of(action.who):
            tasks.work_on(state, task, action.who, attempt.target, play)


def _target(state: State, action: Declaration) -> Sum:
    fighter = state[action.who]
    assert action.check is not None
    return targets.for_check(
        state.house,
        fighter,
        action.check,
        follows_up=action.uses_follow_up,
        is_shaken=fighter.beat.has_reacted and action.kind != "disengage",
    )


def _why_lost(state: State, action: Declaration) -> str:
    fighter, arena = state[action.who], ARENAS[action.arena]
    is_moving = action.kind in ("move", "disengage")
    if not fighter.is_awake or (fighter.is_felled(arena) and not is_moving):
        return "they were felled first"
    if action.weapon and fighter.has_dropped(fighter.weapon(action.weapon)):
        return f"they have lost their {action.weapon}"
    if action.kind == "extended" and not state.task_of(action.who):
        return "the task is over"
    if fighter.beat.has_parried and _is_preparing(fighter, action):
        return "parrying interrupted it"
    if action.blows and not any(state[each.target].can_be_attacked(arena) for each in action.blows):
        return "their target is out of it"
    return ""


def _is_preparing(fighter: Fighter, action: Declaration) -> bool:
    """Whether they are still preparing. A hurried shot is itself the last round of that."""
    if action.kind == "attack":
        return fighter.rounds_to_prepare(fighter.weapon(action.weapon)) > 0
    return action.kind == "prepare"


def _move(state: State, fighter: Fighter, action: Declaration, play: Play) -> None:
    arena, stance = ARENAS[action.arena], fighter.stances[action.arena]
    done = []
    if stance.is_tripped:
        done.append("finds their footing")
    if stance.dropped:
        done.append(f"regains their {listed(stance.dropped)}")
    stance.is_tripped, stance.dropped = False, []
    if action.closes_with:
        foe = state[action.closes_with]
        stance.is_clear = foe.stances[arena.key].is_clear = False
        done.append(f"closes with {foe.name}")
    if done or action.kind == "move":
        play.tell(f"{fighter.name} {listed(done) or arena.words['move'].lower() + 's'}.")


def _disengage(state: State, fighter: Fighter, attempt: Attempt, play: Play) -> None:
    arena = ARENAS[attempt.action.arena]
    rolled = roll(play, f"{fighter.name}, to disengage", attempt.target)
    fighter.stances[arena.key].is_clear = rolled.is_success
    outcome = f"gets {arena.words['clear']}" if rolled.is_success else "fails to disengage"
    play.tell(f"{fighter.name} {outcome}.", str(rolled), [rolled.die])
    _move(state, fighter, attempt.action, play)


def _prepare(state: State, fighter: Fighter, action: Declaration, play: Play) -> None:
    fighter.prepared[action.weapon] = fighter.prepared.get(action.weapon, 0) + 1
    fighter.beat.readied = action.weapon
    left = fighter.rounds_to_prepare(fighter.weapon(action.weapon))
    news = f"needs {counted(left, 'more round')}" if left > 0 else "is ready"
    play.tell(f"{fighter.name}'s {action.weapon} {news}.")


def _aim(state: State, fighter: Fighter, action: Declaration, play: Play) -> None:
    stance = fighter.stances[action.arena]
    stance.aim += targets.AIM
    play.tell(f"{fighter.name}'s aim is worth +{stance.aim}.")


_UNROLLED = {"move": _move, "prepare": _prepare, "aim": _aim}
