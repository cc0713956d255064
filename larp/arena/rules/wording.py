"""Events as lines of the log, with their rolls."""

from collections.abc import Iterable, Iterator, Sequence

from larp.arena.rules import rolls as rolling
from larp.arena.rules import runes
from larp.arena.rules.play import Event
from larp.arena.rules.rolls import Chain
from larp.arena.rules.state import Battle
from larp.base.tabletop.display import Line
from larp.base.words import counted


def prompt(battle: Battle) -> str:
    if battle.outcome is not None:
        return battle.outcome.text
    assert battle.side is not None
    side = battle.side_name(battle.side)
    if battle.phase == "fight":
        return f"{side} plays {battle.actor.name}."
    tasks = {"draft": "picks a fighter", "deploy": "places a fighter", "chiefs": "names a chief"}
    return f"{side} {tasks[battle.phase]}."


def lines(battle: Battle, events: Iterable[Event]) -> list[Line]:
    return [line for event in events for line in _lines(battle, event)]


def _lines(battle: Battle, event: Event) -> Iterator[Line]:
    """An event's lines. `battle` is as the action left it, so read only what never changes."""
    if "fighter" in event:
        yield from _of_fighter(battle, event)
        return
    match event["kind"]:
        case "first":
            task = "picks" if battle.setup.is_draft else "deploys"
            rolls = ", ".join(f"{battle.side_name(who)} {face}" for who, face in event["roll_offs"])
            yield Line(f"{battle.side_name(event['side'])} {task} first.", f"Roll-off: {rolls}.")
        case "round":
            yield Line(f"Round {event['round']}", _initiative(battle, event), tone="heading")
        case "score":
            side, scores = event["side"], event["scores"]
            tally = f"{scores[side]} to {scores[1 - side]}"
            yield Line(f"{battle.side_name(side)} holds the hill: {tally}.", tone="good")
        case "over":
            yield Line(prompt(battle), tone="heading")


def _of_fighter(battle: Battle, event: Event) -> Iterator[Line]:
    fighter, settings = battle.fighters[event["fighter"]], battle.setup.settings
    name, side = fighter.name, battle.side_name(fighter.side)
    match event["kind"]:
        case "pick":
            level = "" if fighter.card.is_classic else f", level {fighter.card.level}"
            yield Line(f"{side} picks {name}{level}.")
        case "deploy":
            yield Line(f"{side} places {name}.")
        case "chief":
            yield Line(f"{side} names {name} as chief.")
        case "move":
            yield Line(f"{name} moves {counted(len(event['path']) - 1, 'step')}.")
        case "attack":
            yield from _attack(name, battle.fighters[event["target"]].name, event)
        case "knockout":
            yield Line(f"{name} is knocked out.", tone="bad")
        case "defend":
            yield Line(f"{name} defends.")
        case "rune":
            key = event["rune"]
            played = f"{side} plays {runes.RUNES[key].name} on {name}."
            yield Line(played, f"{runes.effect(key, settings)}.")
        case "heal":
            healed = f"{name} regains {event['amount']} HP, and has {event['hp']}."
            yield Line(healed, f"Mend {_summed(event['roll'])}.", tone="good")
        case "relic_taken":
            yield Line(f"{name} takes the relic.", tone="good")
        case "relic_dropped":
            yield Line(f"{name} drops the relic.")


def _attack(name: str, target: str, event: Event) -> Iterator[Line]:
    *missed, last = (
        f"Attack {_listed(attack)} against Defence {_listed(defence)}."
        for attack, defence in event["clashes"]
    )
    for rolls in missed:
        yield Line(f"{name} would miss {target}, but Fortune rolls again.", rolls)
    if not event["hit"]:
        yield Line(f"{name} misses {target}.", last)
        return
    damage = f"Damage {_summed(event['damage_roll'])}"
    if event["stopped"]:
        damage += f", less {event['stopped']}"
    if event["damage"] > max(0, rolling.total(event["damage_roll"]) - event["stopped"]):
        damage += f", but at least {event['damage']}"
    hit = f"{name} hits {target} for {event['damage']}, leaving {event['hp']} HP."
    yield Line(hit, f"{last} {damage}.", tone="good")


def _initiative(battle: Battle, event: Event) -> str:
    def scored(number: int, total: int) -> str:
        fighter = battle.fighters[number]
        init = fighter.card.init
        roll_offs = [str(face) for who, face in event["roll_offs"] if who == number]
        tie = f", roll-off {' then '.join(roll_offs)}" if roll_offs else ""
        return f"{fighter.name} {total} ({total - init}{init:+}{tie})"

    return f"Initiative: {', '.join(map(scored, event['order'], event['totals']))}."


def _listed(chains: Sequence[Chain]) -> str:
    """Dice in words, highest first, as in "9 (6+3), 4"."""
    return ", ".join(
        f"{sum(chain)} ({'+'.join(map(str, chain))})" if len(chain) > 1 else str(chain[0])
        for chain in sorted(chains, key=sum, reverse=True)
    )


def _summed(chains: Sequence[Chain]) -> str:
    total = f", making {rolling.total(chains)}" if len(chains) > 1 else ""
    return _listed(chains) + total
