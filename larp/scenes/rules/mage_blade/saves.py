"""Rolls that a hit forces on its target."""

from larp.base.tabletop.moves import Play
from larp.scenes.rules.mage_blade import targets
from larp.scenes.rules.mage_blade.arenas import ARENAS
from larp.scenes.rules.mage_blade.state import Save, State
from larp.scenes.rules.mage_blade.sums import roll


def aim_of(state: State, save: Save) -> str:
    """What it is for, as in "rolls to stay conscious"."""
    if save.kind == "disarm":
        return f"keep hold of their {state[save.who].weapons(ARENAS[save.arena])[0].name}"
    return {
        "conscious": "stay conscious",
        "trip": "keep their footing",
        "track": f"bear up under {state.stakes.track}",
    }[save.kind]


def roll_save(state: State, play: Play) -> None:
    save = state.saves.pop(0)
    fighter, arena, aim = state[save.who], ARENAS[save.arena], aim_of(state, save)
    rolled = roll(play, f"{fighter.name}, to {aim}", targets.for_save(state, save, arena))
    if rolled.is_success:
        play.tell(f"{fighter.name} manages to {aim}.", str(rolled), [rolled.die])
    else:
        play.tell(f"{fighter.name} {succumb(state, save)}.", str(rolled), [rolled.die], "bad")


def succumb(state: State, save: Save) -> str:
    fighter, arena = state[save.who], ARENAS[save.arena]
    stance = fighter.stances[arena.key]
    if save.kind == "conscious":
        fighter.is_unconscious = True
        return "passes out"
    if save.kind == "track":
        fighter.is_taken_out = True
        return f"is taken out by {state.stakes.track}"
    if save.kind == "trip":
        stance.is_tripped = True
        return f"is {arena.words['prone']}"
    weapon = fighter.weapons(arena)[0]
    if not weapon.is_innate:
        stance.dropped.append(weapon.name)
        stance.held = ""
    return f"loses the use of their {weapon.name}"
