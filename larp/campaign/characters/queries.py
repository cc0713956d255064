from uuid import UUID

from django.db.models import F, Q, QuerySet

from larp.base.prepared import prepared
from larp.base.refusals import NotFound
from larp.base.search import filter_by_search
from larp.campaign.campaigns.models import Campaign, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character, Engagement


def visible_characters(viewer: Viewer, search: str = "") -> QuerySet[Character]:
    """The characters whose sheets the viewer may open: their own, and all for staff.

    A referee may open those of duelists, and of those in a scene that they do not play in.
    """
    characters = viewer.campaign.characters.select_related("player", "cabal")
    if not viewer.is_staff:
        allowed = Q(player=viewer.member)
        if viewer.is_referee:
            allowed |= Q(pk__in=Engagement.objects.values("character")) | _in_scenes_of_others(
                viewer
            )
        characters = characters.filter(allowed)
    return matching(characters, search)


def matching(characters: QuerySet[Character], search: str) -> QuerySet[Character]:
    """The characters with each word in their name, or in their player's."""
    return filter_by_search(characters, search, "name", "player__name")


def _in_scenes_of_others(viewer: Viewer) -> Q:
    # Profiles belong to `larp.scenes.traits`, which is above this app, so they are reached by name.
    own = Character.objects.filter(player=viewer.member, profiles__held_by__isnull=False)
    held = Character.objects.annotate(scene=F("profiles__held_by")).filter(scene__isnull=False)
    return Q(pk__in=held.exclude(scene__in=own.values("profiles__held_by")).values("pk"))


def get_character(viewer: Viewer, character_id: UUID) -> Character:
    return require_visible(viewer, find_character(viewer.campaign, character_id))


def require_visible(viewer: Viewer, character: Character | None) -> Character:
    """Raise NotFound, unless the viewer may open the sheet of this character of their campaign."""
    if character is None or not (
        viewer.is_staff
        or plays(viewer, character)
        or visible_characters(viewer).filter(pk=character.pk).exists()
    ):
        raise NotFound("character")
    return character


def find_character(campaign: Campaign, character_id: UUID) -> Character | None:
    """Look up a character, with no check of rights."""
    for character in _by_id(campaign.pk, character_id):
        character.campaign = campaign
        return character
    return None


@prepared
def _by_id(campaign_id: int, character_id: UUID) -> QuerySet[Character]:
    characters = Character.objects.filter(campaign=campaign_id, uuid=character_id)
    return characters.select_related("player", "cabal")


def own_characters(viewer: Viewer) -> QuerySet[Character]:
    return viewer.campaign.characters.filter(player=viewer.member)


@prepared
def played_by(member_id: int) -> QuerySet[Character]:
    """The viewer's `own_characters` with their cabals, for a sheet."""
    return Character.objects.filter(player=member_id).select_related("cabal")


def active_characters(viewer: Viewer) -> QuerySet[Character]:
    """Everyone whom a referee may call to the table. It gives no right to their sheets."""
    viewer.require(Role.REFEREE)
    return viewer.campaign.characters.filter(status=Character.Status.ACTIVE)


def fellow_characters(viewer: Viewer) -> QuerySet[Character]:
    """The characters whom the viewer may name. Players see no NPCs, who may be a surprise."""
    active = viewer.campaign.characters.filter(status=Character.Status.ACTIVE)
    return active if viewer.is_referee else active.exclude(player=None)


def plays(viewer: Viewer, character: Character) -> bool:
    return character.player_id == viewer.member.pk


def require_own_or_staff(viewer: Viewer, character: Character) -> None:
    if not plays(viewer, character):
        viewer.require(Role.STAFF)


def is_rival(viewer: Viewer, character: Character) -> bool:
    """Whether one of the viewer's own characters is facing this one now."""
    if plays(viewer, character):
        return False
    return bool(_facing(character.pk, viewer.member.pk))


@prepared
def _facing(character_id: int, member_id: int) -> QuerySet[Engagement, int]:
    facing = Engagement.objects.filter(character=character_id, rival__player=member_id)
    return facing.values_list("pk", flat=True)


def rivals_of(viewer: Viewer) -> dict[int, int | None]:
    """For lists: the pk of each character who `is_rival`, with that of their player."""
    facing = Engagement.objects.filter(rival__player=viewer.member)
    pairs = facing.values_list("character", "character__player")
    return {character: player for character, player in pairs if player != viewer.member.pk}


def plays_against(viewer: Viewer, member: Member) -> bool:
    """Whether the viewer is facing one of this other member's characters now."""
    if member.pk == viewer.member.pk:
        return False
    return Engagement.objects.filter(character__player=member, rival__player=viewer.member).exists()
