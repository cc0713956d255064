"""What an effect die becomes."""

from larp.base.tabletop.moves import Play
from larp.scenes.rules.cortex import ailments, chases, purse
from larp.scenes.rules.cortex.condition import take_stress
from larp.scenes.rules.cortex.state import Actor, Aim, Asset, Complication, State
from larp.scenes.rules.cortex.steps import GONE, PAST, rating, rollable, worsen


def succeed(state: State, who: str, aim: Aim, target: str, effect: int, play: Play) -> None:
    if aim.kind == "test":
        return
    if aim.kind == "recover":
        _treat(state, aim, effect, play)
    elif aim.kind == "chase" and state.chase:
        chases.advance(state, state.chase, who, effect, play)
    elif effect == GONE:
        play.tell("The effect steps back to nothing.")
    elif aim.kind == "stress":
        victim = state.actor(target)
        take_stress(victim.condition, victim.name, aim.detail, effect, play)
    elif aim.kind in ("complication", "grapple"):
        holder = who if aim.kind == "grapple" else ""
        complicate(state, state.actor(target), aim.detail, effect, play, holder)
    elif aim.kind == "asset":
        _give_asset(state, who, aim, rollable(effect), play)
    elif aim.kind == "grandstand":
        purse.set_doom(state, [*state.doom, rollable(effect)], "Doom grows.", play)


def fail(state: State, aim: Aim, play: Play) -> None:
    ailment = ailments.treated(state, aim)
    if ailment and ailment.botch:
        ailment.botch(play)


def _treat(state: State, aim: Aim, effect: int, play: Play) -> None:
    ailment = ailments.treated(state, aim)
    if ailment is None:
        play.tell("There is nothing left to treat.")
        return
    were_out = [actor for actor in state.present if actor.is_out]
    ailment.treat(effect, play)
    for actor in were_out:
        if not actor.is_out:
            play.tell(f"{actor.name} is back in the scene.", tone="good")


def complicate(
    state: State, victim: Actor, name: str, effect: int, play: Play, holder: str = ""
) -> None:
    """Add a complication, or worsen one of the same name or the same holder's hold."""
    same = (
        each
        for each in victim.complications
        if (each.holder == holder if holder else each.name.casefold() == name.casefold())
    )
    complication = next(same, None)
    if complication is None:
        complication = Complication(state.new_id(), name, GONE, holder)
        victim.complications.append(complication)
    before = complication.sides
    after = complication.sides = worsen(before, effect)
    sums = f"{rating(effect)} on {rating(before)} → {rating(after)}" if before else ""
    text = f"{victim.name} now has the complication {complication.name} {rating(after)}."
    if after == PAST:
        text = f"{victim.name} is out: {complication.name} is past d12."
    play.tell(text, sums, tone="bad")


def _give_asset(state: State, who: str, aim: Aim, sides: int, play: Play) -> None:
    receiver, is_support = state.actor(aim.receiver), aim.receiver != who
    receiver.assets.append(Asset(state.new_id(), aim.detail, sides, is_support))
    what = f"{state.name(who)}'s support" if is_support else "an asset"
    play.tell(f"{receiver.name} has {what} for one roll: {aim.detail} d{sides}.", tone="good")
