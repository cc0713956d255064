"""Changing values, at once or subject to approval. The audit log and notices never quote one."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from larp.base.bulk import K, by_row, insert_all
from larp.base.edits import Edit, Stale, alike
from larp.base.refusals import Conflict, Forbidden, Invalid
from larp.base.transactions import writing
from larp.base.validation import check_line
from larp.base.words import listed
from larp.campaign.campaigns.feed import publish, publish_all
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.fields import kinds
from larp.campaign.fields.access import Change, Rights
from larp.campaign.fields.models import LONGEST_COMMENT, AnyHolder, Field, Proposal, Revision, Value
from larp.campaign.fields.queries import Answers, every_field, get_field, get_proposal
from larp.campaign.notices.services import notify_all
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.queries import visible_registrations


@dataclass(frozen=True)
class Cell:
    """One field of the player, the character or the registration that holds it."""

    field: Field
    holder: AnyHolder

    def __str__(self) -> str:
        # Part of an operation's fingerprint, so it must outlast a rename.
        return f"{self.field.uuid} of {self.holder.uuid}"


@writing()
def change_values(viewer: Viewer, cells: Mapping[str, Cell], changes: Edit) -> Member:
    """Save every change or none. Both mappings have the same keys, which a refusal names.

    What the viewer may only propose is left to await approval.
    """
    rights, read = Rights(viewer), _cell_reader(viewer, [cells[name] for name in changes])
    cells = {name: read(cells[name]) for name in changes}
    if not all(rights.changes(cell.field, cell.holder) for cell in cells.values()):
        raise Forbidden("Nothing was saved: one of those fields is not yours to change.")
    answers = _answers_for(cells.values())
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

    changed = {}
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
            changed[cell] = values[name]
    _store(changed, answers, viewer.member)
    _announce(viewer, "value.changed", "Changed", ((cell.holder, [cell.field]) for cell in changed))
    return viewer.member


@writing()
def fill_in(viewer: Viewer, rows: Mapping[K, tuple[Field, AnyHolder, object]]) -> set[K]:
    """Save values that staff have from a file, with one audit record for each holder.

    Those who may not read a private field can fill it where it is empty. Returns the keys of the
    rows that were left alone because it was not.
    """
    viewer.require(Role.STAFF)
    named = {key: Cell(field, holder) for key, (field, holder, _) in rows.items()}
    cells = by_row(named, _cell_reader(viewer, named.values()))
    rights, answers, changed = Rights(viewer), _answers_for(cells.values()), {}

    def fill(row: tuple[Cell, object]) -> bool:
        cell, given = row
        stored, is_read = answers.value(cell.field, cell.holder), rights.keeps(cell.field)
        try:
            value = _offered(cell.field, given, stored if is_read else [])
        except ValidationError as error:
            raise Invalid({"value": error.messages}) from error
        if stored and not is_read:
            return False
        if not alike(stored, value):
            changed[cell] = value
        return True

    is_saved = by_row({key: (cells[key], given) for key, (*_, given) in rows.items()}, fill)
    _store(changed, answers, viewer.member)
    by_holder = defaultdict(list)
    for cell in changed:
        by_holder[cell.holder].append(cell.field)
        if rights.is_own(cell.holder):
            _withdraw(cell)
    _announce(viewer, "value.changed", "Changed", by_holder.items())
    return {key for key in rows if not is_saved[key]}


@writing()
def approve(viewer: Viewer, proposal: Proposal) -> Proposal:
    proposal = _waiting(viewer, proposal)
    cell = Cell(get_field(viewer, proposal.field.uuid), proposal.holder)
    _store({cell: proposal.value}, _answers_for([cell]), proposal.author, viewer.member)
    proposal.state = Proposal.State.APPROVED
    proposal.save(update_fields=["state"])
    _announce(viewer, "value.approved", "Approved a change to", [(cell.holder, [cell.field])])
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
    _announce(viewer, "value.refused", "Refused a change to", [(cell.holder, [cell.field])])
    page = "Private details" if cell.field.is_private else "Edit details"
    news = f"{viewer.member} refused your change to {_called(cell.field)}."
    _tell(viewer, cell, f"{news} Open “{page}” to read why.")
    return proposal


def rows_for(field: Field, holder: AnyHolder, value: list[str]) -> list[Value]:
    """The unsaved rows that store a value."""
    key = _ids(field, holder)
    if field.has_choices:
        return [Value(**key, choice=choice) for choice in kinds.chosen(field, value)]
    return [Value(**key, text=text, sort_key=kinds.sort_key_of(field, text)) for text in value]


def _cell_reader(viewer: Viewer, cells: Collection[Cell]) -> Callable[[Cell], Cell]:
    """Gives any of the cells as it now stands, since a field's settings and a player can change."""
    campaign, named = viewer.campaign, {cell.holder for cell in cells}
    fields = {field.pk: field for field in every_field(campaign)}
    holders: dict[AnyHolder, AnyHolder] = {}
    for rows in (campaign.characters.all(), campaign.members.all(), visible_registrations(viewer)):
        pks = [holder.pk for holder in named if isinstance(holder, rows.model)]
        holders |= {row: row for row in rows.filter(pk__in=pks)}

    def read(cell: Cell) -> Cell:
        field, holder = fields.get(cell.field.pk), holders.get(cell.holder)
        if field is None or holder is None or not _has(holder, field):
            raise Conflict("no_such_field", f"{cell.holder} has no field called {cell.field} now.")
        return Cell(field, holder)

    return read


def _has(holder: AnyHolder, field: Field) -> bool:
    if isinstance(holder, Registration):
        return field.is_asked_at(holder.event)
    is_character = isinstance(holder, Character)
    return field.belongs_to == (
        Field.BelongsTo.CHARACTER if is_character else Field.BelongsTo.PLAYER
    )


def _answers_for(cells: Collection[Cell]) -> Answers:
    return Answers(list({cell.field for cell in cells}), {cell.holder for cell in cells})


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
    values: Mapping[Cell, list[str]], old: Answers, author: Member, approver: Member | None = None
) -> None:
    replaced, rows, revisions = defaultdict(list), [], []
    by = {"author_id": author.pk, "approver_id": approver and approver.pk}
    for cell, value in values.items():
        field, holder = cell.field, cell.holder
        if before := old.text(field, holder):
            replaced[field].append(holder.pk)
        rows += rows_for(field, holder, value)
        after = kinds.in_words(field, value)
        revisions.append(Revision(**_ids(field, holder), **by, old=before, new=after))
    for field, pks in replaced.items():
        Value.objects.filter(field=field, **{f"{field.belongs_to}__in": pks}).delete()
    insert_all(rows)
    insert_all(revisions)


def _ids(field: Field, holder: AnyHolder) -> dict[str, int]:
    """As `Held.key`. Thousands of rows are made much faster from pks."""
    return {"field_id": field.pk, f"{field.belongs_to}_id": holder.pk}


def _propose(viewer: Viewer, cell: Cell, value: list[str]) -> None:
    key, text = Proposal.key(cell.field, cell.holder), kinds.in_words(cell.field, value)
    Proposal.objects.create(**key, value=value, text=text, author=viewer.member)
    _announce(viewer, "value.proposed", "Asked to change", [(cell.holder, [cell.field])])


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


def _sheets_of(holder: AnyHolder) -> list[Character]:
    if isinstance(holder, Registration):
        return []
    return [holder] if isinstance(holder, Character) else list(holder.characters.all())


def _announce(
    viewer: Viewer, action: str, deed: str, changes: Iterable[tuple[AnyHolder, Sequence[Field]]]
) -> None:
    records = [
        (action, holder, f"{deed} {listed(dict.fromkeys(map(_called, fields)))} of {holder}")
        for holder, fields in changes
    ]
    viewer.audit_all(records)
    players = {holder.pk for _, holder, _ in records if isinstance(holder, Member)}
    sheets = Character.objects.filter(player__in=players).values_list("uuid", flat=True)
    publish_all(viewer.campaign.pk, sheets)


def _tell(viewer: Viewer, cell: Cell, news: str) -> None:
    if cell.field.seen_by != Field.SeenBy.STAFF:
        sheets = _sheets_of(cell.holder)
        playing = [each for each in sheets if each.is_active] or sheets
        notify_all(viewer, "value.decided", dict.fromkeys(playing, news))
