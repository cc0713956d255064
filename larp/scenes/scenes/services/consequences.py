"""What a scene does to a character reaches their profile at once, and so does its undoing."""

from typing import Any

from larp.campaign.campaigns.feed import ACCESS, publish
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.matches.steps import Step
from larp.scenes.scenes.loaded import LoadedScene
from larp.scenes.scenes.models import Participant
from larp.scenes.scenes.steps import people_in
from larp.scenes.traits import profiles


def write_through(
    viewer: Viewer, loaded: LoadedScene, participant: Participant, state: Any, *, was_held: bool
) -> None:
    scene, character = loaded.scene, participant.character
    is_held = scene.is_open and participant.is_present
    if character is None or not (was_held or is_held):
        return
    if not was_held:
        profiles.hold(character, scene.system, scene.uuid)
    lasting = loaded.system.lasting(state, participant.who)
    profiles.write_condition(viewer, character, scene.system, lasting)
    if not is_held:
        participant.released_revision = profiles.release(
            character, scene.system, scene.uuid
        ).revision
        participant.save(update_fields=["released_revision"])


def undo_joining(viewer: Viewer, loaded: LoadedScene, step: Step) -> None:
    """Put those who joined in this step back to how they came."""
    scene = loaded.scene
    # For each who was coming back: the two revisions of their stay before.
    returns = step.data.get("returns", {})
    for person in people_in(loaded.system, loaded.rules.settings, step.data):
        participant = loaded.participants[person.who]
        joined_revision = participant.joined_revision
        participant.state, participant.is_awaited = Participant.State.UNDONE, False
        if person.who in returns:
            participant.state = Participant.State.LEFT
            participant.joined_revision, participant.released_revision = returns[person.who]
        participant.save()
        if character := participant.character:
            profiles.write_condition(viewer, character, scene.system, person.condition)
            revision = profiles.release(character, scene.system, scene.uuid).revision
            _excuse_change(loaded, character, joined_revision, revision)
    publish(scene.campaign_id, ACCESS)


def _excuse_change(loaded: LoadedScene, character: Character, before: int, after: int) -> None:
    """A second stay that has been undone is no reason why their leaving cannot be."""
    for earlier in loaded.participants.values():
        if earlier.character_id == character.pk and earlier.released_revision == before:
            earlier.released_revision = after
            earlier.save(update_fields=["released_revision"])
