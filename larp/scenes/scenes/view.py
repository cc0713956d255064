"""The table as one viewer sees it, with just the moves that are theirs to make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from larp.base.refusals import Refusal
from larp.base.tabletop.display import Card, Chance
from larp.base.tabletop.fields import Text, Values, clean
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import TABLE, Offer, offer_of, offers
from larp.base.tabletop.refusals import refusing
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.matches.log import Log
from larp.scenes.scenes.loaded import LoadedScene
from larp.scenes.scenes.models import Scene
from larp.scenes.scenes.queries import is_own, may_referee
from larp.scenes.scenes.staleness import obstacle_to_undo
from larp.scenes.scenes.steps import SAY
from larp.scenes.scenes.story import Passage, told

_LONGEST_LAPSE = 30


@dataclass(frozen=True)
class Seat:
    who: str
    name: str
    # None for an extra. To a player, an NPC looks like one.
    character: Character | None
    is_npc: bool
    is_own: bool
    is_awaited: bool
    card: Card
    offers: Sequence[Offer[Any]]


class SceneView:
    def __init__(self, viewer: Viewer, loaded: LoadedScene) -> None:
        self._viewer, self._sitting = viewer, loaded
        self._table = loaded.system.table(loaded.state)
        self.scene = scene = loaded.scene
        self.system = loaded.system
        # To send back as `after`.
        self.number = loaded.log.number
        self.is_referee = may_referee(viewer, scene)
        self.stage, self.prompt, self.facts = scene.stage, scene.prompt, self._table.facts
        self.awaits_referee = scene.is_open and not self._table.waiting_for
        self.obstacle_to_undo = obstacle_to_undo(viewer, loaded) if self.is_referee else None
        self.can_undo = self.is_referee and loaded.log.can_undo and not self.obstacle_to_undo
        self.may_type_dice = self.is_referee or scene.dice == Scene.DiceMode.REAL
        self.may_roll_dice = self.is_referee or scene.dice == Scene.DiceMode.SERVER
        self.may_narrate = scene.is_open and (
            self.is_referee or any(is_own(viewer, each) for each in loaded.present)
        )

    @cached_property
    def seats(self) -> list[Seat]:
        return [self._seat(card) for card in self._table.cards]

    @cached_property
    def table_offers(self) -> list[Offer[Any]]:
        return self._offers(TABLE) if self.is_referee else []

    @property
    def last_step(self) -> Passage | None:
        """What an undo would take back."""
        return Passage.of(self._sitting.log.standing[-1]) if self.can_undo else None

    def story(self, last: int | None = None) -> list[Passage]:
        return told(self._sitting.log, last)

    def _seat(self, card: Card) -> Seat:
        participant = self._sitting.participants[card.who]
        character, own = participant.character, is_own(self._viewer, participant)
        is_npc = character is None or character.player_id is None
        sees_all = own or self.is_referee
        return Seat(
            who=card.who,
            name=participant.name,
            character=None if is_npc and not self.is_referee else character,
            is_npc=is_npc,
            is_own=own,
            is_awaited=self.scene.is_open and card.who in self._table.waiting_for,
            card=card if sees_all else replace(card, private=()),
            offers=self._offers(card.who) if sees_all else [],
        )

    def _offers(self, who: str) -> list[Offer[Any]]:
        if not self.scene.is_open:
            return []
        moves = [move for move in self.system.moves if self.is_referee or not move.needs_referee]
        return offers(moves, self._sitting.state, who)


def view_scene(viewer: Viewer, scene: Scene) -> SceneView:
    return SceneView(viewer, LoadedScene.seen_by(viewer, scene))


def find_offer(viewer: Viewer, scene: Scene, who: str, kind: str) -> Offer[Any]:
    """The offer of a move. Raises the reason if the viewer may not make it now."""
    loaded = LoadedScene.seen_by(viewer, scene)
    loaded.require_mover(viewer, who, kind)
    return loaded.offer(who, kind)


def lapsed_offer(
    viewer: Viewer, scene: Scene, after: int, who: str, kind: str
) -> Offer[Any] | None:
    """The move as it was on offer a few steps ago, so that what was typed can be shown again."""
    loaded = LoadedScene.seen_by(viewer, scene)
    if not max(0, loaded.log.number - _LONGEST_LAPSE) <= after <= loaded.log.number:
        return None
    seen = [step for step in Log(scene, through=after).standing if step.kind != SAY][-1]
    state = loaded.state_after(seen)
    if who != TABLE and all(card.who != who for card in loaded.system.table(state).cards):
        return None
    try:
        loaded.require_mover(viewer, who, kind)
        offer = offer_of(loaded.system.moves, state, who, kind)
    except (Refusal, Illegal):
        return None
    still_stands = any(step.number == seen.number for step in loaded.changes)
    if still_stands or may_referee(viewer, loaded.scene):
        return offer
    # The options would tell of what was undone, which is for the referee alone.
    texts = [replace(each, shown_if=None) for each in offer.fields if isinstance(each, Text)]
    return replace(offer, fields=texts)


@refusing()
def chances(viewer: Viewer, scene: Scene, who: str, kind: str, values: Values) -> list[Chance]:
    loaded = LoadedScene.seen_by(viewer, scene)
    loaded.require_mover(viewer, who, kind)
    offer = loaded.offer(who, kind)
    return list(offer.move.chances(loaded.state, who, clean(offer.fields, values)))
