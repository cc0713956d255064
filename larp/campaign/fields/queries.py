from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from larp.base.prepared import prepared
from larp.base.refusals import NotFound
from larp.campaign.campaigns.models import Campaign, Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import get_character
from larp.campaign.fields import kinds
from larp.campaign.fields.access import Rights, is_reader
from larp.campaign.fields.models import AnyHolder, Choice, Field, Holder, Proposal, Revision, Value
from larp.campaign.people.members import get_player
from larp.campaign.registrations.models import Registration

# With more holders than this, reading every value is quicker than listing them.
_MOST_LISTED = 500


def fields_of(
    campaign: Campaign, *, with_removed: bool = False, event: Event | None = None
) -> list[Field]:
    """The fields of players and characters, and those that a registration for `event` has."""
    return [
        each
        for each in every_field(campaign, with_removed=with_removed)
        if not each.is_of_registrations or (event and each.is_asked_at(event))
    ]


def registration_fields(campaign: Campaign, event: Event) -> list[Field]:
    return [each for each in every_field(campaign) if each.is_asked_at(event)]


def every_field(campaign: Campaign, *, with_removed: bool = False) -> list[Field]:
    """The campaign's fields in order, with their `options` and `only_at`. It checks no rights."""
    fields = [each for each in _fields(campaign.pk) if with_removed or not each.is_removed]
    options = defaultdict(list)
    for choice in _choices(campaign.pk) if fields else ():
        options[choice.field_id].append(choice)
    events = defaultdict(list)
    if any(field.is_of_registrations for field in fields):
        for link in _event_links(campaign.pk):
            events[link.field_id].append(link.event)
    for field in fields:
        field.options, field.only_at = options[field.pk], events[field.pk]
    return fields


def _event_links(campaign_id: int) -> QuerySet[Any]:
    links = Field.events.through.objects.filter(field__campaign=campaign_id)
    return links.select_related("event").order_by("event__starts_on", "event")


@prepared
def _fields(campaign_id: int) -> QuerySet[Field]:
    return Field.objects.filter(campaign=campaign_id)


@prepared
def _choices(campaign_id: int) -> QuerySet[Choice]:
    return Choice.objects.filter(field__campaign=campaign_id)


def visible_fields(viewer: Viewer) -> list[Field]:
    """The definitions that the viewer may read: all for staff, even those that were removed."""
    fields = every_field(viewer.campaign, with_removed=viewer.is_staff)
    return [each for each in fields if viewer.is_staff or each.seen_by != Field.SeenBy.STAFF]


def get_field(viewer: Viewer, field_id: UUID) -> Field:
    for field in visible_fields(viewer):
        if field.uuid == field_id:
            return field
    raise NotFound("field")


def get_choice(viewer: Viewer, choice_id: UUID) -> Choice:
    viewer.require(Role.STAFF)
    choices = Choice.objects.filter(field__campaign=viewer.campaign).select_related("field")
    choice = choices.filter(uuid=choice_id).first()
    if choice is None:
        raise NotFound("choice")
    return choice


def listed_fields(viewer: Viewer) -> list[Field]:
    """The fields that the viewer may read in every row of their lists.

    Only these are searched, filtered or sorted by, so that no count or order tells of another.
    """
    fields = fields_of(viewer.campaign)
    if viewer.is_staff:
        return list(filter(Rights(viewer).keeps, fields))
    if viewer.is_referee:
        return [each for each in fields if each.seen_by == Field.SeenBy.REFEREES]
    return [each for each in fields if each.seen_by != Field.SeenBy.STAFF and not each.is_private]


def get_holder(
    viewer: Viewer, character_id: UUID | None = None, member_id: UUID | None = None
) -> Holder:
    if character_id:
        return get_character(viewer, character_id)
    assert member_id is not None
    return get_player(viewer, member_id)


def fields_for(viewer: Viewer, holder: AnyHolder) -> list[Field]:
    """The holder's fields that the viewer knows of. A character's include its player's."""
    if isinstance(holder, Registration):
        fields = registration_fields(viewer.campaign, holder.event)
    else:
        fields = [each for each in fields_of(viewer.campaign) if holder_pk(each, holder)]
    rights = Rights(viewer)
    return [field for field in fields if rights.knows(field, holder)]


def holder_in(field: Field, row: Holder) -> Holder | None:
    """Who holds the field in this row of a list: for a player's field, the character's player."""
    if field.belongs_to == Field.BelongsTo.PLAYER:
        return row.player if isinstance(row, Character) else row
    return row if isinstance(row, Character) else None


def holder_pk(field: Field, row: AnyHolder) -> int | None:
    """As `holder_in`, with no query. A registration also stands for its player and character."""
    if isinstance(row, Registration):
        return row.pk if field.is_of_registrations else getattr(row, f"{field.belongs_to}_id")
    if field.is_of_registrations:
        return None
    if field.belongs_to == Field.BelongsTo.PLAYER:
        return row.player_id if isinstance(row, Character) else row.pk
    return row.pk if isinstance(row, Character) else None


def held_by(row: AnyHolder) -> Q:
    """A filter for what a player or a registration holds, or a character and its player."""
    if isinstance(row, Registration):
        return Q(registration=row.pk)
    if isinstance(row, Character):
        return Q(character=row.pk) | Q(player=row.player_id or 0)
    return Q(player=row.pk)


class Answers:
    """The values of some fields for some holders. It checks no rights."""

    def __init__(self, fields: Sequence[Field], rows: Iterable[AnyHolder]) -> None:
        self._fields, rows = fields, list(rows)
        self._choices = {choice.pk: choice for field in fields for choice in field.options}
        # By the pks of a field and a holder: its text, or the choices that are held.
        self._texts: dict[tuple[int, int | None], str] = {}
        self._held: dict[tuple[int, int | None], list[Choice]] = {}
        for owner in Field.BelongsTo.values:
            if owned := [field for field in fields if field.belongs_to == owner]:
                self._read(owner, owned, {holder_pk(owned[0], row) or 0 for row in rows})
        for key, held in self._held.items():
            held.sort(key=lambda choice: (choice.position, choice.pk))
            self._texts[key] = ", ".join([choice.name for choice in held])

    def text(self, field: Field, row: AnyHolder) -> str:
        return self._texts.get((field.pk, holder_pk(field, row)), "")

    def value(self, field: Field, row: AnyHolder) -> list[str]:
        if field.has_choices:
            held = self._held.get((field.pk, holder_pk(field, row)), [])
            return [str(choice.uuid) for choice in held]
        text = self.text(field, row)
        return [text] if text else []

    def to_json(self, row: AnyHolder) -> dict[str, object]:
        """The row's filled fields, by id."""
        values = ((field, self.value(field, row)) for field in self._fields)
        return {str(field.uuid): kinds.to_json(field, value) for field, value in values if value}

    def _read(self, owner: str, fields: Sequence[Field], holder_pks: set[int]) -> None:
        values = Value.objects.filter(field__in=[field.pk for field in fields])
        if len(holder_pks) <= _MOST_LISTED:
            values = values.filter(**{f"{owner}__in": holder_pks})
        for field, holder, text, choice in values.values_list("field", owner, "text", "choice"):
            if choice is None:
                self._texts[field, holder] = text
            # One that was added since the fields were read is not known yet.
            elif choice in self._choices:
                self._held.setdefault((field, holder), []).append(self._choices[choice])


def history_of(viewer: Viewer, holder: AnyHolder) -> QuerySet[Revision]:
    """The changes to the fields of this holder that the viewer may read, newest first."""
    rights = Rights(viewer)
    fields = [field for field in fields_for(viewer, holder) if rights.reads(field, holder)]
    revisions = Revision.objects.filter(held_by(holder), field__in=fields)
    return revisions.select_related("field", "author", "approver")


def open_proposals(viewer: Viewer, holder: Holder) -> dict[int, Proposal]:
    """By field's pk, the holder's changes that wait or were refused, for their player and staff."""
    rights = Rights(viewer)
    proposals = Proposal.objects.filter(held_by(holder), state__in=Proposal.OPEN)
    return {
        each.field_id: each
        for each in proposals.select_related("field", "character", "player", "author")
        if not each.field.is_removed and rights.reads(each.field, holder)
        if viewer.is_staff or rights.is_own(holder)
    }


def waiting_proposals(viewer: Viewer) -> QuerySet[Proposal]:
    """The changes that the viewer may approve or refuse, oldest first."""
    return _proposals(viewer).filter(state=Proposal.State.WAITING)


def get_proposal(viewer: Viewer, proposal_id: UUID) -> Proposal:
    proposal = _proposals(viewer).filter(uuid=proposal_id).first()
    if proposal is None:
        raise NotFound("change")
    return proposal


def _proposals(viewer: Viewer) -> QuerySet[Proposal]:
    viewer.require(Role.STAFF)
    proposals = Proposal.objects.filter(field__campaign=viewer.campaign, field__is_removed=False)
    if not is_reader(viewer):
        proposals = proposals.filter(field__is_private=False)
    return proposals.select_related("field", "character", "player", "author")


def choices_held_by(character: Character) -> set[UUID]:
    """The ids of the choices that the character or its player holds. It checks no rights."""
    return set(_choices_held(character.pk, character.player_id or 0))


@prepared
def _choices_held(character_id: int, player_id: int) -> QuerySet[Value, UUID]:
    values = Value.objects.filter(Q(character=character_id) | Q(player=player_id))
    held = values.filter(choice__isnull=False, field__is_removed=False)
    return held.values_list("choice__uuid", flat=True)


def choices_for_prerequisites(campaign: Campaign) -> list[Choice]:
    """The choices that a player may be told of, in order, each with its field."""
    choices = Choice.objects.filter(
        field__campaign=campaign,
        field__kind__in=[Field.Kind.CHOICE, Field.Kind.CHOICES],
        field__is_private=False,
        field__is_removed=False,
        is_removed=False,
    ).exclude(
        Q(field__seen_by=Field.SeenBy.STAFF) | Q(field__belongs_to=Field.BelongsTo.REGISTRATION)
    )
    return list(choices.select_related("field").order_by("field__position", "field", "position"))
