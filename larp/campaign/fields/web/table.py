"""A list of characters or players as its address asks: searched, filtered, sorted, in columns."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from typing import Generic
from urllib.parse import urlencode
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from larp.base.models import UUIDModel
from larp.base.refusals import Invalid
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields import kinds
from larp.campaign.fields.listing import EMPTY, FILLED, RANGE, Listing, Row
from larp.campaign.fields.models import Field
from larp.campaign.fields.queries import Answers
from larp.campaign.web.pages import page_url

USUAL_COLUMNS = 6
_FILTER = "where."
_SHOWN_LETTERS = 80


@dataclass(frozen=True)
class Heading:
    label: str
    # The address that sorts by it, or the other way round if it is sorted by already.
    query: str
    # As `aria-sort` says it.
    order: str


@dataclass(frozen=True)
class Filter:
    field: Field
    name: str
    # What its inputs hold. A number or a date has two.
    texts: list[str]
    query_without: str

    @property
    def is_range(self) -> bool:
        return self.field.kind in (Field.Kind.NUMBER, Field.Kind.DATE)

    @property
    def options(self) -> dict[str, str]:
        """Its menu, if it has one."""
        if self.field.kind == Field.Kind.YES_NO:
            offered = {kinds.YES: kinds.YES, kinds.NO: kinds.NO}
        elif self.field.has_choices:
            offered = {str(each.uuid): each.name for each in self.field.options}
        else:
            return {}
        return {"": "Anything", **offered, FILLED: "Filled in", EMPTY: "Empty"}

    @property
    def wanted(self) -> str:
        return RANGE.join(self.texts) if any(self.texts) else ""


class Table(Generic[Row]):
    """What fields/finder.html and fields/headings.html draw. `rows` is the list to page."""

    def __init__(
        self, request: HttpRequest, viewer: Viewer, rows: QuerySet[Row], most_columns: int = 60
    ) -> None:
        listing: Listing[Row] = Listing(viewer, rows)
        self.fields: dict[str, Field] = listing.fields
        self.faults: list[str] = []
        asked = request.GET
        self._asked = [
            (name, text)
            for name, texts in asked.lists()
            if name in ("q", "sort", "show", "of") or name.startswith(_FILTER)
            for text in texts
        ]
        self.search, self.sort = asked.get("q", "").strip(), asked.get("sort", "")
        self.filters = [
            Filter(
                field, name, [text.strip() for text in asked.getlist(name)[:2]], self.query(name)
            )
            for key, field in self.fields.items()
            if (name := _FILTER + key) in asked
        ]
        self.columns = self._columns(asked.getlist("show"))
        if len(self.columns) > most_columns:
            self.faults.append(f"Only the first {most_columns} of those columns fit.")
            del self.columns[most_columns:]
        listing.search(self.search)
        with self._noting_faults():
            listing.filter(
                {str(each.field.uuid): each.wanted for each in self.filters if each.wanted}
            )
        with self._noting_faults():
            if self.sort:
                listing.sort(self.sort)
        self.rows: QuerySet[Row] = listing.rows

    @property
    def is_narrowed(self) -> bool:
        return bool(self.search) or any(each.wanted for each in self.filters)

    def query(self, without: str = "", **more: str) -> str:
        """This list's query, for a link. It leads to the first page."""
        kept = [pair for pair in self._asked if pair[0] != without and pair[0] not in more]
        return "?" + urlencode([*kept, *more.items()])

    def heading(self, key: str, label: str) -> Heading:
        now = self.sort or "name"
        order = {key: "ascending", f"-{key}": "descending"}.get(now, "")
        return Heading(label, self.query(sort=f"-{key}" if now == key else key), order)

    def name_heading(self) -> Heading:
        return self.heading("name", "Name")

    def player_heading(self) -> Heading:
        return self.heading("player", "Player")

    def headings(self) -> list[Heading]:
        return [self.heading(str(field.uuid), field.name) for field in self.columns]

    # These three draw what a template's loop would take several times as long over.

    def column_ticks(self) -> SafeString:
        shown = {field.pk for field in self.columns}
        return format_html_join(
            "",
            '<label><input type="checkbox" name="show" value="{}"{}>{}</label>',
            ((key, " checked" * (f.pk in shown), f.name) for key, f in self.fields.items()),
        )

    def filter_links(self) -> SafeString:
        query, used = self.query(), {each.field.pk for each in self.filters}
        return format_html_join(
            "",
            '<a class="button" href="{}&amp;{}{}=">{}</a>',
            ((query, _FILTER, key, f.name) for key, f in self.fields.items() if f.pk not in used),
        )

    def cells(self, rows: Sequence[Row]) -> list[tuple[Row, SafeString]]:
        """Each row, with its cells for the columns."""
        text = Answers(self.columns, rows).text
        return [
            (row, mark_safe("".join([_cell(text(field, row)) for field in self.columns])))
            for row in rows
        ]

    def _columns(self, chosen: Sequence[str]) -> list[Field]:
        """Those that were ticked, or else the first few, and any that is filtered or sorted by."""
        usual = [
            key
            for key, field in self.fields.items()
            if not field.is_private and field.kind != Field.Kind.LONG_TEXT
        ]
        keys = {*(chosen or usual[:USUAL_COLUMNS]), self.sort.removeprefix("-")}
        keys |= {str(each.field.uuid) for each in self.filters}
        return [field for key, field in self.fields.items() if key in keys]

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        try:
            yield
        except Invalid as refusal:
            self.faults += [each for reasons in refusal.fields.values() for each in reasons]


def row_urls(viewer: Viewer, route: str) -> Callable[[UUIDModel], str]:
    """A function that gives a row's address, without reversing the route for each."""
    anyone = UUID(int=0)
    start, _, end = page_url(viewer, route, anyone).rpartition(str(anyone))
    return lambda row: f"{start}{row.uuid}{end}"


def _cell(text: str) -> str:
    if len(text) > _SHOWN_LETTERS:
        text = text[: _SHOWN_LETTERS - 1] + "…"
    return f"<td><bdi>{escape(text)}</bdi></td>" if text else "<td></td>"
