"""A scene as everyone at the table sees it."""

from larp.base.tabletop.display import Card, Face, Fact, Table
from larp.base.tabletop.moves import TABLE
from larp.scenes.rules.cortex import chases, turns
from larp.scenes.rules.cortex.sheet import trait_facts
from larp.scenes.rules.cortex.state import Actor, Chase, Clash, State
from larp.scenes.rules.cortex.steps import PAST, rating, rollable


def table(state: State) -> Table:
    prompt, waiting = _prompt(state)
    if pressure := state.pressure:
        name = state.name(pressure.who)
        asked = "The referee may force" if pressure.is_declined else "The referee calls for"
        prompt += f" {asked} {name}'s Limit."
        if not pressure.is_declined and pressure.who not in waiting:
            waiting.append(pressure.who)
    stage = f"Round {state.round}" if state.has_begun or state.chase else "Setting the scene"
    if state.chase:
        stage += f", {chases.MODES[state.chase.mode]} chase"
    cards = [_card(state, actor) for actor in state.present]
    return Table(stage, prompt, [who for who in waiting if who != TABLE], cards, _facts(state))


def _prompt(state: State) -> tuple[str, list[str]]:
    if state.is_over:
        return "The scene has ended.", []
    if state.clash:
        return _clash_prompt(state, state.clash)
    if contest := state.contest:
        task = f"must beat {contest.mark}" if contest.mark else "sets the pace"
        runners = chases.runners(state, contest, contest.rolling)
        return f"{' or '.join(each.name for each in runners)} {task}.", [e.who for e in runners]
    if state.turn:
        return f"{state.name(state.turn)} acts.", [state.turn]
    if not state.present:
        return "The referee adds those who take part.", []
    if not turns.yet_to_act(state):
        return "Everyone is out. The referee can grant a rest, or close the scene.", []
    if state.chooser == TABLE:
        return "The referee chooses who acts.", []
    return f"{state.name(state.chooser)} chooses who goes next.", [state.chooser]


def _clash_prompt(state: State, clash: Clash) -> tuple[str, list[str]]:
    action, name = clash.action, state.name(clash.action.who)
    if not action.is_locked:
        return f"{name} picks dice.", [action.who]
    if not clash.waiting:
        return f"{name} places an extra effect.", [action.who]
    doing = [
        f"{state.name(who)} {'picks dice' if who in clash.reactions else 'reacts'}"
        for who in clash.waiting
    ]
    return f"{name} has {action.total}. {'. '.join(doing)}.", list(clash.waiting)


def _facts(state: State) -> list[Fact]:
    facts = [Fact("Doom pool", "" if state.doom else "Empty", tuple(map(Face, state.doom)))]
    if ones := sum(count for who, count in state.ones.items() if state.is_referees(who)):
        facts.append(Fact("Referee's 1s to activate", str(ones), tone="good"))
    if state.distinctions:
        dice = tuple(Face(each.sides, label=each.name) for each in state.distinctions)
        facts.append(Fact("Scene distinctions", dice=dice))
    for each in state.obstacles:
        text = f"By the end of round {each.last_round}, or else: {each.consequence}"
        facts.append(Fact(each.name, text, (Face(each.sides),), tone="bad"))
    return facts + (_chase_facts(state.chase) if state.chase else [])


def _chase_facts(chase: Chase) -> list[Fact]:
    if chase.mode == "contest":
        return [Fact("Total to beat", str(chase.mark))] if chase.mark else []
    if chase.mode in ("track", "live"):
        label = "Chase die" if chase.mode == "track" else "Distance"
        return [
            Fact(label, dice=(Face(chase.die),)),
            Fact("Ends", "Caught below d4, away past d12"),
        ]
    return [
        Fact(f"{chases.die_name(chase, side)} ({side})", rating(chase.dice.get(side, 0)))
        for side in sorted(chase.sides)
    ]


def _face(name: str, die: int) -> Face:
    return Face(rollable(die), label=f"{name}, past d12" if die == PAST else name)


def _card(state: State, actor: Actor) -> Card:
    condition = actor.condition
    facts = [] if actor.is_npc else [Fact("Plot points", str(condition.plot_points))]
    burdens = {
        "Stress": sorted(condition.stress.items()),
        "Trauma": sorted(condition.trauma.items()),
        "Complications": [(each.name, each.sides) for each in actor.complications],
    }
    facts += [
        Fact(label, dice=tuple(_face(name, die) for name, die in dice), tone="bad")
        for label, dice in burdens.items()
        if dice
    ]
    if actor.assets:
        assets = (_face(e.name if e.is_kept else f"{e.name}, once", e.sides) for e in actor.assets)
        facts.append(Fact("Assets", dice=tuple(assets), tone="good"))
    facts += [Fact("Limit", each.label, tone="bad") for each in actor.hindrances]
    if actor.openings:
        facts.append(Fact("Larger pushes or stunts", str(actor.openings), tone="good"))
    side = state.chase.side_of(actor.who) if state.chase else ""
    tags = {
        "Ended": condition.is_ended,
        "Awaits the referee's ruling": condition.awaits_ending,
        "Has acted": actor.has_acted and not actor.is_out,
        "May strike back": actor.who in state.counters,
        side.capitalize(): bool(side),
    }
    shown = [tag for tag, applies in tags.items() if applies]
    return Card(actor.who, facts, shown, trait_facts(actor.traits), actor.is_out)
