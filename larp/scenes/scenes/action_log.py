"""Appending a step, and bringing all that is copied from the log into line with it.

What a scene does to a character reaches their profile at once, and so does its undoing.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.utils import timezone

from larp.base.refusals import Conflict
from larp.base.tabletop.dice import Dice
from larp.base.tabletop.display import Table
from larp.base.tabletop.refusals import refusing
from larp.base.tabletop.serialization import to_json
from larp.campaign.campaigns.feed import ACCESS, publish
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.matches.steps import Step
from larp.scenes.scenes.loaded import LoadedScene
from larp.scenes.scenes.models import MOST_STEPS, STEPS_TO_WIND_UP, Participant, Scene
from larp.scenes.scenes.queries import may_referee
from larp.scenes.scenes.steps import OPEN, people_in, perform
from larp.scenes.topics import SCENES
from larp.scenes.traits import profiles
from larp.scenes.traits.campaign_time import for_dating, moment


def asked(viewer: Viewer, scene: Scene, **data: object) -> dict[str, Any]:
    """A step's data, with the moment at which it is asked."""
    # The rules write the title on sheets, which a hidden scene's players can read.
    day = viewer.campaign.story_date
    title = f"an unseen scene on {day.day} {day:%B %Y}" if scene.is_hidden else str(scene)
    now = for_dating(viewer.campaign, moment(viewer.campaign, scene.uuid.hex))
    return {**data, "now": to_json(replace(now, title=title))}


def require_room(viewer: Viewer, loaded: LoadedScene) -> None:
    spare = STEPS_TO_WIND_UP if may_referee(viewer, loaded.scene) else 0
    if loaded.log.number >= MOST_STEPS + spare:
        message = f"A scene holds {MOST_STEPS} steps. Its referee must close it, and open another."
        raise Conflict("scene_full", message)


@refusing()
def record(
    viewer: Viewer,
    loaded: LoadedScene,
    kind: str,
    data: Mapping[str, Any],
    dice: Dice | None = None,
    *,
    typed: bool = False,
) -> Scene:
    before = None if kind == OPEN else loaded.state_after(loaded.changes[-1])
    outcome = perform(loaded.system, loaded.rules.settings, before, kind, data, dice or Dice())
    effects = outcome.effects | {"typed": typed and bool(outcome.used.get("faces"))}
    loaded.log.append(viewer, kind, {**data, **outcome.used}, effects, state=to_json(outcome.state))
    return settle(viewer, loaded)


def settle(viewer: Viewer, loaded: LoadedScene) -> Scene:
    """Bring all that is copied from the log up to date, after the state has changed."""
    scene, last = loaded.scene, loaded.changes[-1]
    state, was_open = loaded.state_after(last), scene.is_open
    table = loaded.system.table(state)
    scene.stage, scene.prompt, scene.closed_at = table.stage, table.prompt, None
    if last.effects["closes"]:
        scene.stage, scene.prompt, scene.closed_at = "Closed", "The scene is over.", timezone.now()
    for participant in loaded.participants.values():
        if participant.took_part:
            was_held = was_open and participant.is_present
            _place(scene, participant, table)
            write_through(viewer, loaded, participant, state, was_held=was_held)
    if was_open != scene.is_open:
        audit(viewer, scene, "scene.reopened" if scene.is_open else "scene.closed")
    return announce(loaded)


def announce(loaded: LoadedScene) -> Scene:
    scene = loaded.scene
    scene.number = loaded.log.number
    scene.save(update_fields=["number", "closed_at", "stage", "prompt"])
    publish(scene.campaign_id, scene.topic, SCENES)
    return scene


def audit(viewer: Viewer, scene: Scene, action: str) -> None:
    """Write to the audit log, which staff read though the scene may be hidden from them."""
    name = "a hidden scene" if scene.is_hidden else f"the scene {scene}"
    verb = action.removeprefix("scene.").capitalize()
    viewer.audit(action, scene, f"{verb} {name} ({scene.system_name})")


def _place(scene: Scene, participant: Participant, table: Table) -> None:
    is_present = any(card.who == participant.who for card in table.cards)
    state = Participant.State.PRESENT if is_present else Participant.State.LEFT
    is_awaited = scene.is_open and participant.who in table.waiting_for
    if (state, is_awaited) != (participant.state, participant.is_awaited):
        participant.state, participant.is_awaited = state, is_awaited
        participant.save(update_fields=["state", "is_awaited"])
        if participant.character:
            publish(scene.campaign_id, participant.character.uuid)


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
