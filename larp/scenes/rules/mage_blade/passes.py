"""Initiative, and the beginning and end of rounds and passes."""

from larp.base.tabletop.dice import Die
from larp.base.tabletop.display import Face
from larp.base.tabletop.moves import Play
from larp.base.words import counted, listed
from larp.scenes.rules.mage_blade.arenas import ARENAS, PHYSICAL, Arena
from larp.scenes.rules.mage_blade.fighter import Beat, Fighter, Turn
from larp.scenes.rules.mage_blade.state import State
from larp.scenes.rules.mage_blade.sums import Sum

INITIATIVE_PER_ACTION = 10


def takes_part(fighter: Fighter) -> bool:
    """Whether they are in the pass. Whoever Negligible damage knocked out may wake within it."""
    return fighter.is_awake or (bool(fighter.fleeting) and not (fighter.is_gone or fighter.fate))


def quickness(fighter: Fighter, arenas: list[str]) -> tuple[Arena, int]:
    """The lower of the sums in those arenas, and whose it is."""
    sums = [
        (arena, sum(fighter.current(each) for each in arena.fire_attributes))
        for arena in ARENAS.values()
        if arena.key in arenas
    ]
    return min(sums, key=lambda pair: pair[1])


def needs_die(state: State, fighter: Fighter) -> bool:
    return state.house.fresh_initiative or not fighter.initiative_die


def actions_for(initiative: int) -> int:
    return -(-initiative // INITIATIVE_PER_ACTION)


def begin_pass(state: State, play: Play) -> None:
    fighters = [each for each in state.fighters if takes_part(each)]
    rolling = [each for each in fighters if needs_die(state, each)]
    faces = play.dice.roll("Initiative", [Die(20, each.name) for each in rolling])
    for fighter, face in zip(rolling, faces, strict=True):
        fighter.initiative_die = face
    if state.winner:
        clear_scores(state)
    for task in state.tasks:
        task.takes_actives = task.form == "extended"
    state.pass_number += 1
    play.tell(f"Pass {state.pass_number}", tone="heading")
    claims = {each.who: _claim(each) for each in fighters}
    order = sorted(set(claims.values()), reverse=True)
    for rank, claim in enumerate(order, 1):
        level = [each for each in fighters if claims[each.who] == claim]
        for fighter in level:
            _take_place(fighter, rank, claim[0], play)
        if len(level) > 1:
            play.tell(f"{listed([each.name for each in level])} act at the same instant.")
    state.most_rounds = max(each.turn.began_with for each in fighters)
    _begin_round(state, play)


def end_round(state: State, play: Play) -> None:
    for fighter in state.fighters:
        fighter.edges = [each for each in fighter.edges if each.until > state.clock]
        _fade(fighter, state.clock, play)
    leaders = [each for each in state.present if each.turn.began_with == state.most_rounds]
    has_more = any(each.turn.actives and takes_part(each) for each in leaders)
    if has_more and state.round < state.most_rounds:
        _begin_round(state, play)
    else:
        play.tell(f"Pass {state.pass_number} is over.")
        end_pass(state)


def end_pass(state: State) -> None:
    state.round, state.is_resolving, state.actions = 0, False, []
    for fighter in state.fighters:
        fighter.turn, fighter.beat = Turn(), Beat()


def calm(state: State, play: Play) -> None:
    """Stop the conflict, and with it all that is counted in rounds."""
    end_pass(state)
    for task in state.tasks:
        task.takes_actives = False
    for fighter in state.fighters:
        _fade(fighter, state.clock + 1, play)
        fighter.edges, fighter.dodge_debt, fighter.initiative_die = [], 0, 0
        fighter.is_body_stunned = fighter.dodges_freely = False
        fighter.lose_aim()
        for stance in fighter.stances.values():
            stance.is_tripped = stance.is_clear = False
            stance.dropped = []


def clear_scores(state: State) -> None:
    state.winner = ""
    for fighter in state.fighters:
        fighter.score = 0


def _claim(fighter: Fighter) -> tuple[int, ...]:
    arena, total = quickness(fighter, fighter.arenas)
    ties = (fighter.current(each) for each in (arena.wits, arena.agility, arena.dexterity))
    return total + fighter.initiative_die, *ties


def _take_place(fighter: Fighter, rank: int, initiative: int, play: Play) -> None:
    arena, total = quickness(fighter, fighter.arenas)
    actions = actions_for(initiative)
    fighter.turn = Turn(initiative, rank, list(fighter.arenas), actions, actions, actions)
    working = f"{Sum.of(arena.fire, total).add('roll', fighter.initiative_die)} = {initiative}"
    play.tell(
        f"{fighter.name} has initiative {initiative}: {counted(actions, 'Active')} and "
        f"{counted(actions, 'Reactive')}.",
        working + (", on the lower sum" if len(fighter.arenas) > 1 else ""),
        [Face(20, fighter.initiative_die, fighter.name)],
    )


def _begin_round(state: State, play: Play) -> None:
    state.round += 1
    state.clock += 1
    state.is_resolving = False
    for fighter in state.fighters:
        fighter.beat = Beat()
    play.tell(f"Pass {state.pass_number}, round {state.round}", tone="heading")


def _fade(fighter: Fighter, clock: int, play: Play) -> None:
    gone = sum(sum(each.points.values()) for each in fighter.fleeting if each.until <= clock)
    was_down = fighter.zeros(PHYSICAL)
    fighter.fleeting = [each for each in fighter.fleeting if each.until > clock]
    if not gone or fighter.is_gone:
        return
    play.tell(f"{fighter.name} shakes off {gone} Negligible damage.")
    if was_down and not fighter.zeros(PHYSICAL):
        fighter.is_unconscious = False
        if not fighter.fate:
            play.tell(f"{fighter.name} is no longer incapacitated.", tone="good")
