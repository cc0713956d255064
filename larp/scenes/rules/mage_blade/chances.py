"""The exact odds of what is about to be rolled. Each may use up the state that it is given."""

from copy import deepcopy
from fractions import Fraction

from larp.base.tabletop.display import Chance
from larp.base.tabletop.distributions import at_least
from larp.scenes.rules.mage_blade import exchanges, odds, passes, resolution, targets, tasks
from larp.scenes.rules.mage_blade.arenas import ARENAS
from larp.scenes.rules.mage_blade.fighter import Fighter
from larp.scenes.rules.mage_blade.state import Declaration, State, Task

# The nets at which more options open.
NETS = (5, 10)


def of_actions(state: State, actions: list[Declaration]) -> list[Chance]:
    found = []
    for attempt in resolution.attempts(state, actions):
        who, tn = attempt.action.who, attempt.target.total
        task = state.task_of(who)
        if attempt.action.kind == "extended" and task:
            found += of_task(state, task, who, tn)
        elif attempt.action.kind == "disengage":
            found.append(Chance(f"{state[who].name} disengages (TN {tn})", odds.succeeds(tn)))
        else:
            found += of_roll(state, state[who], tn)
    for exchange in exchanges.line_up(state, actions):
        found += of_exchange(state, exchange)
    return found


def of_exchange(state: State, exchange: exchanges.Exchange) -> list[Chance]:
    attacker, defender = state[exchange.action.who], state[exchange.blow.target]
    tn, arena = exchange.attack.total, ARENAS[exchange.action.arena]
    reaction, least, terms = exchange.blow.reaction, 0, f"TN {tn}, unopposed"
    defence = fallback = None
    if reaction and exchange.defence:
        defence, least = exchange.defence.total, state.house.least_net
        terms = f"TN {tn} against {arena.words[reaction.kind]} {defence}"
        if reaction.is_parry and reaction.is_concentrated:
            dodge = exchanges.fall_back_target(state, deepcopy(defender), arena, pays_later=False)
            fallback = dodge.total
            terms += f", then {arena.words['dodge']} {fallback}"

    def hits(net: int) -> Fraction:
        adds = state.house.failed_defence_adds
        return odds.hits(
            tn, defence, net=max(net, least), failed_defence_adds=adds, fallback=fallback
        )

    return [
        Chance(f"{attacker.name} hits {defender.name} ({terms})", hits(0)),
        *(Chance(f"Hits with net {net} or more", hits(net)) for net in NETS),
    ]


def of_fall_back(state: State, tn: int) -> list[Chance]:
    needed = state.hits[0].margin - state.house.least_net + 1
    # A failed defence that counts as 0 stops whatever a margin of 0 would.
    is_certain = needed <= 0 and not state.house.failed_defence_adds
    stopped = Fraction(1) if is_certain else odds.succeeds(tn, needed)
    return [Chance(f"Avoids the hit (TN {tn})", stopped)]


def of_roll(state: State, fighter: Fighter, tn: int) -> list[Chance]:
    return [
        Chance(f"{fighter.name} succeeds (TN {tn})", odds.succeeds(tn)),
        Chance(f"{fighter.name} earns a perk", odds.succeeds(tn, state.house.perk_margin)),
    ]


def of_task(state: State, task: Task, who: str, tn: int) -> list[Chance]:
    fighter, entrant, house = state[who], task.entrant(who), state.house
    found = of_roll(state, fighter, tn)
    if task.form == "complex":
        later = task.checks[entrant.rolls + 1 :]
        tns = [targets.for_check(house, fighter, each, follows_up=False).total for each in later]
        totals = odds.complex_totals([tn, *tns], total=entrant.total)
        for step, grade in enumerate(tasks.GRADES):
            least = -(-step * house.grade_width * len(task.checks) // house.grade_factor)
            found.append(Chance(f"Graded at least {grade}", at_least(totals, least)))
    elif task.form != "simple":
        # Level racers roll on from beyond the goal, so this cannot assume a total below it.
        reaches = odds.succeeds(tn, task.goal - entrant.total)
        found.append(Chance("Reaches the goal with this roll", reaches))
        found.append(Chance("Fails for good with this roll", 1 - odds.succeeds(tn, -entrant.total)))
        if task.form == "extended":
            ending = odds.extended(tn, task.goal, 3, total=entrant.total)
            found.append(Chance("Done within 3 rolls at this TN", ending.won))
    return found


def of_initiative(fighter: Fighter, arenas: list[str]) -> list[Chance]:
    """The chance of each number of actions that is possible and not certain."""
    spread = odds.actions(passes.quickness(fighter, arenas)[1])
    return [
        Chance(f"{fighter.name} gets {count} or more actions", at_least(spread, count))
        for count in list(spread)[1:]
    ]
