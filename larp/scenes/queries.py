"""Finding scenes, and whom to add to them."""

from uuid import UUID

from django.db.models import Prefetch, Q, QuerySet

from larp.campaigns.models import Campaign
from larp.campaigns.viewer import Viewer
from larp.characters.models import Character
from larp.characters.queries import active_characters
from larp.core.planning import sifted
from larp.core.prepared import prepared
from larp.core.refusals import NotFound
from larp.scenes.access import parts_of, require_referee
from larp.scenes.models import Participant, Scene
from larp.traits.profiles import held_elsewhere


def campaign_scenes(campaign: Campaign) -> QuerySet[Scene]:
    """All of them, with no thought of who asks."""
    participants = Prefetch("participants", Participant.objects.select_related("character"))
    scenes = Scene.objects.filter(sifted("campaign", campaign.pk))
    return scenes.select_related("ruleset", "subject").prefetch_related(participants)


def visible_scenes(viewer: Viewer, *, is_open: bool | None = None) -> QuerySet[Scene]:
    """Those that the viewer plays in, unless hidden, and those that they may referee."""
    plays_in = Q(pk__in=parts_of(viewer).values("scene"))
    allowed = plays_in & Q(is_hidden=False)
    if viewer.is_referee:
        allowed |= ~plays_in & ~Q(subject__player=viewer.member)
    scenes = campaign_scenes(viewer.campaign).filter(allowed, ruleset__is_on=True)
    return scenes if is_open is None else scenes.filter(closed_at__isnull=is_open)


def get_scene(viewer: Viewer, scene_id: UUID) -> Scene:
    scene = visible_scenes(viewer).filter(uuid=scene_id).first()
    if scene is None:
        raise NotFound("scene")
    return scene


def possible_characters(viewer: Viewer, scene: Scene) -> QuerySet[Character]:
    """Those whom this referee may add."""
    require_referee(viewer, scene)
    free = active_characters(viewer).exclude(pk__in=held_elsewhere(viewer.campaign, scene.system))
    return free.exclude(player=viewer.member).select_related("player")


@prepared
def calls_for(character_id: int) -> QuerySet[Participant, tuple[UUID, str, bool]]:
    """For a sheet: the id and title of each scene that they are in, and if it waits for them."""
    stays = Participant.objects.filter(
        character=character_id,
        state=Participant.State.PRESENT,
        scene__closed_at=None,
        scene__is_hidden=False,
        scene__ruleset__is_on=True,
    )
    return stays.values_list("scene__uuid", "scene__title", "is_awaited")
