"""Changing values, at once or subject to approval. The audit log and notices never quote one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from larp.base.bulk import K, by_row
from larp.base.edits import Edit, Stale, alike
from larp.base.refusals import Conflict, Forbidden, Invalid
from larp.base.transactions import writing
from larp.base.validation import check_line
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.fields import kinds
from larp.campaign.fields.access import Change, Rights
from larp.campaign.fields.models import LONGEST_COMMENT, Field, Holder, Proposal, Revision, Value
from larp.campaign.fields.queries import Answers, fields_of, get_field, get_proposal
from larp.campaign.notices.services import notify_all


@dataclass(frozen=True)
class Cell:
    """One field of the player or the character who holds it."""

    field: Field
    holder: Holder

    def __str__(self) -> str:
        # Part of an operation's fingerprint, so it must outlast a rename.
        return f"{self.field.uuid} of {self.holder.uuid}"


@writing()
def change_values(viewer: Viewer, cells: Mapping[str, Cell], changes: Edit) -> Member:
    """Save every change or none. Both mappings have the same keys, which a refusal names.

    What the viewer may only propose is left to await approval.
    """
    rights, cells = Rights(viewer), _read_again(viewer, {name: cells[name] for name in changes})
    if not all(rights.changes(cell.field, cell.holder) for cell in cells.values()):
        raise Forbidden("Nothing was saved: one of those fields is not yours to change.")
    fields = list({cell.field for cell in cells.values()})
    answers = Answers(fields, (cell.holder for cell in cells.values()))
    values, faults, clashes = {}, {}, []
    for name, cell in cells.items():
        stored = answers.value(cell.field, cell.holder)
        # Whoever may not read a value must not learn it from what is refused.
        known = stored if rights.reads(cell.field, cell.holder) else None
        try:
            values[name] = _offered(cell.field, changes[name], known or [])
        except ValidationError as error:
            faults[name] = error.messages
            continue
        overwrites = rights.changes(cell.field, cell.holder) is Change.AT_ONCE
        is_guarded = overwrites and name in changes.seen and known is not None
        if is_guarded and not _is_either(cell, stored, changes[name], changes.seen[name]):
            clashes.append(name)
    if faults:
        raise Invalid(faults)
    if clashes:
        raise Stale(clashes)

    for name, cell in cells.items():
        is_same = alike(answers.value(cell.field, cell.holder), values[name])
        is_needless = is_same and rights.reads(cell.field, cell.holder)
        if rights.is_own(cell.holder):
            _withdraw(cell)
        if is_needless:
            continue
        if rights.changes(cell.field, cell.holder) is Change.IF_APPROVED:
            _propose(viewer, cell, values[name])
        else:
            _store(cell, answers.text(cell.field, cell.holder), values[name], viewer.member)
            _announce(viewer, "value.changed", cell, "Changed")
    return viewer.member


@writing()
def approve(viewer: Viewer, proposal: Proposal) -> Proposal:
    proposal = _waiting(viewer, proposal)
    cell = Cell(get_field(viewer, proposal.field.uuid), proposal.holder)
    old = Answers([cell.field], [cell.holder]).text(cell.field, cell.holder)
    _store(cell, old, proposal.value, proposal.author, viewer.member)
    proposal.state = Proposal.State.APPROVED
    proposal.save(update_fields=["state"])
    _announce(viewer, "value.approved", cell, "Approved a change to")
    _tell(viewer, cell, f"{viewer.member} approved your change to {_called(cell.field)}.")
    return proposal


@writing()
def refuse(viewer: Viewer, proposal: Proposal, comment: str) -> Proposal:
    """Refuse a change. Its player reads the comment beside the field."""
    proposal = _waiting(viewer, proposal)
    if not comment.strip():
        raise Invalid.field("comment", "Tell the player why it is refused.")
    check_line("comment", comment, LONGEST_COMMENT)
    proposal.state, proposal.comment = Proposal.State.REFUSED, comment
    proposal.save(update_fields=["state", "comment"])
    cell = Cell(proposal.field, proposal.holder)
    _announce(viewer, "value.refused", cell, "Refused a change to")
    page = "Private details" if cell.field.is_private else "Edit details"
    news = f"{viewer.member} refused your change to {_called(cell.field)}."
    _tell(viewer, cell, f"{news} Open “{page}” to read why.")
    return proposal


def rows_for(field: Field, holder: Holder, value: list[str]) -> list[Value]:
    """The unsaved rows that store a value."""
    key = Value.key(field, holder)
    if field.has_choices:
        return [Value(**key, choice=choice) for choice in kinds.chosen(field, value)]
    return [Value(**key, text=text, sort_key=kinds.sort_key_of(field, text)) for text in value]


def _read_again(viewer: Viewer, cells: Mapping[str, Cell]) -> dict[str, Cell]:
    """The cells as they now stand, since a field's settings and a character's player can change."""
    campaign = viewer.campaign
    fields = {field.pk: field for field in fields_of(campaign)}
    holders: dict[Holder, Holder] = {}
    for rows in (campaign.characters.all(), campaign.members.all()):
        pks = [cell.holder.pk for cell in cells.values() if isinstance(cell.holder, rows.model)]
        holders |= {row: row for row in rows.filter(pk__in=pks)}
    for cell in cells.values():
        is_for_characters = cell.field.belongs_to == Field.BelongsTo.CHARACTER
        fits = isinstance(cell.holder, Character) == is_for_characters and cell.holder in holders
        if cell.field.pk not in fields or not fits:
            raise Conflict("no_such_field", f"{cell.holder} has no field called {cell.field} now.")
    return {name: Cell(fields[cell.field.pk], holders[cell.holder]) for name, cell in cells.items()}


def _offered(field: Field, given: object, stored: Sequence[str]) -> list[str]:
    """As `kinds.clean`, but a removed choice can only be kept."""
    value = kinds.clean(field, given)
    for choice in kinds.chosen(field, value) if field.has_choices else ():
        if choice.is_removed and str(choice.uuid) not in stored:
            raise ValidationError(f"{choice} is no longer offered.")
    return value


def _is_either(cell: Cell, stored: list[str], wanted: object, seen: object) -> bool:
    try:
        return any(alike(stored, kinds.clean(cell.field, each)) for each in (wanted, seen))
    except ValidationError:
        return False


def _store(
    cell: Cell, old: str, value: list[str], author: Member, approver: Member | None = None
) -> None:
    key = Value.key(cell.field, cell.holder)
    Value.objects.filter(**key).delete()
    Value.objects.bulk_create(rows_for(cell.field, cell.holder, value))
    new = kinds.in_words(cell.field, value)
    Revision.objects.create(**key, old=old, new=new, author=author, approver=approver)


def _propose(viewer: Viewer, cell: Cell, value: list[str]) -> None:
    key, text = Proposal.key(cell.field, cell.holder), kinds.in_words(cell.field, value)
    Proposal.objects.create(**key, value=value, text=text, author=viewer.member)
    _announce(viewer, "value.proposed", cell, "Asked to change")


def _withdraw(cell: Cell) -> None:
    proposals = Proposal.objects.filter(**Proposal.key(cell.field, cell.holder))
    if proposals.filter(state__in=Proposal.OPEN).update(state=Proposal.State.REPLACED):
        publish(cell.field.campaign_id, *(each.uuid for each in _sheets_of(cell.holder)))


def _waiting(viewer: Viewer, proposal: Proposal) -> Proposal:
    proposal = get_proposal(viewer, proposal.uuid)
    if proposal.state == Proposal.State.REPLACED:
        raise Conflict("replaced", "Nothing was changed: the player has changed their mind since.")
    if proposal.state != Proposal.State.WAITING:
        raise Conflict("decided", f"Nothing was changed: that was {proposal.state} already.")
    return proposal


def _called(field: Field) -> str:
    # That someone has filled in "Epilepsy" would say enough.
    return "a private field" if field.is_private else str(field)


def _sheets_of(holder: Holder) -> list[Character]:
    return [holder] if isinstance(holder, Character) else list(holder.characters.all())


def _announce(viewer: Viewer, action: str, cell: Cell, deed: str) -> None:
    viewer.audit(action, cell.holder, f"{deed} {_called(cell.field)} of {cell.holder}")
    if isinstance(cell.holder, Member):
        publish(viewer.campaign.pk, *(each.uuid for each in _sheets_of(cell.holder)))


def _tell(viewer: Viewer, cell: Cell, news: str) -> None:
    if cell.field.seen_by != Field.SeenBy.STAFF:
        sheets = _sheets_of(cell.holder)
        playing = [each for each in sheets if each.is_active] or sheets
        notify_all(viewer, "value.decided", dict.fromkeys(playing, news))


@writing()
def fill_in(viewer: Viewer, rows: Mapping[K, tuple[Field, Holder, object]]) -> set[K]:
    viewer.require(Role.STAFF)
    rights = Rights(viewer)

    def fill(row: tuple[Field, Holder, object]) -> bool:
        field, holder, given = row
        if rights.keeps(field):
            change_values(viewer, {"value": Cell(field, holder)}, Edit({"value": given}))
            return True
        try:
            value = _offered(field, given, [])
        except ValidationError as error:
            raise Invalid({"value": error.messages}) from error
        if Answers([field], [holder]).value(field, holder):
            return False
        if value:
            _store(Cell(field, holder), "", value, viewer.member)
        return True

    return {key for key, is_written in by_row(rows, fill).items() if not is_written}
