"""Finding battles and challenges, and who may speak and play for whom.

Any member of the campaign may watch a battle. With the arena switched off there are none.
"""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models import Case, F, Prefetch, Q, QuerySet, TextField, Value, When
from django.db.models.functions import Concat

from larp.arena.battles.models import Battle, BattleChallenge, Seat
from larp.arena.stables.house import require_arena
from larp.base.indexes import unindexed
from larp.base.prepared import prepared
from larp.base.refusals import Forbidden, NotFound
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import fellow_characters, plays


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


def campaign_battles(campaign: Campaign) -> QuerySet[Battle]:
    """All of a campaign's battles. It checks no rights."""
    seats = Prefetch("seats", Seat.objects.select_related("character"))
    return Battle.objects.filter(unindexed("campaign", campaign.pk)).prefetch_related(seats)


def visible_battles(viewer: Viewer, is_over: bool | None = None) -> QuerySet[Battle]:
    require_arena(viewer.campaign)
    battles = campaign_battles(viewer.campaign).defer("settings", "state")
    return battles if is_over is None else battles.filter(ended_at__isnull=not is_over)


def own_battles(viewer: Viewer, is_over: bool | None = None) -> QuerySet[Battle]:
    """The battles that the viewer opened, or that their characters fight in."""
    seated = Seat.objects.filter(character__player=viewer.member).values("battle")
    return visible_battles(viewer, is_over).filter(Q(pk__in=seated) | Q(host=viewer.member))


def get_battle(viewer: Viewer, battle_id: UUID) -> Battle:
    battle = visible_battles(viewer).defer(None).filter(uuid=battle_id).first()
    if battle is None:
        raise NotFound("battle")
    return battle


def open_challenges(viewer: Viewer) -> QuerySet[BattleChallenge]:
    """The viewer's pending challenges, or for a referee everyone's."""
    return _challenges(viewer).filter(state=BattleChallenge.State.PENDING)


def get_challenge(viewer: Viewer, challenge_id: UUID) -> BattleChallenge:
    challenge = _challenges(viewer).filter(uuid=challenge_id).first()
    if challenge is None:
        raise NotFound("challenge")
    return challenge


def fielders(viewer: Viewer) -> QuerySet[Character]:
    """The characters that the viewer may field: their own, and NPCs for a referee."""
    require_arena(viewer.campaign)
    return fellow_characters(viewer).filter(Q(player=viewer.member) | Q(player=None))


@prepared
def arena_calls_for(character_id: int) -> QuerySet[Any, tuple[UUID, str, bool, bool]]:
    """A character's challenges and battles, as (id, rival, has begun, waits for them).

    A battle against the computer or a guest keeps nobody waiting, and is left out.
    """
    is_issuer = Q(challenger=character_id)
    challenges = BattleChallenge.objects.filter(
        is_issuer | Q(challenged=character_id), state=BattleChallenge.State.PENDING
    ).values_list(
        "uuid",
        Case(When(is_issuer, then="challenged__name"), default="challenger__name"),
        Value(False),
        Case(
            When(is_issuer & ~_has_accepted("challenger"), then=True),
            When(~is_issuer & ~_has_accepted("challenged"), then=True),
            default=False,
        ),
    )
    theirs = Seat.objects.filter(character=character_id, battle__ended_at=None).values("battle")
    rivals = Seat.objects.filter(battle__in=theirs, character__isnull=False)
    battles = rivals.exclude(character=character_id).values_list(
        "battle__uuid",
        "character__name",
        Value(True),
        Case(When(battle__side_to_act=F("side"), then=False), default=True),
    )
    return challenges.order_by().union(battles.order_by(), all=True)


def _has_accepted(party: str) -> Q:
    """`BattleChallenge.has_accepted`, for the database."""
    consent = Concat("revision", Value("/"), f"{party}__player", output_field=TextField())
    return Q(**{f"{party}_accepted": consent})


def _challenges(viewer: Viewer) -> QuerySet[BattleChallenge]:
    require_arena(viewer.campaign)
    challenges = BattleChallenge.objects.filter(campaign=viewer.campaign)
    if not viewer.is_referee:
        member = viewer.member
        challenges = challenges.filter(Q(challenger__player=member) | Q(challenged__player=member))
    return challenges.select_related("challenger", "challenged")
