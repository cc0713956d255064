"""An attack and its reaction, which roll together."""

from dataclasses import dataclass, replace

from larp.base.tabletop.dice import Die
from larp.base.tabletop.moves import Play
from larp.scenes.rules.mage_blade import targets
from larp.scenes.rules.mage_blade.arenas import ARENAS, SOCIAL, Arena
from larp.scenes.rules.mage_blade.fighter import Edge, Fighter
from larp.scenes.rules.mage_blade.state import Blow, Declaration, Hit, Reaction, State
from larp.scenes.rules.mage_blade.sums import Rolled, Sum, read, roll


@dataclass
class Exchange:
    action: Declaration
    blow: Blow
    attack: Sum
    defence: Sum | None = None


def opening(attacker: Fighter, foe: str) -> Edge | None:
    return next((each for each in attacker.edges if each.foe == foe and each.bars_reaction), None)


def give_back(state: State, blow: Blow) -> None:
    if blow.reaction:
        turn = state[blow.target].turn
        turn.actives += blow.reaction.actives
        turn.reactives += blow.reaction.reactives
        blow.reaction = None


def line_up(state: State, actions: list[Declaration]) -> list[Exchange]:
    """Fix every TN before a die is rolled, so that what is simultaneous changes nothing."""
    exchanges = [
        Exchange(action, blow, attack)
        for action in actions
        if action.kind == "attack"
        for blow, attack in targets.for_attack(state, action, ARENAS[action.arena])
    ]
    for action in actions:
        for blow in action.blows:
            if not state[blow.target].can_defend(ARENAS[action.arena]):
                give_back(state, blow)
    for exchange in exchanges:
        exchange.defence = _defence(state, exchange.action, exchange.blow)
    return exchanges


def fall_back_target(state: State, defender: Fighter, arena: Arena, *, pays_later: bool) -> Sum:
    dodge = Reaction("dodge", pays_later=pays_later)
    return targets.for_defence(state.house, defender, dodge, arena, against_weapon=False)


def roll_exchange(state: State, exchange: Exchange, play: Play) -> None:
    action, blow = exchange.action, exchange.blow
    attacker, defender, arena = state[action.who], state[blow.target], ARENAS[action.arena]
    hit = _hit(state, action, blow)
    label = f"{attacker.name}'s attack"
    if blow.reaction is None or exchange.defence is None:
        attack = roll(play, label, exchange.attack)
        hit.margin = hit.net = attack.margin
        _tell(state, hit, attack.is_success, f"{attack}, unopposed", [attack], play)
        return
    reaction = blow.reaction
    answer = f"{defender.name}'s {arena.words[reaction.kind]}"
    dice = [Die(20, label), Die(20, answer)]
    faces = play.dice.roll(f"{attacker.name} against {defender.name}", dice)
    attack, defence = (
        read(label, exchange.attack, faces[0]),
        read(answer, exchange.defence, faces[1]),
    )
    hit.margin, hit.net = attack.margin, _net(state, attack.margin, defence)
    working = f"Attack: {attack}. {arena.words[reaction.kind]}: {defence}"
    if attack.is_success:
        working += f". Net {hit.net}"
    is_hit = _is_hit(state, hit)
    may_fall_back = reaction.is_parry and reaction.is_concentrated and not defence.is_success
    if may_fall_back and attack.is_success:
        play.tell(
            f"{answer} fails, but there is a second chance.", working, [attack.die, defence.die]
        )
        # Ahead of any hit that lands at the same instant, which must not lower the Dodge.
        waiting = sum(each.stage == "fall_back" for each in state.hits)
        state.hits.insert(waiting, replace(hit, stage="fall_back"))
        return
    _tell(state, hit, is_hit, working, [attack, defence], play)
    _after_reaction(state, hit, reaction.kind, play, works=defence.is_success and not is_hit)


def fall_back(state: State, dodge: Sum | None, play: Play) -> None:
    """Settle the first hit: with a Dodge, or on the Parry that failed."""
    hit = replace(state.hits.pop(0), stage="spend")
    working, rolls = f"Net {hit.net}", []
    if dodge is not None:
        word = ARENAS[hit.arena].words["dodge"]
        rolls = [roll(play, f"{state[hit.target].name}'s {word}", dodge)]
        hit.net = _net(state, hit.margin, rolls[0])
        working = f"Attack margin {hit.margin}. {word}: {rolls[0]}. Net {hit.net}"
    _tell(state, hit, _is_hit(state, hit), working, rolls, play)


def _defence(state: State, action: Declaration, blow: Blow) -> Sum | None:
    attacker, defender, arena = state[action.who], state[blow.target], ARENAS[action.arena]
    edge = opening(attacker, blow.target)
    if edge:
        attacker.edges.remove(edge)
        give_back(state, blow)
    reaction = blow.reaction
    if reaction is None:
        return None
    if defender.is_felled(arena):
        reaction.kind = "parry" if reaction.is_parry else "dodge"
    defender.lose_aim()
    if reaction.is_parry:
        _interrupt_preparing(defender)
    is_armed = not attacker.weapon(action.weapon).is_innate
    return targets.for_defence(state.house, defender, reaction, arena, against_weapon=is_armed)


def _interrupt_preparing(defender: Fighter) -> None:
    defender.beat.has_parried = True
    for weapon in defender.build.weapons:
        if defender.rounds_to_prepare(weapon) > 0 or weapon.name == defender.beat.readied:
            defender.prepared.pop(weapon.name, None)


def _hit(state: State, action: Declaration, blow: Blow) -> Hit:
    attacker, defender, arena = state[action.who], state[blow.target], ARENAS[action.arena]
    weapon = attacker.weapon(action.weapon)
    damage = (
        attacker.base(arena.strength)
        .add(weapon.name, weapon.rating)
        .add("concentration", targets.CONCENTRATED * blow.is_concentrated)
        .add("extras", action.extra_damage)
        .add(arena.body.title(), -defender.current(arena.body))
        .add(arena.armour, -defender.build.protection[arena.key])
    )
    return Hit(action.who, blow.target, arena.key, weapon.level, damage, "spend")


def _net(state: State, margin: int, defence: Rolled) -> int:
    return margin - (defence.margin if state.house.failed_defence_adds else max(0, defence.margin))


def _is_hit(state: State, hit: Hit) -> bool:
    return hit.margin >= 0 and hit.net >= state.house.least_net


def _tell(
    state: State, hit: Hit, is_hit: bool, working: str, rolls: list[Rolled], play: Play
) -> None:
    attacker, defender = state[hit.attacker].name, state[hit.target].name
    is_social = hit.arena == SOCIAL.key
    if is_hit:
        state.hits.append(hit)
        text = f"{attacker}'s words tell on" if is_social else f"{attacker} hits"
        text += f" {defender}, with net {hit.net}."
    elif hit.margin >= 0:
        text = f"{defender} turns {attacker}'s {'words' if is_social else 'attack'} aside."
    else:
        text = f"{attacker}'s words fall flat." if is_social else f"{attacker} misses {defender}."
    play.tell(text, working, [each.die for each in rolls])


def _after_reaction(state: State, hit: Hit, kind: str, play: Play, *, works: bool) -> None:
    attacker, defender = state[hit.attacker], state[hit.target]
    until = state.clock + 1
    if kind == "counter" and works:
        bonus = abs(hit.margin)
        if bonus:
            defender.edges.append(Edge(attacker.who, until, bonus=bonus))
        play.tell(f"{defender.name}'s next attack on {attacker.name} is at +{bonus}.")
    elif kind == "evade":
        holder, foe = (defender, attacker) if works else (attacker, defender)
        if edge := opening(holder, foe.who):
            holder.edges.remove(edge)
        holder.edges.append(Edge(foe.who, until, bars_reaction=True))
        play.tell(f"{foe.name} cannot react to {holder.name}'s next attack.")
