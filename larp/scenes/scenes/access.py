"""Who may referee a scene, and who may act for whom. Staff also play."""

from django.db.models import QuerySet

from larp.base.refusals import Forbidden
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import plays
from larp.scenes.scenes.models import Participant, Scene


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
