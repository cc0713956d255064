"""Searching, filtering and sorting a list of characters or players by their fields."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from larp.base.refusals import Invalid
from larp.base.search import Word, filter_by_search, holds, search_words
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.fields import kinds
from larp.campaign.fields.access import is_reader
from larp.campaign.fields.models import Field, Value
from larp.campaign.fields.queries import listed_fields

Row = TypeVar("Row", bound=Character | Member)

FILLED, EMPTY, RANGE = "*", "-", ".."
MOST_FILTERS = 10
MOST_WORDS = 8


class Listing(Generic[Row]):
    """A list that is narrowed step by step, by only those fields that the viewer may read in it.

    Any other field is refused just as one that does not exist.
    """

    def __init__(self, viewer: Viewer, rows: QuerySet[Row]) -> None:
        self.viewer = viewer
        self.rows: QuerySet[Row] = rows
        self.is_of_characters = rows.model is Character
        self.fields = {
            str(field.uuid): field
            for field in listed_fields(viewer)
            if self.is_of_characters or field.belongs_to == Field.BelongsTo.PLAYER
        }

    def search(self, typed: str) -> None:
        """Keep the rows that have each word in a name or in a value."""
        names = ["name", "player__name"] if self.is_of_characters else ["name"]
        if not self.is_of_characters and is_reader(self.viewer):
            names.append("email")
        # "No" is in many names, and would find every row that has answered anything so.
        fields = [each for each in self.fields.values() if each.kind != Field.Kind.YES_NO]
        for word in search_words(typed)[:MOST_WORDS]:
            places = [holds(self.rows.model, name, word) for name in names]
            if not self.is_of_characters:
                named = self.viewer.campaign.characters.filter(holds(Character, "name", word))
                places.append(Q(pk__in=named.values("player")))
            for owner in {each.belongs_to for each in fields}:
                places.append(self._having(owner, fields, word))
            self.rows = self.rows.filter(Q(*places, _connector=Q.OR))

    def filter(self, wanted: Mapping[str, str]) -> None:
        """Keep the rows that match each filter, which are given by their field's id.

        One is FILLED, EMPTY or a value. For text it is words, and for a number or a date it may
        be two ends with RANGE between them, of which one may be left out.
        """
        if len(wanted) > MOST_FILTERS:
            raise Invalid.field("filter", f"Filter by at most {MOST_FILTERS} fields at once.")
        for field_id, text in wanted.items():
            field = self._field("filter", field_id)
            try:
                matches = Exists(_matching(field, self._values(field), text))
            except ValidationError as error:
                raise Invalid.field("filter", f"{field}: {error.messages[0]}") from error
            self.rows = self.rows.filter(~matches if text == EMPTY else matches)

    def sort(self, order: str) -> None:
        """Sort by "name", "player" or a field's id, backwards after "-". Empty values go last."""
        name = order.removeprefix("-")
        if name == "name":
            key: Any = F("sort_key")
        elif name == "player" and self.is_of_characters:
            key = F("player__sort_key")
        else:
            field = self._field("sort", name)
            column = "choice__position" if field.has_choices else "sort_key"
            key = Subquery(self._values(field).order_by(column).values(column)[:1])
        direction = key.asc if name == order else key.desc
        self.rows = self.rows.order_by(direction(nulls_last=True), "sort_key", "id")

    def _having(self, owner: str, fields: Sequence[Field], word: Word) -> Q:
        """A filter that stops at a row's first match, so that a common word costs little."""
        owned = [each for each in fields if each.belongs_to == owner]
        is_in = re.compile(word.anywhere).search
        choices = [each.pk for field in owned for each in field.options if is_in(each.name)]
        wanted = [each.pk for each in owned if choices or not each.has_choices]
        values = Value.objects.filter(field__in=wanted, **{owner: OuterRef(self._column(owner))})
        return Q(Exists(values.filter(Q(choice__in=choices) | holds(Value, "text", word))))

    def _field(self, parameter: str, field_id: str) -> Field:
        if field_id not in self.fields:
            raise Invalid.field(parameter, "There is no such field, or it is not yours to see.")
        return self.fields[field_id]

    def _column(self, owner: str) -> str:
        return "player" if self.is_of_characters and owner == Field.BelongsTo.PLAYER else "pk"

    def _values(self, field: Field) -> QuerySet[Value]:
        owner = field.belongs_to
        return Value.objects.filter(field=field, **{owner: OuterRef(self._column(owner))})


def _matching(field: Field, values: QuerySet[Value], text: str) -> QuerySet[Value]:
    if text in (FILLED, EMPTY):
        return values
    if field.has_choices:
        return values.filter(choice__in=kinds.chosen(field, kinds.clean(field, text)))
    if field.kind in kinds.LONGEST:
        return filter_by_search(values, text, "text")
    least, is_range, most = text.partition(RANGE)
    for lookup, end in (("gte", least), ("lte", most if is_range else least)):
        for value in kinds.clean(field, end):
            values = values.filter(**{f"sort_key__{lookup}": kinds.sort_key_of(field, value)})
    return values
