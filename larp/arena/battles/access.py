"""Who may speak and play for whom. Any member of the campaign may watch a battle."""

from collections.abc import Iterable

from larp.arena.battles.models import Battle, BattleChallenge, Seat
from larp.base.refusals import Forbidden
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays


def is_impartial(viewer: Viewer, characters: Iterable[Character | None]) -> bool:
    return viewer.is_referee and not any(each and plays(viewer, each) for each in characters)


def require_impartial(viewer: Viewer, characters: Iterable[Character | None]) -> None:
    viewer.require(Role.REFEREE)
    if not is_impartial(viewer, characters):
        raise Forbidden("You play in this battle, so another referee must do that.", "own_battle")


def voices(viewer: Viewer, challenge: BattleChallenge) -> list[Character]:
    """The parties that the viewer speaks for: their own, or NPCs for an impartial referee."""
    parties = challenge.challenger, challenge.challenged
    if is_impartial(viewer, parties):
        return [each for each in parties if each.player_id is None]
    return [each for each in parties if plays(viewer, each)]


def require_acts_for(viewer: Viewer, challenge: BattleChallenge, character: Character) -> None:
    if character not in voices(viewer, challenge):
        raise Forbidden(f"You do not speak for {character} here.", "not_your_side")


def may_call_off(viewer: Viewer, challenge: BattleChallenge) -> bool:
    return challenge.is_pending and (viewer.is_referee or bool(voices(viewer, challenge)))


def sides_of(viewer: Viewer, battle: Battle) -> list[int]:
    """The sides that the viewer acts for. On one device, whoever holds a side holds both."""
    held = [seat.side for seat in battle.sides if _holds(viewer, battle, seat)]
    return [0, 1] if held and battle.way in (Battle.Way.SHARED, Battle.Way.GUEST) else held


def require_sides(viewer: Viewer, battle: Battle) -> list[int]:
    if sides := sides_of(viewer, battle):
        return sides
    raise Forbidden("You are only watching this battle.", "not_your_side")


def is_awaited(viewer: Viewer, battle: Battle) -> bool:
    return not battle.awaits_computer and battle.side_to_act in sides_of(viewer, battle)


def may_end(viewer: Viewer, battle: Battle) -> bool:
    return not battle.is_over and is_impartial(viewer, characters_in(battle))


def characters_in(battle: Battle) -> list[Character]:
    return [seat.character for seat in battle.sides if seat.character]


def _holds(viewer: Viewer, battle: Battle, seat: Seat) -> bool:
    is_host = battle.host_id == viewer.member.pk
    if seat.character is None:
        # A guest plays on the device of whoever has the character now.
        return is_host and not seat.is_computer and not characters_in(battle)
    if plays(viewer, seat.character):
        return True
    is_seated_here = is_host and battle.way == Battle.Way.SHARED
    is_npc = seat.character.player_id is None
    return (is_npc or is_seated_here) and is_impartial(viewer, characters_in(battle))
