"""Finding scenes and whom to add to them, who may referee one, and who may act for whom.

Staff also play.
"""

from uuid import UUID

from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects

from larp.base.indexes import unindexed
from larp.base.prepared import prepared
from larp.base.refusals import Forbidden, NotFound
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import active_characters, plays
from larp.scenes.scenes.models import Participant, Scene
from larp.scenes.traits.profiles import held_elsewhere


def parts_of(member_id: int) -> QuerySet[Participant]:
    """The stays of a member's characters, in every scene."""
    theirs = Participant.objects.filter(character__player=member_id)
    return theirs.exclude(state=Participant.State.UNDONE)


def is_own(viewer: Viewer, participant: Participant) -> bool:
    character = participant.character
    return participant.took_part and character is not None and plays(viewer, character)


def may_referee(viewer: Viewer, scene: Scene) -> bool:
    if not viewer.is_referee or (scene.subject and plays(viewer, scene.subject)):
        return False
    return not any(is_own(viewer, each) for each in scene.participants.all())


def require_referee(viewer: Viewer, scene: Scene) -> None:
    viewer.require(Role.REFEREE)
    if not may_referee(viewer, scene):
        raise Forbidden(
            "You have a character in this scene, so someone else must referee it.", "own_scene"
        )


def require_acts_for(viewer: Viewer, scene: Scene, participant: Participant) -> None:
    if not (is_own(viewer, participant) or may_referee(viewer, scene)):
        raise Forbidden(f"You do not play {participant}.", "not_your_character")


def campaign_scenes(campaign: Campaign) -> QuerySet[Scene]:
    """All of a campaign's scenes. It checks no rights."""
    return _in_campaign(campaign.pk).prefetch_related(_participants())


def visible_scenes(viewer: Viewer, *, is_open: bool | None = None) -> QuerySet[Scene]:
    """The scenes that the viewer plays in, unless hidden, and those that they may referee."""
    scenes = _visible(viewer.campaign.pk, viewer.member.pk, viewer.is_referee)
    scenes = scenes.prefetch_related(_participants())
    return scenes if is_open is None else scenes.filter(closed_at__isnull=is_open)


def get_scene(viewer: Viewer, scene_id: UUID) -> Scene:
    found = _by_id(viewer.campaign.pk, viewer.member.pk, scene_id, is_referee=viewer.is_referee)
    if not found:
        raise NotFound("scene")
    prefetch_related_objects(found, _participants())
    return found[0]


@prepared
def _by_id(
    campaign_id: int, member_id: int, scene_id: UUID, *, is_referee: bool
) -> QuerySet[Scene]:
    return _visible(campaign_id, member_id, is_referee).filter(uuid=scene_id)


def _visible(campaign_id: int, member_id: int, is_referee: bool) -> QuerySet[Scene]:
    plays_in = Q(pk__in=parts_of(member_id).values("scene"))
    allowed = plays_in & Q(is_hidden=False)
    if is_referee:
        allowed |= ~plays_in & ~Q(subject__player=member_id)
    return _in_campaign(campaign_id).filter(allowed, ruleset__is_on=True)


def _in_campaign(campaign_id: int) -> QuerySet[Scene]:
    scenes = Scene.objects.filter(unindexed("campaign", campaign_id))
    return scenes.select_related("ruleset", "subject")


def _participants() -> "Prefetch[str]":
    return Prefetch("participants", Participant.objects.select_related("character"))


def possible_characters(viewer: Viewer, scene: Scene) -> QuerySet[Character]:
    """The characters whom this referee may add."""
    require_referee(viewer, scene)
    free = active_characters(viewer).exclude(pk__in=held_elsewhere(viewer.campaign, scene.system))
    return free.exclude(player=viewer.member).select_related("player")


@prepared
def calls_for(character_id: int) -> QuerySet[Participant, tuple[UUID, str, bool]]:
    """The id and title of each scene that a character is in, and whether it waits for them."""
    stays = Participant.objects.filter(
        character=character_id,
        state=Participant.State.PRESENT,
        scene__closed_at=None,
        scene__is_hidden=False,
        scene__ruleset__is_on=True,
    )
    return stays.values_list("scene__uuid", "scene__title", "is_awaited")
