"""Editing many values at once: a row for each character or player, and a column for each field."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from larp.base.web.edits import track_changes
from larp.base.web.paging import CappedPaginator
from larp.base.words import counted
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.labels import member_labels, picker_labels
from larp.campaign.characters.queries import visible_characters
from larp.campaign.fields import kinds
from larp.campaign.fields.models import Field, Holder
from larp.campaign.fields.queries import Answers, holder_in
from larp.campaign.fields.values import Cell, change_values
from larp.campaign.fields.web.forms import ValuesForm, input_name
from larp.campaign.fields.web.table import Table
from larp.campaign.people.members import players
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import FORM, campaign_page, write

MOST_ROWS = 40
MOST_COLUMNS = 9
# The CSRF token, the operation id, and some to spare.
_OTHER_INPUTS = 10
# Two copies of a long text are sent, and a request may hold only a megabyte.
_LONG_TEXT_WEIGHT = 40


@campaign_page(Role.STAFF, FORM)
def grid(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    is_of_players = request.GET.get("of") == "players"
    everyone: Any = players(viewer) if is_of_players else visible_characters(viewer)
    table = Table(request, viewer, everyone, MOST_COLUMNS)
    page = CappedPaginator(table.rows, _rows_that_fit(table.columns)).get_page(
        request.GET.get("page")
    )
    # What is sent belongs to the rows that were drawn, wherever those have moved to since.
    holders = _drawn_rows(request, everyone) if request.method == "POST" else list(page)
    labels: dict[Any, str] = member_labels(holders) if is_of_players else picker_labels(holders)
    form, answers = ValuesForm(posted(request)), Answers(table.columns, holders)
    rows = [
        (row, label, [_input(form, answers, field, row, label) for field in table.columns])
        for row, label in labels.items()
    ]
    track_changes(form)

    def save(_: Values) -> HttpResponse:
        changes = form.changes()
        write(request, change_values, viewer, {name: form.cells[name] for name in changes}, changes)
        messages.success(request, f"Saved {counted(len(changes), 'change')}.")
        if "onward" in request.POST and page.has_next():
            onward = table.query(page=str(page.next_page_number()))
            return HttpResponseRedirect(request.path + onward)
        return HttpResponseRedirect(request.get_full_path())

    return form_page(
        request,
        form,
        save,
        "fields/grid.html",
        table=table,
        page=page,
        rows=rows,
        is_of_players=is_of_players,
        is_private=any(field.is_private for field in table.columns),
    )


def _rows_that_fit(columns: Sequence[Field]) -> int:
    """How many rows can be sent within Django's limit on inputs, with every box ticked."""

    def inputs(field: Field) -> int:
        if field.kind == Field.Kind.CHOICES:
            return 2 * min(len(field.options), kinds.MOST_TICKS)
        return _LONG_TEXT_WEIGHT if field.kind == Field.Kind.LONG_TEXT else 2

    room = (settings.DATA_UPLOAD_MAX_NUMBER_FIELDS or 1000) - _OTHER_INPUTS
    return max(1, min(MOST_ROWS, room // (1 + sum(map(inputs, columns)))))


def _drawn_rows(request: HttpRequest, everyone: Any) -> list[Any]:
    ids = []
    for text in request.POST.getlist("row")[:MOST_ROWS]:
        with suppress(ValueError):
            ids.append(UUID(text))
    return sorted(everyone.filter(uuid__in=ids), key=lambda row: ids.index(row.uuid))


def _input(
    form: ValuesForm, answers: Answers, field: Field, row: Holder, label: str
) -> tuple[forms.BoundField | None, str]:
    """A cell's input, if it has one, and its text. A player's field has one in their first row."""
    holder = holder_in(field, row)
    if holder is None:
        return None, ""
    cell = Cell(field, holder)
    if input_name(cell) in form.cells:
        return None, "As above"
    bound = form.add(cell, answers.value(field, row), f"{field} of {label}")
    if field.kind != Field.Kind.CHOICES:
        bound.field.widget.attrs["aria-label"] = bound.label
    if field.kind == Field.Kind.LONG_TEXT:
        bound.field.widget.attrs["rows"] = 2
    return bound, answers.text(field, row)
