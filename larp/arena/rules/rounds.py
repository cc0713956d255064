"""Initiative, and the passing of turns."""

from itertools import groupby

from larp.arena.rules import modes, rolls
from larp.arena.rules.play import Play
from larp.arena.rules.state import Fighter, Turn


def begin_round(play: Play) -> None:
    battle = play.battle
    standing = [each for each in battle.fighters if not each.is_out]
    faces = play.dice.roll("Initiative", [rolls.D6] * len(standing))
    for fighter, face in zip(standing, faces, strict=True):
        fighter.initiative = face + fighter.card.init
    roll_offs: list[list[int]] = []
    battle.order = [
        number
        for _, tied in groupby(sorted(standing, key=_lateness), key=_lateness)
        for number in rolls.roll_off(play.dice, [each.id for each in tied], roll_offs)
    ]
    battle.phase = "fight"
    battle.round += 1
    play.note(
        "round",
        round=battle.round,
        order=list(battle.order),
        totals=[battle.fighters[number].initiative for number in battle.order],
        roll_offs=roll_offs,
    )
    _begin_turn(play, 0)


def _lateness(fighter: Fighter) -> tuple[int, int]:
    return -fighter.initiative, -fighter.card.init


def end_turn(play: Play) -> None:
    battle = play.battle
    for position in range(battle.position + 1, len(battle.order)):
        if not battle.fighters[battle.order[position]].is_out:
            _begin_turn(play, position)
            return
    modes.after_round(play)
    if battle.outcome is None:
        begin_round(play)


def _begin_turn(play: Play, position: int) -> None:
    battle = play.battle
    battle.position, battle.turn = position, Turn()
    actor = battle.actor
    actor.runes, actor.is_defending = (), False
    battle.side = actor.side
    play.note("turn", fighter=actor.id)
