"""What play is waiting for, and skipping every step at which there is nothing to choose."""

from dataclasses import dataclass

from larp.base.tabletop.moves import Play
from larp.base.words import listed
from larp.scenes.rules.mage_blade import (
    damage,
    exchanges,
    hit_options,
    passes,
    resolution,
    saves,
    tasks,
)
from larp.scenes.rules.mage_blade.arenas import ARENAS
from larp.scenes.rules.mage_blade.state import Blow, Declaration, State


@dataclass(frozen=True)
class Wait:
    # "save", "fall_back", "spend", "spread", "react", "declare", "roll", "task" or "rest".
    step: str
    who: list[str]


def awaited(state: State) -> Wait:
    if state.saves:
        return Wait("save", [state.saves[0].who])
    if state.hits:
        hit = state.hits[0]
        choosers = {"fall_back": hit.target, "spend": hit.attacker, "spread": damage.spreader(hit)}
        return Wait(hit.stage, [choosers[hit.stage]])
    if not state.round:
        due = [who for task in state.tasks if not task.takes_actives for who in tasks.due(task)]
        return Wait("task" if due else "rest", due)
    if pending := unanswered(state):
        return Wait("react", [pending[0][1].target])
    if declarers := _declarers(state):
        return Wait("declare", declarers)
    return Wait("roll", [each.who for each in resolution.up_next(state)])


def describe(state: State, wait: Wait) -> str:
    """A wait in words, as in "Ann is to roll"."""
    names = listed([state[who].name for who in wait.who]) or "The referee"
    return f"{names} {'are' if len(wait.who) > 1 else 'is'} to {_duty(state, wait)}"


def _duty(state: State, wait: Wait) -> str:
    if wait.step == "save":
        return f"roll to {saves.aim_of(state, state.saves[0])}"
    if wait.step == "react":
        action = unanswered(state)[0][0]
        return f"react to {state[action.who].name}'s {action.weapon}"
    if wait.step == "fall_back":
        return f"{ARENAS[state.hits[0].arena].words['dodge']} instead, or take the hit"
    if wait.step == "spend":
        return f"spend net {state.hits[0].net} on {state[state.hits[0].target].name}"
    if wait.step == "spread":
        hit = state.hits[0]
        victim = "" if hit.target in wait.who else f" on {state[hit.target].name}"
        return f"spread {damage.amount(hit)} {hit.level.title()} damage{victim}"
    return {
        "declare": "declare an Active",
        "roll": "roll",
        "task": "roll for a task",
        "rest": "roll initiative or set a task",
    }[wait.step]


def unanswered(state: State) -> list[tuple[Declaration, Blow]]:
    return [(each, blow) for each in state.actions for blow in each.blows if not blow.is_answered]


def advance(state: State, play: Play) -> None:
    while _step(state, play):
        pass


def _step(state: State, play: Play) -> bool:
    for fighter in state.fighters:
        if not fighter.is_awake:
            tasks.drop_out(state, fighter, play)
    if state.saves:
        return _skip_save(state, play)
    if state.hits:
        return _skip_hit_step(state, play)
    if not state.round:
        return False
    if state.stakes.kind == "score" and _find_winner(state, play):
        return True
    if pending := unanswered(state):
        return _skip_reaction(state, *pending[0], play)
    if _declarers(state):
        return False
    state.is_resolving = True
    if state.actions:
        return resolution.settle_unrolled(state, play)
    passes.end_round(state, play)
    return True


def _declarers(state: State) -> list[str]:
    if state.is_resolving:
        return []
    able = [f for f in state.present if f.turn.actives and f.is_awake and not f.beat.has_declared]
    return [each.who for each in able if each.turn.rank == able[0].turn.rank]


def _skip_save(state: State, play: Play) -> bool:
    """Skip the save of someone who is senseless, and so cannot resist."""
    fighter = state[state.saves[0].who]
    if fighter.is_awake:
        return False
    save = state.saves.pop(0)
    if not fighter.is_gone and save.kind != "conscious":
        play.tell(f"{fighter.name} {saves.succumb(state, save)}.", tone="bad")
    return True


def _skip_hit_step(state: State, play: Play) -> bool:
    hit = state.hits[0]
    if state[hit.target].is_gone:
        state.hits.pop(0)
    elif hit.stage == "fall_back":
        return False
    elif hit.attacker and state.stakes.kind == "score":
        damage.score(state, state.hits.pop(0), play)
    elif hit.stage == "spend":
        if hit_options.has_choice(state, hit):
            return False
        hit_options.spend(state, hit, hit_options.topped_up(state, hit, {}), "", play)
    elif state.stakes.is_rising:
        damage.build_track(state, state.hits.pop(0), play)
    else:
        is_automatic = state.spreads_for_npcs and state[damage.spreader(hit)].is_npc
        if damage.has_choice(state, hit) and not is_automatic:
            return False
        damage.wound(state, state.hits.pop(0), *damage.suggested(state, hit), play)
    return True


def _skip_reaction(state: State, action: Declaration, blow: Blow, play: Play) -> bool:
    attacker, defender = state[action.who], state[blow.target]
    is_first = blow is next(each for each in action.blows if each.target == blow.target)
    if not defender.can_defend(ARENAS[action.arena]):
        reason = "is in no state to react"
    elif defender.beat.cannot_react:
        reason = "gave up reacting this round"
    elif is_first and exchanges.opening(attacker, blow.target):
        reason = f"is too close to {attacker.name} to react"
    elif not (defender.turn.reactives or defender.turn.actives):
        reason = "has no actions left to react with"
    else:
        return False
    blow.is_answered = True
    play.tell(f"{defender.name} {reason}.")
    return True


def _find_winner(state: State, play: Play) -> bool:
    best = max((each.score for each in state.present), default=0)
    leaders = [each for each in state.present if each.score == best]
    if best < state.house.score_goal or len(leaders) > 1:
        return False
    state.winner = leaders[0].who
    play.tell(f"{leaders[0].name} wins the contest, with {best}.", tone="good")
    passes.calm(state, play)
    return True
