"""Every scene, played again from its opening with the faces that were rolled."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from larp.base.progress import with_progress
from larp.base.tabletop.dice import Dice
from larp.base.tabletop.display import Line
from larp.base.tabletop.serialization import from_json, to_json
from larp.campaign.campaigns.models import Campaign
from larp.campaign.matches.replay import fault_in_length, fault_of, first_fault, rolling
from larp.campaign.matches.steps import Step
from larp.scenes.scenes.loaded import LoadedScene
from larp.scenes.scenes.models import Scene
from larp.scenes.scenes.queries import campaign_scenes
from larp.scenes.scenes.steps import OPEN, SAY, lines_in, perform
from larp.scenes.traits.profiles import profile_of


def scene_differences(campaign: Campaign) -> Iterator[str]:
    scenes = list(campaign_scenes(campaign))
    for scene in with_progress(scenes, len(scenes), "Replaying scenes"):
        if fault := fault_of(partial(_first_fault, scene)):
            yield f"The scene {scene} ({scene.uuid}): {fault}"


def _first_fault(scene: Scene) -> str | None:
    loaded = LoadedScene(scene)
    return (
        first_fault(loaded.log, OPEN, rolling(partial(_fault_in_step, loaded, {})))
        or fault_in_length(scene, scene.number)
        or _fault_in_copies(loaded)
    )


def _fault_in_step(
    loaded: LoadedScene, proved: dict[int, Any], step: Step, dice: Dice
) -> str | None:
    """`proved` holds states by their step's number, each until the next step has used it."""
    if step.kind == SAY:
        return None
    system = loaded.system
    before = None
    if step.kind != OPEN:
        last = loaded.changes[-1]
        before = proved.pop(last.number, None) or loaded.state_after(last)
    outcome = perform(system, loaded.rules.settings, before, step.kind, step.data, dice)
    state = proved[step.number] = from_json(to_json(outcome.state), system.state_type)
    if state != loaded.state_after(step) or outcome.closes != step.effects["closes"]:
        return "replays to another state than is stored."
    # The wording may be improved from one version to the next.
    if _faces_shown(outcome.lines) != _faces_shown(lines_in(step.effects)):
        return "shows other dice than were rolled."
    return None


def _faces_shown(lines: Sequence[Line]) -> list[tuple[int, int | None]]:
    return [(die.sides, die.face) for line in lines for die in line.dice]


def _fault_in_copies(loaded: LoadedScene) -> str | None:
    scene, system = loaded.scene, loaded.system
    if scene.is_open == loaded.changes[-1].effects["closes"]:
        return f"it is listed as {'open' if scene.is_open else 'closed'}, against its log."
    seated = {card.who for card in system.table(loaded.state).cards}
    if {each.who for each in loaded.present} != seated:
        return "it lists other participants than its log has."
    for participant in loaded.present if scene.is_open else ():
        if participant.character:
            profile = profile_of(participant.character, scene.system)
            lasting = to_json(system.lasting(loaded.state, participant.who))
            stored = to_json(from_json(profile.condition, system.condition_type))
            if profile.held_by != scene.uuid or stored != lasting:
                return f"the sheet of {participant} disagrees with its log."
    return None
