"""What stands in the way of undoing a closing or a leaving, which takes characters back."""

from dataclasses import replace

from larp.base.refusals import Conflict
from larp.base.tabletop.moves import Moment
from larp.base.tabletop.serialization import from_json
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.matches.steps import Step
from larp.scenes.scenes.loaded import LoadedScene
from larp.scenes.scenes.models import Participant
from larp.scenes.scenes.steps import LEAVE
from larp.scenes.traits import profiles
from larp.scenes.traits.campaign_time import campaign_time
from larp.scenes.traits.models import Profile
from larp.scenes.traits.rulesets import Rules


def obstacle_to_undo(viewer: Viewer, loaded: LoadedScene) -> Conflict | None:
    """Why the last step must stand: someone whom it released has moved on since."""
    step = loaded.log.standing[-1]
    for participant in _released_by(loaded, step):
        character = participant.character
        if character and (obstacle := _obstacle(viewer, loaded, participant, character, step)):
            return obstacle
    return None


def _released_by(loaded: LoadedScene, step: Step) -> list[Participant]:
    if step.kind == LEAVE:
        return [loaded.participants[step.data["who"]]]
    return [] if loaded.scene.is_open else loaded.present


def _obstacle(
    viewer: Viewer, loaded: LoadedScene, participant: Participant, character: Character, step: Step
) -> Conflict | None:
    profile = profiles.profile_of(character, loaded.scene.system)
    advice = "Add them again instead." if loaded.scene.is_open else "Open a new scene instead."
    if profile.held_by:
        return profiles.in_another_scene(profile)
    if profile.revision != participant.released_revision:
        reason = "has had their traits or harm changed since, and going back would overwrite that"
    elif _has_healed(viewer, profile, from_json(step.data["now"], Moment)):
        reason = "has healed since, and going back would bring that harm back"
    else:
        return None
    return Conflict("changed_since", f"{participant} {reason}. {advice}")


def _has_healed(viewer: Viewer, profile: Profile, released: Moment) -> bool:
    """Whether time has healed them since their release, which no revision counts."""
    rules, now = Rules(profile.ruleset), campaign_time(viewer.campaign)
    then, person = (
        profiles.person_in(profile, rules, replace(released, at=at))
        for at in (min(released.at, now), now)
    )
    harms = rules.system.harms
    return list(harms(person)) != list(harms(replace(person, condition=then.condition)))
