"""The scene as everyone sees it."""

from larp.base.tabletop.display import Card, Fact, Table
from larp.base.words import listed
from larp.scenes.rules.ripples.flow import awaited_roll
from larp.scenes.rules.ripples.kinds import RANKS
from larp.scenes.rules.ripples.sheets import arc, effect, experience_facts, trait_facts
from larp.scenes.rules.ripples.state import Participant, State
from larp.scenes.rules.ripples.wording import summary


def table_of(state: State) -> Table:
    stage = {"free": "Free play", "conflict": f"Round {state.round}", "aftermath": "Aftermath"}
    prompts, waiting_for = _awaited(state)
    prompts += [
        f"The referee rules whether {each.name} dies." for each in state.living if each.is_doomed
    ]
    prompts += [
        f"The referee rules on {each.name}'s experience."
        for each in state.living
        if not each.is_npc and any(end.experience is None for end in each.condition.endings)
    ]
    cards = [_card(state, each) for each in state.present]
    return Table(stage[state.phase], " ".join(prompts), waiting_for, cards, _facts(state))


def _awaited(state: State) -> tuple[list[str], list[str]]:
    if state.is_rolling:
        target = [state.blow.target] if state.blow and not state.attempt else []
        return [awaited_roll(state)], target
    prompts, waiting_for = [], []
    for each in state.unworded:
        whose = f"{each.bearer.name}'s Imbalance"
        if each.draft.wording:
            prompts.append(f"The referee rules on the wording of {whose}.")
        elif each.proposer:
            prompts.append(f"{each.proposer.name} proposes wording for {whose}.")
            waiting_for.append(each.proposer.who)
        else:
            prompts.append(f"The referee words {whose}.")
    if state.phase == "aftermath":
        prompts.append(f"{listed(each.name for each in state.rippled)} must roll the aftermath.")
        waiting_for += [each.who for each in state.rippled]
    if prompts:
        return list(dict.fromkeys(prompts)), list(dict.fromkeys(waiting_for))
    return [_next_step(state)], state.to_act[:1]


def _next_step(state: State) -> str:
    if state.to_act:
        hint = " Or the referee ends the conflict." if state.looks_decided else ""
        return f"{state[state.to_act[0]].name} attacks, does something else, or yields.{hint}"
    if state.phase == "conflict":
        return "The referee rolls for the next round, or ends the conflict."
    if not state.present:
        return "The referee adds those who are in the scene."
    if len(state.living) > 1 and any(each.condition.imbalances for each in state.living):
        return "Anyone may try field medicine or another roll. The referee may begin a conflict."
    return "Anyone may roll against a difficulty. The referee may begin a conflict."


def _facts(state: State) -> list[Fact]:
    facts = []
    if blow := state.blow:
        text = f"{blow.total} ({blow.kind}, harm {blow.harm}). {blow.description}".strip()
        facts.append(Fact(f"{state[blow.attacker].name}'s attack", text))
    if state.attempt and (description := state.attempt.values["description"]):
        facts.append(Fact(f"{state[state.attempt.who].name}'s description", description))
    facts += [
        Fact(f"Proposed for {each.bearer.name}", summary(each.draft.wording))
        for each in state.unworded
        if each.draft.wording
    ]
    return facts


def _card(state: State, someone: Participant) -> Card:
    rules, imbalances = state.rules, someone.condition.imbalances
    facts = [_track(state, someone)] if state.phase != "free" else []
    facts += [
        Fact(
            each.name,
            f"{RANKS[each.rank]} {each.kind} ({each.aggravation}). {effect(each, rules)}",
            tone="bad",
        )
        for each in imbalances
    ]
    private = [*trait_facts(someone.traits, rules)]
    if not someone.is_npc:
        private += [
            Fact(each.name, f"{arc(each, rules)} {each.payoff}".strip(), group="Toward the payoff")
            for each in imbalances
        ]
    private += experience_facts(someone.condition)
    is_out = not someone.is_alive or (state.phase == "conflict" and someone.standing != "standing")
    return Card(someone.who, facts, _tags(state, someone), private, is_out)


def _track(state: State, someone: Participant) -> Fact:
    kinds = ", ".join(f"{count} {kind}" for kind, count in someone.ripples_by_kind.items())
    if state.rules.no_track:
        return Fact("Ripples", kinds or "None")
    count, most = len(someone.track), state.rules.track
    return Fact("Ripples", f"{count} of {most}{f': {kinds}' if kinds else ''}", meter=(count, most))


def _tags(state: State, someone: Participant) -> list[str]:
    if not someone.is_alive:
        return ["Dead"]
    is_news = state.phase != "free" or someone.standing == "vanquished"
    return [someone.standing.title()] if is_news and someone.standing != "standing" else []
