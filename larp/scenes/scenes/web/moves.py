"""Lays out the moves on offer: whose they are, which come first, and each one's form."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict

from larp.base.refusals import Refusal
from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Values
from larp.base.tabletop.moves import TABLE, Offer
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.dice_forms.questions import Questions
from larp.scenes.scenes.models import Scene
from larp.scenes.scenes.view import SceneView, Seat, chances


@dataclass(frozen=True)
class Odds:
    chances: Sequence[Chance] = ()
    # Why there are none.
    reason: str = ""


def odds_of(viewer: Viewer, scene: Scene, who: str, kind: str, values: Values) -> Odds:
    try:
        return Odds(chances(viewer, scene, who, kind, values))
    except Refusal as refusal:
        return Odds(reason=f"No odds yet. {refusal.message}")


class MoveForm:
    def __init__(self, offer: Offer[Any], sent: QueryDict | None = None) -> None:
        self.move = offer.move
        self.who = offer.who
        self.id = f"move-{offer.who}-{offer.move.kind}"
        self.questions = Questions(offer.fields, sent, scope=self.id)
        # While this stays the same, a live update leaves a half-filled form alone.
        self.shape = zlib.crc32(repr(offer.fields).encode())
        self.odds: Odds | None = None
        self.dice = sent.get("dice") if sent else None


@dataclass
class Group:
    """Moves of which one shows at a time. Those with no name are what play waits for."""

    name: str
    forms: list[MoveForm] = field(default_factory=list)

    @property
    def was_sent(self) -> bool:
        return any(form.questions.is_bound for form in self.forms)

    @property
    def picked(self) -> MoveForm:
        return next((form for form in self.forms if form.questions.is_bound), self.forms[0])


@dataclass(frozen=True)
class Mover:
    who: str
    name: str
    is_awaited: bool
    groups: list[Group]


def acting_seat(view: SceneView, asked_for: str, kept_form: str) -> Seat | None:
    """Whom the viewer asked for, or whose form they are filling, or whom play awaits."""
    able = [seat for seat in view.seats if seat.offers]

    def claim(seat: Seat) -> tuple[bool, ...]:
        is_kept = any(f"{seat.who} {each.move.kind}" == kept_form for each in seat.offers)
        has_main_move = any(not each.move.group for each in seat.offers)
        return seat.who == asked_for, is_kept, seat.is_awaited, has_main_move

    return max(able, key=claim, default=None)


def movers(
    viewer: Viewer, view: SceneView, seat: Seat | None, sent: MoveForm | None
) -> list[Mover]:
    found = []
    if seat:
        found.append(Mover(seat.who, seat.name, seat.is_awaited, _groups(seat.offers, sent)))
    if view.table_offers:
        groups = _groups(view.table_offers, sent)
        found.append(Mover(TABLE, "The referee", view.awaits_referee, groups))
    # A script asks for the odds of the rest when they are picked.
    for group in (group for mover in found for group in mover.groups):
        form = group.picked
        if form.move.has_odds and (group.was_sent or not group.name):
            form.odds = odds_of(viewer, view.scene, form.who, form.move.kind, form.questions.values)
    return found


def _groups(offers: Sequence[Offer[Any]], sent: MoveForm | None) -> list[Group]:
    groups = {"": Group("")}
    for offer in offers:
        form = MoveForm(offer)
        group = groups.setdefault(offer.move.group, Group(offer.move.group))
        group.forms.append(sent if sent and sent.id == form.id else form)
    return [group for group in groups.values() if group.forms]
