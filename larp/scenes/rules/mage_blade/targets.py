"""Target numbers. Working one out uses up what applied only to the next roll."""

from larp.scenes.rules.mage_blade.arenas import Arena, arena_of
from larp.scenes.rules.mage_blade.fighter import Fighter
from larp.scenes.rules.mage_blade.house import House
from larp.scenes.rules.mage_blade.state import Blow, Check, Declaration, Reaction, Save, State
from larp.scenes.rules.mage_blade.sums import Sum
from larp.scenes.rules.mage_blade.traits import Weapon

HURRIED = 4
AIM = 2
DODGING = 2
BOLD_REACTION = 2
CONCENTRATED = 2
CONCENTRATED_DODGE = 4


def shaken(house: House, fighter: Fighter, arena: Arena) -> int:
    return max(0, house.shaken_base - fighter.current(arena.wits))


def hindrances(house: House, fighter: Fighter, arena: Arena, *, is_shaken: bool = False) -> Sum:
    """What weighs on any action. Nobody is shaken twice over."""
    penalty = shaken(house, fighter, arena) if is_shaken else 0
    if fighter.is_body_stunned or fighter.turn.is_head_stunned:
        penalty = max(1, shaken(house, fighter, arena))
    fighter.is_body_stunned = False
    prone = house.prone if fighter.is_prone(arena) else 0
    return Sum().add("shaken", -penalty).add(arena.words["prone"], -prone)


def for_check(
    house: House, fighter: Fighter, check: Check, *, follows_up: bool, is_shaken: bool = False
) -> Sum:
    target = fighter.base(check.attribute, check.skill).add("modifier", check.modifier)
    target.terms += hindrances(house, fighter, arena_of(check.attribute), is_shaken=is_shaken).terms
    if follows_up:
        _follow_up(target, fighter)
    return target


def for_attack(state: State, action: Declaration, arena: Arena) -> list[tuple[Blow, Sum]]:
    """A TN for each blow that still has a target. The first is their "next attack"."""
    attacker = state[action.who]
    weapon, stance = attacker.weapon(action.weapon), attacker.stances[arena.key]
    hindered = hindrances(state.house, attacker, arena)
    targets = []
    for blow in action.blows:
        if not state[blow.target].can_be_attacked(arena):
            continue
        target = _attack_base(attacker, action, weapon, arena).add("modifier", action.modifier)
        target.terms += hindered.terms
        target.add("concentration", CONCENTRATED * blow.is_concentrated)
        target.add("dodging", -attacker.dodge_debt)
        attacker.dodge_debt = 0
        edges = [each for each in attacker.edges if each.foe == blow.target and each.bonus]
        target.add(arena.words["counter"], sum(each.bonus for each in edges))
        attacker.edges = [each for each in attacker.edges if each not in edges]
        if action.uses_follow_up:
            _follow_up(target, attacker)
        if weapon.is_missile:
            target.add("hurried", -HURRIED * (attacker.rounds_to_prepare(weapon) > 0))
            target.add("aim", stance.aim)
            attacker.prepared.pop(weapon.name, None)
            stance.aim = 0
        targets.append((blow, target))
    return targets


def for_defence(
    house: House, defender: Fighter, reaction: Reaction, arena: Arena, *, against_weapon: bool
) -> Sum:
    if reaction.is_parry:
        weapon = defender.weapon(reaction.weapon)
        if defender.has_dropped(weapon):
            weapon = next(each for each in defender.weapons(arena) if each.is_innate)
        target = defender.base(arena.agility, weapon.skill)
        if against_weapon and (weapon.is_innate or reaction.is_ill_equipped):
            target.add("ill-equipped", -house.ill_equipped)
        target.add("concentration", CONCENTRATED * reaction.is_concentrated)
    else:
        target = defender.base(arena.agility, arena.vigor)
        if not (defender.dodges_freely or reaction.is_waived):
            if reaction.pays_later:
                defender.dodge_debt += DODGING
            else:
                target.add("dodging", -DODGING)
        target.add("concentration", CONCENTRATED_DODGE * reaction.is_concentrated)
    if reaction.kind in ("counter", "evade"):
        target.add(arena.words[reaction.kind], -BOLD_REACTION)
    target.add("modifier", reaction.modifier)
    target.terms += hindrances(house, defender, arena).terms
    return target


def for_save(state: State, save: Save, arena: Arena) -> Sum:
    fighter, stakes = state[save.who], state.stakes
    if save.kind == "conscious":
        return fighter.base(arena.wits, arena.vigor)
    if save.kind == "track":
        target = fighter.base(stakes.attribute or arena.endurance, stakes.skill or arena.vigor)
        return target.add(stakes.track, -fighter.track(stakes.track))
    target = fighter.base(arena.agility, arena.vigor)
    return target.add("shaken", -shaken(state.house, fighter, arena))


def _attack_base(attacker: Fighter, action: Declaration, weapon: Weapon, arena: Arena) -> Sum:
    target = attacker.base(arena.dexterity, weapon.skill)
    if len(action.blows) == 1:
        return target
    is_one_foe = action.blows[0].target == action.blows[1].target
    halved = attacker.build.skill(weapon.skill) if is_one_foe else target.total
    return target.add("doubling", halved // 2 - halved)


def _follow_up(target: Sum, fighter: Fighter) -> None:
    target.add("follow-up", fighter.follow_up)
    fighter.follow_up = 0
