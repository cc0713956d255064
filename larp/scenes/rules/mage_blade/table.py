"""A scene as it is shown."""

from larp.base.tabletop.display import Card, Fact, Table
from larp.base.words import counted, listed
from larp.scenes.rules.mage_blade import flow, sheet
from larp.scenes.rules.mage_blade.arenas import ARENAS, PHYSICAL, SOCIAL
from larp.scenes.rules.mage_blade.condition import PERSISTENT
from larp.scenes.rules.mage_blade.fighter import Fighter
from larp.scenes.rules.mage_blade.moves import initiative
from larp.scenes.rules.mage_blade.moves.actives import readiness
from larp.scenes.rules.mage_blade.moves.initiative import CHOICES, choice_from
from larp.scenes.rules.mage_blade.state import Declaration, State, Task


def table(state: State) -> Table:
    wait = flow.awaited(state)
    facts = [] if state.stakes.kind == "damage" else [Fact("Stakes", initiative.describe(state))]
    facts += [fact for task in state.tasks for fact in _task_facts(state, task)]
    facts += [
        Fact(state[each.who].name, _declared(state, each), group="Declared, still to resolve")
        for each in state.actions
    ]
    cards = [_card(state, each) for each in state.present]
    return Table(_stage(state), _prompt(state, wait), wait.who, cards, facts)


def _stage(state: State) -> str:
    if state.round:
        return f"Pass {state.pass_number}, round {state.round}"
    if any(not each.takes_actives for each in state.tasks):
        return "Tasks"
    return f"After pass {state.pass_number}" if state.pass_number else "Before initiative"


def _prompt(state: State, wait: flow.Wait) -> str:
    if not state.present:
        return "Add those who take part."
    parts = [f"{flow.describe(state, wait)}."]
    if dying := [each.name for each in state.present if each.fate]:
        parts.append(f"The referee must rule on the death of {listed(dying)}.")
    elif state.winner:
        parts = [f"{state[state.winner].name} has won.", *parts]
    elif _is_decided(state):
        parts.append("One side is beaten, so the referee may close the scene.")
    return " ".join(parts)


def _is_decided(state: State) -> bool:
    """Whether one side is left, taking the sides to be the characters and the NPCs."""

    def stands(fighter: Fighter) -> bool:
        return not all(fighter.is_felled(ARENAS[key]) for key in fighter.arenas)

    sides = {each.is_npc for each in state.present}
    standing = [each for each in state.present if stands(each)]
    if not state.pass_number or len(standing) == len(state.present):
        return False
    return len(standing) < 2 or {each.is_npc for each in standing} != sides


def _declared(state: State, action: Declaration) -> str:
    if action.kind != "attack":
        doing = {"skill": "Use a skill", "extended": "Extended task"}
        what = action.text or action.weapon
        return doing.get(action.kind, action.kind.title()) + (f": {what}" if what else "")
    words = ARENAS[action.arena].words
    blows = [
        state[each.target].name + (f" ({words[each.reaction.kind]})" if each.reaction else "")
        for each in action.blows
    ]
    return f"{action.weapon} against {listed(blows)}"


def _task_facts(state: State, task: Task) -> list[Fact]:
    facts = []
    for entrant in task.running:
        name = state[entrant.who].name
        if task.form in ("extended", "race"):
            meter = min(entrant.total, task.goal), task.goal
            text = f"after {counted(entrant.rolls, 'roll')}"
            facts.append(Fact(name, text, meter=meter, group=task.name))
        else:
            text = f"Roll {entrant.rolls + 1} of {len(task.checks)}, total {entrant.total}"
            facts.append(Fact(name, text, group=task.name))
    return facts


def _card(state: State, fighter: Fighter) -> Card:
    turn, facts = fighter.turn, []
    if turn.rank and not fighter.is_gone:
        left = f"{counted(turn.actives, 'Active')}, {counted(turn.reactives, 'Reactive')}"
        facts += [Fact("Initiative", str(turn.initiative)), Fact("Left", left)]
    if (arenas := turn.arenas or fighter.arenas) != state.arenas:
        facts.append(Fact("Attacks with", CHOICES[choice_from(arenas)]))
    if state.stakes.kind == "score":
        goal = state.house.score_goal
        facts.append(Fact("Score", meter=(min(fighter.score, goal), goal)))
    private = []
    for arena in ARENAS.values():
        lost = sum(fighter.build.attributes[a] - fighter.current(a) for a in arena.attributes)
        if lost:
            label = "Damage" if arena is PHYSICAL else "Social damage"
            facts.append(Fact(label, str(lost), tone="bad"))
        private += sheet.attribute_facts(fighter.build, arena, fighter.current)
    lasting = [p for w in fighter.condition.wounds if w.kind == PERSISTENT for p in w.points]
    for name in sorted({*fighter.tracks, *lasting}):
        facts.append(Fact(name, str(fighter.track(name)), tone="bad"))
    private += sheet.kit_facts(fighter.build)
    return Card(fighter.who, facts, _tags(state, fighter), private, not fighter.is_awake)


def _tags(state: State, fighter: Fighter) -> list[str]:
    if fighter.condition.is_dead:
        return ["Dead"]
    marks: list[tuple[object, str]] = [
        (fighter.fate, "Dying"),
        (fighter.is_taken_out, "Taken out"),
        (fighter.is_unconscious, "Unconscious"),
        (fighter.zeros(PHYSICAL), "Incapacitated"),
        (fighter.zeros(SOCIAL), "Conceded"),
        (fighter.condition.is_broken, "Socially broken"),
        (fighter.turn.is_head_stunned, "Shaken this pass"),
        (fighter.is_body_stunned, "Next action shaken"),
        (fighter.beat.cannot_react, "Cannot react"),
        (fighter.dodge_debt, f"Next attack -{fighter.dodge_debt}"),
        (fighter.follow_up, f"Follow-up {fighter.follow_up:+}"),
        (fighter.perks, counted(fighter.perks, "perk")),
        (state.round and not fighter.turn.rank and fighter.is_awake, "Joins the next pass"),
    ]
    for arena in ARENAS.values():
        stance = fighter.stances[arena.key]
        marks += [
            (fighter.is_prone(arena), arena.words["prone"].capitalize()),
            (stance.is_clear, arena.words["clear"].capitalize()),
            (stance.aim, f"Aim +{stance.aim}"),
            (stance.dropped, f"Without their {listed(stance.dropped)}"),
        ]
    tags = [label for applies, label in marks if applies] + fighter.condition.maimings
    for edge in fighter.edges:
        foe = state[edge.foe].name
        tags.append(f"+{edge.bonus} against {foe}" if edge.bonus else f"Inside {foe}'s guard")
    loading = [each for each in fighter.build.weapons if fighter.prepared.get(each.name)]
    return tags + [f"{each.name}: {readiness(fighter, each)}" for each in loading]
