"""Initiative and the passing of turns, Defend, runes, and the end of a turn with nothing left."""

from itertools import combinations, groupby

from larp.arena.rules import attacks, modes, movement, plans, rolls
from larp.arena.rules.play import Play
from larp.arena.rules.runes import RUNES
from larp.arena.rules.state import Battle, Fighter, Turn
from larp.arena.rules.tables import require_known
from larp.base.tabletop.illegal import Illegal
from larp.base.words import counted

# Worth playing after the last deed of a turn.
_LASTING = frozenset({"ward", "stone", "mend"})
# These can give a spent fighter something more to do.
_OPENING = ("fury", "haste", "reach", "leap")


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


def defend(play: Play) -> None:
    battle = play.battle
    if battle.setup.is_classic:
        raise Illegal("no_defend", "Classic rules have no Defend.")
    if not plans.can_defend(battle):
        done = "moved and attacked" if battle.turn.moved else "used every attack"
        raise Illegal("no_defend", f"{battle.actor.name} has {done}, and cannot Defend as well.")
    battle.actor.is_defending = True
    play.note("defend", fighter=battle.actor.id)
    end_turn(play)


def playable_runes(battle: Battle) -> list[str]:
    hand = dict.fromkeys(battle.hands[battle.actor.side])
    return [key for key in hand if _bar_to(battle, key) is None]


def _bar_to(battle: Battle, key: str) -> Illegal | None:
    actor, most = battle.actor, battle.setup.settings.runes_a_turn
    if key in actor.runes:
        return Illegal("rune_alike", f"{actor.name} already has {RUNES[key].name} this turn.")
    if len(actor.runes) >= most:
        return Illegal("too_many_runes", f"A turn takes at most {counted(most, 'rune')}.")
    if key == "mend" and actor.hp >= actor.card.hp:
        return Illegal("unhurt", f"{actor.name} is unhurt, so Mend would be wasted.")
    return None


def play_rune(play: Play, key: str | None) -> None:
    battle = play.battle
    actor, hand = battle.actor, battle.hands[battle.actor.side]
    if battle.setup.is_classic:
        raise Illegal("no_runes", "Classic rules have no runes.")
    key = require_known(key, RUNES, "rune")
    if key not in hand:
        raise Illegal("rune_not_held", f"You have no {RUNES[key].name} to play.", field="rune")
    if bar := _bar_to(battle, key):
        raise bar
    hand.remove(key)
    actor.runes += (key,)
    play.note("rune", fighter=actor.id, rune=key)
    if key == "mend":
        roll = rolls.roll(play.dice, "Mend", battle.setup.settings.mend_dice)
        amount = min(rolls.total(roll), actor.card.hp - actor.hp)
        actor.hp += amount
        play.note("heal", fighter=actor.id, amount=amount, hp=actor.hp, roll=roll)


def end_spent_turns(play: Play) -> None:
    battle = play.battle
    while battle.phase == "fight" and not _can_act(battle) and not _rune_could_matter(battle):
        end_turn(play)


def _can_act(battle: Battle) -> bool:
    return bool(plans.can_defend(battle) or attacks.targets(battle) or movement.paths(battle))


def _rune_could_matter(battle: Battle) -> bool:
    playable = playable_runes(battle)
    if not _LASTING.isdisjoint(playable):
        return True
    opening = [key for key in _OPENING if key in playable]
    if not opening:
        return False
    actor, played = battle.actor, battle.actor.runes
    room = battle.setup.settings.runes_a_turn - len(played)
    try:
        # No rune takes an action away, so only the fullest handfuls need trying.
        for handful in combinations(opening, min(room, len(opening))):
            actor.runes = played + handful
            if _can_act(battle):
                return True
    finally:
        actor.runes = played
    return False
