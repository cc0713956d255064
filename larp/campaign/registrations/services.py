"""Making and changing registrations. `roll.py` has the rules."""

from collections.abc import Mapping
from typing import Any

from larp.base.bulk import K, by_row, one_row, save_all
from larp.base.edits import Edit
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.events.services import get_event
from larp.campaign.fields.models import Field
from larp.campaign.fields.values import Cell, change_values
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.places import announce_places, fill_places
from larp.campaign.registrations.queries import get_registration
from larp.campaign.registrations.roll import DETAILS, Roll

Changes = Mapping[str, Any]
State = Registration.State
_COLUMNS = (*DETAILS, "position", "is_owed_set", "is_walk_in", "state_before_arrival")


@writing()
def register(
    viewer: Viewer,
    event: Event,
    player: Member,
    changes: Changes,
    fields: Mapping[str, Field] | None = None,
    answers: Changes | None = None,
) -> Registration:
    """Say that someone is coming, or change what they said. If it is full, they wait.

    `fields` and `answers` have the same keys, which a refusal names.
    """
    with one_row():
        saved = save_registrations(viewer, event, {0: (player, changes)}, rejoin=True)[0]
    return _answer(viewer, saved, fields or {}, answers or {})


@writing()
def update_registration(
    viewer: Viewer,
    registration: Registration,
    changes: Changes,
    fields: Mapping[str, Field] | None = None,
    answers: Changes | None = None,
) -> Registration:
    """Change its `character`, `is_crew`, `state` or `owed`. Staff's `state` overrides capacity."""
    stored = get_registration(viewer, registration.uuid)
    with one_row():
        saved = save_registrations(viewer, stored.event, {0: (stored.player, changes)})[0]
    return _answer(viewer, saved, fields or {}, answers or {})


@writing()
def save_registrations(
    viewer: Viewer, event: Event, rows: Mapping[K, tuple[Member, Changes]], *, rejoin: bool = False
) -> dict[K, Registration]:
    """Make or change each player's registration in turn, and then give out any freed places."""
    event = get_event(viewer, event.uuid)
    roll = Roll(viewer, event, (player for player, _ in rows.values()))
    before = {key: roll.of(player) for key, (player, _) in rows.items()}
    saved = by_row(rows, lambda row: roll.change(*row, rejoin=rejoin))
    save_all(saved.values(), _COLUMNS)
    deeds = (_deed(before[key], each) for key, each in saved.items())
    viewer.audit_all(("registration.changed", event, deed) for deed in deeds if deed)
    lucky = [
        each
        for key, each in saved.items()
        if (old := before[key]) and old.state == State.WAITING
        if each.is_coming and not each.is_crew
    ]
    announce_places(viewer, event, lucky)
    fill_places(viewer, event)
    return saved


def _answer(
    viewer: Viewer, registration: Registration, fields: Mapping[str, Field], answers: Changes
) -> Registration:
    if answers:
        cells = {name: Cell(fields[name], registration) for name in answers}
        change_values(viewer, cells, Edit(answers))
    return get_registration(viewer, registration.uuid)


def _deed(before: Registration | None, after: Registration) -> str:
    def facts(each: Registration) -> list[str]:
        part = "crew" if each.is_crew else str(each.character or "no character yet")
        return [each.get_state_display().lower(), part, f"owes {each.owed}"]

    if before is None:
        return f"Registered {after}: {', '.join(facts(after))}"
    changed = [
        f"{new} (was {old})"
        for old, new in zip(facts(before), facts(after), strict=True)
        if old != new
    ]
    return f"Changed the registration of {after}: {', '.join(changed)}" if changed else ""
