"""Where a stored scene meets its rules."""

from copy import copy
from functools import cached_property
from typing import Any

from larp.base.refusals import Conflict, Forbidden, Refusal
from larp.base.tabletop.moves import TABLE, Offer, offer_of
from larp.base.tabletop.refusals import refusing
from larp.base.tabletop.serialization import from_json
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.matches.log import Log
from larp.campaign.matches.steps import Step
from larp.scenes.scenes.models import Participant, Scene
from larp.scenes.scenes.queries import get_scene, may_referee, require_acts_for, require_referee
from larp.scenes.scenes.steps import SAY
from larp.scenes.traits.rulesets import Rules


class LoadedScene:
    """A scene with its log. Trying things out on it writes nothing."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.log = Log(scene, through=scene.number)
        self.participants = {each.who: each for each in scene.participants.all()}
        frozen = copy(scene.ruleset)
        frozen.settings = scene.settings
        self.rules = Rules(frozen)
        self.system = self.rules.system

    @classmethod
    def seen_by(cls, viewer: Viewer, scene: Scene) -> "LoadedScene":
        """Load the scene afresh for the viewer. To write, call it inside the transaction."""
        return cls(get_scene(viewer, scene.uuid))

    @classmethod
    def refereed_by(cls, viewer: Viewer, scene: Scene) -> "LoadedScene":
        loaded = cls.seen_by(viewer, scene)
        require_referee(viewer, loaded.scene)
        return loaded

    @property
    def changes(self) -> list[Step]:
        """The standing steps that left a state. Narration leaves none."""
        return [step for step in self.log.standing if step.kind != SAY]

    def state_after(self, step: Step) -> Any:
        """The state that a step left, as a copy that the caller may change."""
        return from_json(self.log.state_after(step), self.system.state_type)

    @cached_property
    def state(self) -> Any:
        """The latest state, as it was when first asked for. Do not change it."""
        return self.state_after(self.changes[-1])

    @property
    def present(self) -> list[Participant]:
        return [each for each in self.participants.values() if each.is_present]

    def require_open(self) -> None:
        if not self.scene.is_open:
            raise Conflict("scene_closed", "The scene is closed. Its referee can undo that.")

    def participant(self, who: str) -> Participant:
        found = self.participants.get(who)
        if found is None or not found.took_part:
            message = f"Nobody in this scene has the id {who[:20]!a}."
            raise Refusal("invalid", message, fields={"who": [message]})
        return found

    def require_present(self, who: str) -> None:
        if not (participant := self.participant(who)).is_present:
            raise Conflict("not_present", f"{participant} has left the scene.")

    def require_mover(self, viewer: Viewer, who: str, kind: str) -> None:
        """Check the right to move, before the rules do: their reasons may tell what is private."""
        if who == TABLE:
            require_referee(viewer, self.scene)
            return
        require_acts_for(viewer, self.scene, self.participant(who))
        for move in self.system.moves:
            if move.kind == kind and move.needs_referee and not may_referee(viewer, self.scene):
                raise Forbidden(f"{move.label} is for the referee to decide.", "needs_referee")

    @refusing()
    def offer(self, who: str, kind: str) -> Offer[Any]:
        self.require_open()
        if who != TABLE:
            self.require_present(who)
        return offer_of(self.system.moves, self.state, who, kind)
