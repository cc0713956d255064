"""What a scene does to a character reaches their profile at once, and so does its undoing."""

from typing import Any

from larp.campaigns.feed import ACCESS, publish
from larp.campaigns.viewer import Viewer
from larp.core.refusals import Conflict
from larp.matches.steps import Step
from larp.scenes.models import Participant
from larp.scenes.sitting import Sitting
from larp.scenes.steps import people_in
from larp.traits import profiles


def write_through(
    viewer: Viewer, sitting: Sitting, participant: Participant, state: Any, *, was_held: bool
) -> None:
    scene, character = sitting.scene, participant.character
    is_held = scene.is_open and participant.is_present
    if character is None or not (was_held or is_held):
        return
    if not was_held:
        profiles.hold(character, scene.system, scene.uuid)
        if profiles.revision_of(character, scene.system) != participant.released_revision:
            raise Conflict(
                "changed_since",
                f"{participant} has had their traits or harm changed since, and undoing this "
                "would overwrite that. Open a new scene, or add them again.",
            )
    lasting = sitting.system.lasting(state, participant.who)
    profiles.write_condition(viewer, character, scene.system, lasting)
    if not is_held:
        participant.released_revision = profiles.release(
            character, scene.system, scene.uuid
        ).revision
        participant.save(update_fields=["released_revision"])


def undo_joining(viewer: Viewer, sitting: Sitting, step: Step) -> None:
    """Those who joined in this step go back to how they came."""
    scene = sitting.scene
    for person in people_in(sitting.system, sitting.rules.settings, step.data):
        participant = sitting.participants[person.who]
        participant.state, participant.is_awaited = Participant.State.UNDONE, False
        participant.save(update_fields=["state", "is_awaited"])
        if character := participant.character:
            profiles.write_condition(viewer, character, scene.system, person.condition)
            revision = profiles.release(character, scene.system, scene.uuid).revision
            _excuse_change(sitting, participant, revision)
    publish(scene.campaign_id, ACCESS)


def _excuse_change(sitting: Sitting, undone: Participant, revision: int) -> None:
    """A second stay that has been undone is no reason why their leaving cannot be."""
    for earlier in sitting.participants.values():
        is_same = earlier.character_id == undone.character_id
        if is_same and earlier.released_revision == undone.joined_revision:
            earlier.released_revision = revision
            earlier.save(update_fields=["released_revision"])
