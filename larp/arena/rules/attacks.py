from fractions import Fraction

from larp.arena.rules import modes, odds, plans, rolls
from larp.arena.rules.hexes import distance
from larp.arena.rules.play import Play, get_fighter
from larp.arena.rules.rolls import Chain
from larp.arena.rules.settings import Settings
from larp.arena.rules.state import Battle, Fighter
from larp.base.tabletop.illegal import Illegal


def attack_dice(fighter: Fighter, settings: Settings) -> int:
    return fighter.card.attack + settings.edge_dice * ("edge" in fighter.runes)


def defence_dice(fighter: Fighter, settings: Settings) -> int:
    ward = settings.ward_dice * ("ward" in fighter.runes)
    return fighter.card.defence + ward + settings.defend_dice * fighter.is_defending


def damage_dice(fighter: Fighter, settings: Settings) -> int:
    return fighter.card.damage + settings.might_dice * ("might" in fighter.runes)


def reach(fighter: Fighter, settings: Settings) -> int:
    return fighter.card.range + settings.reach_cells * ("reach" in fighter.runes)


def stopped(target: Fighter, settings: Settings) -> int:
    return target.card.armour + settings.stone_stops * ("stone" in target.runes)


def harm(rolled: int, target: Fighter, settings: Settings) -> int:
    return max(settings.least_damage, rolled - stopped(target, settings))


def targets(battle: Battle) -> list[Fighter]:
    """The enemies that the active fighter may attack from where it stands."""
    if plans.attacks_left(battle) <= 0:
        return []
    actor = battle.actor
    here, most = actor.place, reach(actor, battle.setup.settings)
    return [each for each in battle.standing(1 - actor.side) if distance(here, each.place) <= most]


def has_fortune(battle: Battle) -> bool:
    return "fortune" in battle.actor.runes and not battle.turn.fortune_used


def chance(battle: Battle, target: Fighter) -> Fraction:
    """The chance that the active fighter's next attack hits."""
    settings = battle.setup.settings
    return odds.hits(
        attack_dice(battle.actor, settings),
        defence_dice(target, settings),
        settings.roll_ups,
        fortune=has_fortune(battle),
    )


def attack(play: Play, number: int | None) -> None:
    battle, settings = play.battle, play.battle.setup.settings
    actor, target = battle.actor, get_fighter(battle, number)
    _require_legal(battle, target)
    clashes = [_clash(play, target)]
    if not rolls.beats(*clashes[0]) and has_fortune(battle):
        battle.turn.fortune_used = True
        clashes.append(_clash(play, target))
    is_hit = rolls.beats(*clashes[-1])
    damage_roll: list[Chain] = []
    if is_hit:
        roll_ups = settings.roll_ups * actor.card.rolls_up
        damage_roll = rolls.roll(play.dice, "Damage", damage_dice(actor, settings), roll_ups)
    damage = harm(rolls.total(damage_roll), target, settings) if is_hit else 0
    target.hp = max(0, target.hp - damage)
    battle.turn.attacks += 1
    battle.turn.spent += actor.card.attack_cost
    play.note(
        "attack",
        fighter=actor.id,
        target=target.id,
        hit=is_hit,
        damage=damage,
        hp=target.hp,
        rerolled=len(clashes) > 1,
        clashes=clashes,
        damage_roll=damage_roll,
        stopped=stopped(target, settings),
    )
    if target.is_out:
        _knock_out(play, target)


def _require_legal(battle: Battle, target: Fighter) -> None:
    actor = battle.actor
    if target.side == actor.side:
        raise Illegal("friend", f"{target.name} is on your own side.", field="fighter")
    if target.is_out:
        raise Illegal("knocked_out", f"{target.name} is already knocked out.", field="fighter")
    if plans.attacks_left(battle) <= 0:
        if battle.setup.is_classic:
            cost, left = actor.card.attack_cost, plans.points_left(battle)
            message = f"An attack costs {cost} MP, and {actor.name} has {left} left."
        else:
            moved = ", having moved" * (battle.turn.moved > 0)
            message = f"{actor.name} has no attack left this turn{moved}."
        raise Illegal("no_attack_left", message)
    away, most = distance(actor.place, target.place), reach(actor, battle.setup.settings)
    if away > most:
        message = f"{target.name} is {away} cells away, and {actor.name} has a Range of {most}."
        raise Illegal("out_of_range", message, field="fighter")


def _clash(play: Play, target: Fighter) -> list[list[Chain]]:
    """Roll the attacker's dice, and then the defender's."""
    actor, settings = play.battle.actor, play.battle.setup.settings
    return [
        rolls.roll(play.dice, "Attack", attack_dice(actor, settings), settings.roll_ups),
        rolls.roll(play.dice, "Defence", defence_dice(target, settings), settings.roll_ups),
    ]


def _knock_out(play: Play, target: Fighter) -> None:
    cell = target.place
    target.cell, target.runes, target.is_defending = None, (), False
    play.battle.actor.knockouts += 1
    play.note("knockout", fighter=target.id, cell=list(cell))
    modes.after_knockout(play, target, cell)
