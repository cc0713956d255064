"""Scenes that settle BGAs. An attached scene's story is part of the answer."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q, QuerySet

from larp.base.refusals import Conflict, Forbidden, NotFound
from larp.base.tabletop.fields import Values
from larp.base.transactions import writing
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime.access import answerable_bgas, get_bga, may_judge
from larp.campaign.downtime.models import Bga
from larp.campaign.matches.log import Log
from larp.scenes.scenes import services
from larp.scenes.scenes.models import Scene, SceneLink
from larp.scenes.scenes.queries import (
    get_scene,
    parts_of,
    possible_characters,
    require_referee,
    visible_scenes,
)
from larp.scenes.scenes.story import Passage, told

_SCENES_OFFERED = 30


@writing()
def open_scene_for(
    viewer: Viewer,
    bga: Bga,
    title: str,
    system: str,
    dice: str = Scene.DiceMode.SERVER,
    values: Values | None = None,
    *,
    is_hidden: bool = False,
) -> Scene:
    """With the BGA's character in it, if they are free, and its story attached to the answer."""
    bga = _unreleased(viewer, bga)
    scene = services.open_scene(
        viewer, title, system, dice, values, is_hidden=is_hidden, subject=bga.character
    )
    SceneLink.objects.create(bga=bga, scene=scene, is_origin=True)
    if possible_characters(viewer, scene).filter(pk=bga.character_id).exists():
        return services.add_characters(viewer, scene, [bga.character])
    return scene


@writing()
def attach_scene(viewer: Viewer, bga: Bga, scene: Scene, is_attached: bool = True) -> Bga:
    """One scene may answer several BGAs, as when a party sets out together."""
    bga, scene = _unreleased(viewer, bga), get_scene(viewer, scene.uuid)
    require_referee(viewer, scene)
    SceneLink.objects.update_or_create(bga=bga, scene=scene, defaults={"is_attached": is_attached})
    SceneLink.objects.filter(bga=bga, is_attached=False, is_origin=False).delete()
    term = viewer.campaign.bga_term
    viewer.audit("bga.answered", bga.character, f"Worked on one {term} of {bga.character}")
    return bga


def attachable_scenes(viewer: Viewer, bga: Bga) -> QuerySet[Scene]:
    viewer.require(Role.STAFF)
    attached = bga.scene_links.filter(is_attached=True).values("scene")
    played_in = parts_of(viewer.member.pk).values("scene")
    return visible_scenes(viewer).exclude(pk__in=attached).exclude(pk__in=played_in)


def scenes_of(viewer: Viewer, bga: Bga) -> list[SceneLink]:
    """For those who may answer it, all that they may see. For its player, those in the answer."""
    return _links_of(viewer, get_bga(viewer, bga.uuid))


def _links_of(viewer: Viewer, bga: Bga) -> list[SceneLink]:
    allowed = Q(pk=0)
    if may_judge(bga):
        allowed |= Q(scene__in=visible_scenes(viewer).values("pk"))
    if bga.state == Bga.State.RELEASED:
        allowed |= Q(is_attached=True)
    links = bga.scene_links.filter(allowed, scene__ruleset__is_on=True)
    return list(links.select_related("scene__ruleset"))


def attached_story(viewer: Viewer, bga: Bga, scene_id: UUID) -> list[Passage]:
    """Its reader needs no character in the scene."""
    for link in scenes_of(viewer, bga):
        if link.scene.uuid == scene_id:
            return story_in(link)
    raise NotFound("scene")


def story_in(link: SceneLink) -> list[Passage]:
    """For a link from `scenes_of`."""
    return told(Log(link.scene))


def bgas_of(viewer: Viewer, scene: Scene) -> QuerySet[Bga]:
    """Those that it bears on and that the viewer may answer."""
    return answerable_bgas(viewer).filter(scene_links__scene=scene)


def scene_parts(viewer: Viewer, bga: Bga) -> dict[str, object]:
    """What scenes/in_bga.html shows, of a BGA from `get_bga`."""
    links = _links_of(viewer, bga) if bga.scene_links.exists() else []
    parts: dict[str, object] = {"stories": _stories_in(links)}
    if may_judge(bga):
        linked = [link.scene.pk for link in links]
        others = attachable_scenes(viewer, bga).exclude(pk__in=linked)
        others = (
            others.select_related(None).prefetch_related(None).only("uuid", "title", "started_at")
        )
        parts |= {"scene_links": links, "attachable": others[:_SCENES_OFFERED]}
    return parts


def attached_stories(viewer: Viewer, bga: Bga) -> list[tuple[Scene, list[Passage]]]:
    return _stories_in(scenes_of(viewer, bga))


def _stories_in(links: Sequence[SceneLink]) -> list[tuple[Scene, list[Passage]]]:
    return [(link.scene, story_in(link)) for link in links if link.is_attached]


def stories_of_all(
    viewer: Viewer, bgas: Sequence[Bga]
) -> dict[int, list[tuple[Scene, list[Passage]]]]:
    """The `attached_stories` of those that have any, by pk."""
    links = SceneLink.objects.filter(is_attached=True, bga__character__campaign=viewer.campaign)
    with_story = set(links.values_list("bga", flat=True))
    return {bga.pk: attached_stories(viewer, bga) for bga in bgas if bga.pk in with_story}


def reveal_scenes(released: Sequence[Bga]) -> None:
    """A hidden scene from a BGA is shown once it gives away no answer that is still to come."""
    links = SceneLink.objects.all()
    awaited = links.filter(bga__state__in=[Bga.State.DRAFT, Bga.State.SENT])
    scenes = (
        Scene.objects.filter(is_hidden=True, pk__in=links.filter(bga__in=released).values("scene"))
        .filter(pk__in=links.filter(is_origin=True).values("scene"))
        .exclude(pk__in=awaited.values("scene"))
    )
    for scene in scenes:
        services.reveal(scene)


def _unreleased(viewer: Viewer, bga: Bga) -> Bga:
    viewer.require(Role.STAFF)
    bga = get_bga(viewer, bga.uuid)
    if not may_judge(bga):
        raise Forbidden("This is your own character's, so other staff must answer it.", "own_bga")
    if bga.state == Bga.State.RELEASED:
        raise Conflict("already_released", "This answer has been released, so it stands.")
    return bga
