"""Who may see and change whose traits."""

from uuid import UUID

from larp.base.refusals import Forbidden, NotFound
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.scenes.traits.models import Profile
from larp.scenes.traits.profiles import profile_of
from larp.scenes.traits.rulesets import Rules


def get_subject(viewer: Viewer, character_id: UUID) -> Character:
    """A character whose traits the viewer may see. Referees may see anyone's, to tend them."""
    character = viewer.campaign.characters.filter(uuid=character_id).first()
    if character is None or not (viewer.is_referee or plays(viewer, character)):
        raise NotFound("character")
    return character


def get_profile(viewer: Viewer, character_id: UUID, rules: Rules) -> Profile:
    profile = profile_of(get_subject(viewer, character_id), rules.key)
    if shares_scene(viewer, profile):
        raise Forbidden(
            f"{profile.character} is in a scene with a character of yours, "
            "so their traits are hidden from you until it ends.",
            "own_scene",
        )
    return profile


def shares_scene(viewer: Viewer, profile: Profile) -> bool:
    """Whether this is another's character, in a scene where the viewer is only a player."""
    if profile.held_by is None or plays(viewer, profile.character):
        return False
    return profile.held_by in own_scenes(viewer)


def own_scenes(viewer: Viewer) -> set[UUID]:
    """The open scenes that the viewer's own characters are in."""
    own = Profile.objects.filter(character__player=viewer.member)
    return set(filter(None, own.values_list("held_by", flat=True)))


def referees(viewer: Viewer, character: Character) -> bool:
    """Whether the viewer may rule on a character. Nobody rules on their own."""
    return viewer.is_referee and not plays(viewer, character)


def may_correct(viewer: Viewer, character: Character) -> bool:
    return viewer.is_staff and referees(viewer, character)


def may_edit(viewer: Viewer, profile: Profile) -> bool:
    is_needed_at_table = profile.held_by is not None or not profile.traits
    return viewer.is_staff or (referees(viewer, profile.character) and is_needed_at_table)


def require_editor(viewer: Viewer, profile: Profile) -> None:
    viewer.require(Role.REFEREE)
    if not may_edit(viewer, profile):
        raise Forbidden(
            "Staff change traits. A referee may only for someone else's character "
            "who is in an open scene, or who has no traits yet."
        )
