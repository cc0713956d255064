"""The referee's say over a condition, the same in a scene and on a sheet."""

from larp.base.tabletop.fields import Choice, Field, Number, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.scenes.rules.cortex import steps
from larp.scenes.rules.cortex.condition import Condition
from larp.scenes.rules.cortex.steps import GONE, PAST, SIZES, change, rating
from larp.scenes.rules.cortex.traits import STRESSES

END_QUESTION = "This ends the character, and marks them dead. Go on?"


def harm_dice(condition: Condition) -> dict[str, int]:
    return {
        f"{kind} {harm}": dice.get(kind, GONE)
        for harm, dice in (("stress", condition.stress), ("trauma", condition.trauma))
        for kind in STRESSES
    }


def _changes(before: dict[str, int], condition: Condition) -> list[str]:
    after = harm_dice(condition).items()
    return [f"{name} {change(before[name], die)}" for name, die in after if die != before[name]]


def correction_fields(condition: Condition, *, is_npc: bool) -> list[Field]:
    fields: list[Field] = [
        Choice(name.replace(" ", "_"), name.capitalize(), steps.every_option(), rating(die))
        for name, die in harm_dice(condition).items()
    ]
    held = condition.plot_points
    points = Number("plot_points", "Plot points", most=max(held, 99), default=held)
    return fields if is_npc else [*fields, points]


def correct(condition: Condition, name: str, values: Values, play: Play) -> None:
    before = harm_dice(condition)
    for kind in STRESSES:
        condition.set_stress(kind, steps.read(values[f"{kind}_stress"]), play.now.at)
        condition.set_trauma(kind, steps.read(values[f"{kind}_trauma"]), play.now.at)
    changes = _changes(before, condition)
    if (points := values.get("plot_points", condition.plot_points)) != condition.plot_points:
        changes.append(f"{condition.plot_points} → {points} PP")
        condition.plot_points = points
    play.tell(f"The referee corrects {name}'s record.", "; ".join(changes) or "no change")
    if condition.is_ended and PAST not in condition.trauma.values():
        condition.is_ended = False
        play.tell(f"{name}'s story goes on after all.", tone="good")


def mend(condition: Condition, name: str, play: Play, *, is_new_act: bool) -> None:
    if condition.is_ended:
        return
    before = harm_dice(condition)
    if is_new_act:
        condition.begin_act()
    else:
        condition.rest()
    if changes := _changes(before, condition):
        play.tell(f"{name} mends.", "; ".join(changes), tone="good")


def require_ending(condition: Condition, name: str) -> None:
    if not condition.awaits_ending:
        raise Illegal("no_ending", f"{name} has no trauma past d12 that awaits a ruling.")


def end(condition: Condition, name: str, play: Play) -> None:
    condition.is_ended = True
    play.tell(f"The referee confirms it: {name}'s story ends here.", tone="bad")


def spare(condition: Condition, name: str, play: Play) -> None:
    for kind, die in condition.trauma.items():
        condition.set_trauma(kind, min(die, SIZES[-1]), play.now.at)
    play.tell(f"The referee spares {name}.", f"trauma {change(PAST, SIZES[-1])}", tone="good")
