"""Moves, narration, undoing and closing."""

from collections.abc import Sequence
from itertools import takewhile

from larp.base.refusals import Conflict, Forbidden, Invalid
from larp.base.tabletop.display import Line
from larp.base.tabletop.fields import Text, Values
from larp.base.tabletop.moves import TABLE
from larp.base.tabletop.refusals import MOST_FACES, dice_for, refusing
from larp.base.tabletop.serialization import to_json
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer
from larp.scenes.scenes.access import is_own, may_referee, require_acts_for, require_referee
from larp.scenes.scenes.loaded import LoadedScene
from larp.scenes.scenes.models import LONGEST_NARRATION, MOST_NARRATIONS, Scene
from larp.scenes.scenes.services.action_log import (
    announce,
    asked,
    record,
    require_room,
    settle,
    undo_joining,
)
from larp.scenes.scenes.staleness import require_same_meaning, require_up_to_date
from larp.scenes.scenes.steps import CLOSE, JOIN, SAY
from larp.scenes.scenes.undo_checks import obstacle_to_undo

_NARRATION = Text("text", "Narration", is_required=True, longest=LONGEST_NARRATION)


@writing()
def act(
    viewer: Viewer,
    scene: Scene,
    after: int,
    who: str,
    kind: str,
    values: Values | None = None,
    faces: Sequence[int] | None = None,
    dice: str | None = None,
) -> Scene:
    """Make a move. With real dice it raises DiceNeeded until `faces` holds all that it rolls."""
    loaded, faces = LoadedScene.seen_by(viewer, scene), faces or ()
    loaded.require_mover(viewer, who, kind)
    loaded.require_open()
    typed = _are_typed(viewer, loaded.scene, faces, dice)
    data = asked(viewer, loaded.scene, who=who, values=values or {})
    require_same_meaning(loaded, after, kind, data, faces)
    # This also keeps out the kinds of step that are no moves.
    loaded.offer(who, kind)
    require_room(viewer, loaded)
    return record(viewer, loaded, kind, data, dice_for(faces, typed=typed), typed=typed)


@writing()
@refusing()
def narrate(viewer: Viewer, scene: Scene, text: str, who: str | None = None) -> Scene:
    """Add words to the story. With no `who`, a referee speaks for the table, a player in role."""
    loaded = LoadedScene.seen_by(viewer, scene)
    loaded.require_open()
    who = _usual_voice(viewer, loaded) if who is None else who
    if who == TABLE:
        require_referee(viewer, loaded.scene)
    else:
        require_acts_for(viewer, loaded.scene, loaded.participant(who))
        loaded.require_present(who)
    paragraphs = [" ".join(each.split()) for each in text.splitlines() if each.strip()]
    _NARRATION.clean(" ".join(paragraphs))
    require_room(viewer, loaded)
    _require_no_monologue(viewer, loaded)
    speaker = "" if who == TABLE else loaded.participant(who).name
    effects = {"lines": [to_json(Line(each)) for each in paragraphs], "speaker": speaker}
    loaded.log.append(viewer, SAY, {"who": who}, effects)
    return announce(loaded)


@writing()
def undo(viewer: Viewer, scene: Scene, after: int) -> Scene:
    """Take back the last step that stands, with all that it did to anyone's sheet."""
    loaded = LoadedScene.refereed_by(viewer, scene)
    loaded.log.require_at(after)
    if obstacle := obstacle_to_undo(viewer, loaded):
        raise obstacle
    step = loaded.log.standing[-1]
    loaded.log.undo(viewer, {})
    if step.kind == SAY:
        return announce(loaded)
    if step.kind == JOIN:
        undo_joining(viewer, loaded, step)
    return settle(viewer, loaded)


@writing()
def close_scene(viewer: Viewer, scene: Scene, after: int) -> Scene:
    """Close a scene. The rules may refuse, and say what must be settled first."""
    loaded = LoadedScene.refereed_by(viewer, scene)
    loaded.require_open()
    require_up_to_date(loaded, after)
    return record(viewer, loaded, CLOSE, asked(viewer, loaded.scene))


def _are_typed(viewer: Viewer, scene: Scene, faces: Sequence[int], dice: str | None) -> bool:
    if len(faces) > MOST_FACES:
        raise Invalid.field("faces", f"One move takes at most {MOST_FACES} faces.")
    mode = dice or (Scene.DiceMode.REAL if faces else scene.dice)
    if mode not in Scene.DiceMode.values:
        raise Invalid.field("dice", "Choose server or real.")
    if mode != scene.dice and not may_referee(viewer, scene):
        way = "real dice" if scene.dice == Scene.DiceMode.REAL else "the server's dice"
        raise Forbidden(f"This scene uses {way}. Only its referee may do otherwise.", "dice_mode")
    return mode == Scene.DiceMode.REAL


def _usual_voice(viewer: Viewer, loaded: LoadedScene) -> str:
    own = [each for each in loaded.participants.values() if is_own(viewer, each)]
    return min(own, key=lambda each: not each.is_present).who if own else TABLE


def _require_no_monologue(viewer: Viewer, loaded: LoadedScene) -> None:
    """Refuse a long run of narration, by which one player could use up a scene's steps."""
    said = takewhile(lambda step: step.kind == SAY, reversed(loaded.log.standing))
    is_enough = sum(step.actor_id == viewer.member.pk for step in said) >= MOST_NARRATIONS
    if is_enough and not may_referee(viewer, loaded.scene):
        message = f"You have spoken {MOST_NARRATIONS} times since the last move. Wait for the next."
        raise Conflict("too_many_requests", message)
