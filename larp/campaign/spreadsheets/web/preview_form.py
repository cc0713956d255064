"""The menus of a preview: the sheet, the header row, and a roster's columns and questions."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.text import Truncator, capfirst

from larp.base.tables import Grid
from larp.campaign.fields.models import Field
from larp.campaign.spreadsheets.files import Options
from larp.campaign.spreadsheets.roster.changes import RosterPlan
from larp.campaign.spreadsheets.roster.columns import MatchedColumn
from larp.campaign.spreadsheets.roster.questions import CREATE, Question
from larp.campaign.spreadsheets.roster.targets import NEW_FIELD, NEW_POOL, NOWHERE

# With four menus for each column, these are within the fields that one request may have.
_MOST_QUESTIONS = 300
_PRIVACY = {"not private": "All staff", "private": "Private"}


@dataclass(frozen=True)
class ColumnMenus:
    column: MatchedColumn
    target: forms.BoundField
    # Those of a new field.
    settings: list[forms.BoundField]


_OWNERS = {each.value: each.label for each in (Field.BelongsTo.CHARACTER, Field.BelongsTo.PLAYER)}


class PreviewForm(forms.Form):
    previewed = forms.CharField(label="Preview", max_length=64, required=False)
    allow_losses = forms.BooleanField(required=False)
    only_preview = forms.BooleanField(required=False)

    def __init__(self, data: Any, grid: Grid, plan: RosterPlan | None) -> None:
        super().__init__(data)
        rows = {
            str(number): Truncator(f"Row {number}: {', '.join(filter(None, cells))}").chars(60)
            for number, cells in grid.first_rows
        }
        self.layout = [self._menu("header_row", "Headings", rows, str(grid.header_row))]
        if len(grid.sheets) > 1:
            sheets = {name: name for name in grid.sheets}
            self.layout.insert(0, self._menu("sheet", "Sheet", sheets, grid.sheet))
        self.columns: list[ColumnMenus] = []
        # The questions to look at, and those whose answer is seldom wrong.
        self.asked: list[forms.BoundField] = []
        self.folded: list[forms.BoundField] = []
        self.unshown = 0
        self._questions: dict[str, Question] = {}
        if plan:
            self._add_columns(plan)
            self._add_questions(plan)

    def applied_to(self, options: Options) -> Options:
        """The options, with each menu that was changed. A new header starts its columns afresh."""
        if sheet := self._changed("sheet"):
            return replace(options, sheet=sheet, header_row=None, columns={})
        if row := self._changed("header_row"):
            return replace(options, header_row=int(row), columns={})
        columns = dict(options.columns)
        for menus in self.columns:
            if target := self._changed(menus.target.name):
                columns[menus.column.heading] = target
            elif any(self._changed(each.name) for each in menus.settings):
                words = (self._changed(each.name) or each.initial for each in menus.settings)
                columns[menus.column.heading] = f"{NEW_FIELD}: {', '.join(words)}"
        answers = {x.key: self._changed(name) for name, x in self._questions.items()}
        answers = {**options.answers, **{key: each for key, each in answers.items() if each}}
        return replace(options, columns=columns, answers=answers)

    def _changed(self, name: str) -> str:
        value = self.cleaned_data.get(name, "")
        return str(value) if value and value != self.fields[name].initial else ""

    def _menu(
        self, name: str, label: str, options: Mapping[Any, Any], now: str
    ) -> forms.BoundField:
        # Not a ChoiceField: a second tap sends the options that there were before the first.
        widget = forms.Select(choices=list(options.items()))
        self.fields[name] = forms.CharField(
            label=label, initial=now, required=False, strip=False, max_length=400, widget=widget
        )
        if name == "header_row":
            self.fields[name].validators.append(RegexValidator(r"\A[0-9]{1,7}\Z"))
        return self[name]

    def _add_columns(self, plan: RosterPlan) -> None:
        places = {NEW_FIELD: "A new field", NEW_POOL: "A new pool", NOWHERE: "Nowhere"}
        for target in plan.columns.targets.by_key.values():
            sort = "Field: " if target.field else "Pool: " if target.pool else ""
            places[target.spelling] = sort + target.label
        for column in plan.columns.all:
            at, settings = column.index, []
            if field := column.new_field:
                privacy = "private" if field.is_private else "not private"
                settings = [
                    self._menu(f"kind_{at}", "Kind", dict(Field.Kind.choices), field.kind),
                    self._menu(f"of_{at}", "Belongs to", _OWNERS, field.belongs_to),
                    self._menu(f"private_{at}", "Who reads it", _PRIVACY, privacy),
                ]
            target_menu = self._menu(f"column_{at}", column.heading, places, column.spelling)
            self.columns.append(ColumnMenus(column, target_menu, settings))

    def _add_questions(self, plan: RosterPlan) -> None:
        ordered = sorted(plan.questions, key=lambda x: (bool(x.answer), _is_routine(x)))
        self.unshown = max(0, len(ordered) - _MOST_QUESTIONS)
        for question in ordered[:_MOST_QUESTIONS]:
            name = f"answer_{hashlib.sha256(question.key.encode()).hexdigest()[:12]}"
            options = (
                question.options if question.answer else {"": "Choose one", **question.options}
            )
            label = f"{capfirst(question.topic)}: {question.text}"
            self._questions[name] = question
            menu = self._menu(name, label, options, question.answer)
            (self.folded if _is_routine(question) else self.asked).append(menu)


def _is_routine(question: Question) -> bool:
    is_as_suggested = question.answer == question.suggested
    return question.is_recalled or (
        is_as_suggested and (question.answer == CREATE or not question.is_needed)
    )
