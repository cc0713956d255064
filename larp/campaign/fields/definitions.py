"""Defining fields and their choices. Nothing here deletes a value."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from django.core.exceptions import ValidationError

from larp.base.edits import Edit, require_unchanged, seen_by
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.base.validation import assign, check_line, name_key, save_valid
from larp.base.words import quoted
from larp.campaign.campaigns.feed import EVERYONE, publish
from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields import kinds
from larp.campaign.fields.access import require_reader
from larp.campaign.fields.models import SETTINGS, AnyHolder, Choice, Field, Proposal, Value
from larp.campaign.fields.queries import Answers, get_choice, get_field
from larp.campaign.fields.values import rows_for

Ordered = TypeVar("Ordered", Field, Choice)

MOST_FIELDS = 200
MOST_FIELDS_EVER = 500
MOST_CHOICES = 300
# Each of these could tell someone what a private field holds.
_TELLING = ("is_private", "seen_by", "changed_by", "at_desk", "kind")
_LONGEST_NAME = 80


@writing()
def create_field(viewer: Viewer, settings: Mapping[str, Any]) -> Field:
    """Add a field at the end of its group. `new_choices` is a list of names.

    `only_at` lists the events at which a field of registrations is asked, if not at every one.
    """
    viewer.require(Role.STAFF)
    if viewer.campaign.fields.count() >= MOST_FIELDS_EVER:
        message = f"A campaign can have {MOST_FIELDS_EVER} fields, counting the removed ones."
        raise Conflict("too_many_fields", f"{message} Restore one and rename it.")
    field = Field(campaign=viewer.campaign)
    if settings.get("is_private"):
        field.seen_by = Field.SeenBy.PLAYER
    _save(field, settings)
    viewer.audit("field.created", None, f"Created the field {field}")
    return field


@writing()
def update_field(viewer: Viewer, field: Field, changes: Mapping[str, Any]) -> Field:
    """Change its settings, its `position` or `is_removed`, or add `new_choices`.

    A change of kind converts every value, or is refused if any would not read the same.
    """
    viewer.require(Role.STAFF)
    before, field = get_field(viewer, field.uuid), get_field(viewer, field.uuid)
    changed = [name for name in changes if changes[name] != getattr(field, name, [])]
    if field.is_private and set(changed) & set(_TELLING):
        require_reader(viewer, f"change who sees {field}, who changes it, its kind or its alert")
    if "belongs_to" in changed:
        raise Invalid.field("belongs_to", "This cannot change. Remove the field and make another.")
    _save(field, changes)
    if field.kind != before.kind:
        _convert(before, field)
    if changed == ["is_removed"]:
        deed = "removed" if field.is_removed else "restored"
        viewer.audit(f"field.{deed}", None, f"{deed.capitalize()} the field {field}")
    elif changed:
        viewer.audit("field.changed", None, f"Changed {', '.join(changed)} of the field {field}")
    return field


@writing()
def rename_group(viewer: Viewer, field: Field, changes: Mapping[str, Any]) -> Field:
    """Give every field of this one's group the new `group`. Another group's name joins the two."""
    viewer.require(Role.STAFF)
    field = get_field(viewer, field.uuid)
    require_unchanged(changes, {"group": field.group})
    name = changes.get("group", field.group)
    check_line("group", name, _LONGEST_NAME)
    fields = viewer.campaign.fields
    name = _spelt_like(name, fields.exclude(group=field.group).values_list("group", flat=True))
    if name != field.group:
        fields.filter(group=field.group).update(group=name)
        _number(_grouped(list(fields.all())))
        summary = f"Renamed the group of fields {quoted(field.group)} to {quoted(name)}"
        viewer.audit("field.changed", None, summary)
    return field


@writing()
def update_choice(viewer: Viewer, choice: Choice, changes: Mapping[str, Any]) -> Choice:
    """Change its `name`, `position` or `is_removed`. Those who hold it keep it."""
    choice = get_choice(viewer, choice.uuid)
    field = choice.field
    assign(choice, changes, ("name", "position", "is_removed"))
    choice.name_key = name_key(choice.name)
    others = [each for each in field.options if each != choice]
    if any(each.name_key == choice.name_key for each in others):
        raise Invalid.field("name", f"{field} already has the choice {choice}.")
    save_valid(choice)
    others.insert(choice.position, choice)
    _number(others)
    viewer.audit("field.changed", None, f"Changed the choices of the field {field}")
    return choice


def _save(field: Field, changes: Mapping[str, Any]) -> None:
    others, old_group = list(field.campaign.fields.exclude(pk=field.pk)), field.group
    is_new = field.pk is None
    settings = {
        name: value for name, value in changes.items() if name not in ("new_choices", "only_at")
    }
    assign(field, Edit(settings, seen_by(changes)), (*SETTINGS, "position", "is_removed"))
    require_unchanged(changes, {"only_at": field.only_at})
    field.name_key = name_key(field.name)
    field.group = _spelt_like(field.group, (each.group for each in others))
    check_field(field, others)
    save_valid(field)
    goes_last = "position" not in changes and (is_new or field.group != old_group)
    others.insert(len(others) if goes_last else field.position, field)
    _number(_grouped(others))
    _add_choices(field, changes.get("new_choices", ()))
    if "only_at" in changes:
        check_events(field, changes["only_at"])
        field.events.set(changes["only_at"])
        field.only_at = list(changes["only_at"])
    publish(field.campaign_id, EVERYONE)


def check_events(field: Field, events: Sequence[Event]) -> None:
    if events and not field.is_of_registrations:
        raise Invalid.field("only_at", "Only a field of registrations is asked at chosen events.")
    if any(event.campaign_id != field.campaign_id for event in events):
        raise Invalid.field("only_at", "There is no such event in this campaign.")


def check_field(field: Field, others: Sequence[Field]) -> None:
    """Raise a Refusal unless its settings fit each other and the campaign's other fields."""
    for other in others:
        if other.name_key == field.name_key:
            advice = " It was removed: restore it, or rename it." if other.is_removed else ""
            raise Invalid.field("name", f"There is already a field called {other}.{advice}")
    if not field.is_removed and sum(not each.is_removed for each in others) >= MOST_FIELDS:
        raise Conflict("too_many_fields", f"A campaign can use {MOST_FIELDS} fields. Remove one.")
    faults, is_staff_only = {}, field.seen_by == Field.SeenBy.STAFF
    if field.is_private and field.seen_by == Field.SeenBy.REFEREES:
        faults["seen_by"] = ["Referees cannot see a private field."]
    if is_staff_only and field.changed_by != Field.ChangedBy.STAFF:
        faults["changed_by"] = ["A player can change only a field that they see."]
    if field.on_card and field.is_private:
        faults["on_card"] = ["A private field is never printed."]
    elif field.on_card and is_staff_only:
        faults["on_card"] = ["The player holds the card, so it cannot show what only staff see."]
    if field.is_tick_box and field.kind != Field.Kind.YES_NO:
        faults["at_desk"] = ["Only a field of the kind “Yes or no” can be a tick-box."]
    elif field.is_tick_box and field.belongs_to == Field.BelongsTo.CHARACTER:
        faults["at_desk"] = [
            "A tick-box belongs to each player, if it lasts, or to each registration, "
            "if it is for one event."
        ]
    if field.is_of_registrations:
        if field.seen_by == Field.SeenBy.REFEREES:
            faults["seen_by"] = ["Referees do not see registrations."]
        if field.changed_by == Field.ChangedBy.APPROVAL:
            faults["changed_by"] = ["A registration's answers need no approval."]
        if field.on_card:
            faults["on_card"] = ["A card shows only the fields of its character and its player."]
    if faults:
        raise Invalid(faults)


def _add_choices(field: Field, names: Sequence[str]) -> None:
    if names and not field.has_choices:
        raise Invalid.field("new_choices", "Only “One choice” and “Several choices” have choices.")
    if len(field.options) + len(names) > MOST_CHOICES:
        raise Invalid.field("new_choices", f"A field can have {MOST_CHOICES} choices.")
    known = {choice.name_key: choice for choice in field.options}
    for name in names:
        check_line("new_choices", name, _LONGEST_NAME)
        key = name_key(name)
        if key in known:
            advice = " It was removed: restore it instead." if known[key].is_removed else ""
            raise Invalid.field("new_choices", f"{known[key]} is a choice already.{advice}")
        if key:
            known[key] = Choice(field=field, name=name, name_key=key, position=len(known))
    Choice.objects.bulk_create(choice for choice in known.values() if choice.pk is None)
    field.options = list(known.values())
    if field.has_choices and not field.options:
        raise Invalid.field("new_choices", "Give at least one choice.")


def _convert(before: Field, field: Field) -> None:
    values = Value.objects.filter(field=field)
    held = values.select_related("character", "player", "registration")
    holders = {each.holder for each in held}
    answers, rows = Answers([before], holders), []
    for holder in holders:
        value = _converted(before, field, holder, answers.value(before, holder))
        rows += rows_for(field, holder, value)
    values.delete()
    Value.objects.bulk_create(rows, 1000)
    waiting = Proposal.objects.filter(field=field, state=Proposal.State.WAITING)
    for proposal in waiting.select_related("character", "player"):
        proposal.value = _converted(before, field, proposal.holder, proposal.value)
        proposal.save(update_fields=["value"])
    # These only tell of a refusal, in words, and their values would not fit the new kind.
    Proposal.objects.filter(field=field, state=Proposal.State.REFUSED).update(value=[])


def _converted(before: Field, field: Field, holder: AnyHolder, value: list[str]) -> list[str]:
    text = kinds.in_words(before, value)
    try:
        if before.has_choices and field.has_choices:
            return kinds.clean(field, value)
        new = kinds.from_words(field, text)
        # As a number, a telephone's would lose its first nought.
        if field.kind != Field.Kind.NUMBER or new == ([text] if text else []):
            return new
        reason = "It would not be written the same."
    except ValidationError as error:
        reason = error.messages[0]
    raise Invalid.field(
        "kind",
        f"{holder} has, or asks for, {quoted(text[:_LONGEST_NAME])}, which does not fit "
        f"“{field.get_kind_display()}”. {reason} Change that first, or make a new field.",
    )


def _spelt_like(group: str, groups: Iterable[str]) -> str:
    return next((each for each in groups if name_key(each) == name_key(group)), group)


def _grouped(fields: Sequence[Field]) -> list[Field]:
    """The fields, with those of each group gathered behind its first."""
    groups: dict[str, list[Field]] = {}
    for field in fields:
        groups.setdefault(field.group, []).append(field)
    return [field for group in groups.values() for field in group]


def _number(rows: Sequence[Ordered]) -> None:
    moved = [row for position, row in enumerate(rows) if row.position != position]
    for position, row in enumerate(rows):
        row.position = position
    if moved:
        type(moved[0]).objects.bulk_update(moved, ["position"])
