"""The form in which values are typed, for one holder or for a grid of them."""

from datetime import date
from decimal import Decimal
from typing import Any

from django import forms

from larp.base.edits import Edit
from larp.base.web.edits import changed_values
from larp.campaign.fields import kinds
from larp.campaign.fields.models import Field
from larp.campaign.fields.values import Cell
from larp.campaign.web.forms import DateInput

Kind = Field.Kind
_PREFIX = "v-"


def input_name(cell: Cell) -> str:
    return f"{_PREFIX}{cell.field.uuid.hex}-{cell.holder.uuid.hex}"


class ValuesForm(forms.Form):
    """Add its cells, and then call `track_changes`."""

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.cells: dict[str, Cell] = {}

    def add(
        self, cell: Cell, value: list[str], label: str, help_text: str = ""
    ) -> forms.BoundField:
        name = input_name(cell)
        self.cells[name] = cell
        self.fields[name] = _input(cell.field, value, label=label, help_text=help_text)
        self.initial[name] = _initial(cell.field, value)
        return self[name]

    def changes(self) -> Edit:
        return changed_values(self)

    def clean(self) -> dict[str, Any]:
        """Give back what was typed in a field that has since gone from the form."""
        for name in self.data:
            if name.startswith(_PREFIX) and name not in self.cells:
                typed = self.data[name]
                if typed.splitlines() != self.data.get(f"initial-{name}", "").splitlines():
                    self.add_error(
                        None,
                        f"Nothing was saved: the field where you put “{typed}” has been removed "
                        "or closed to you. Save again to keep the rest.",
                    )
        return self.cleaned_data


def _input(field: Field, held: list[str], **options: Any) -> forms.Field:
    options["required"] = False
    offered = [
        (str(choice.uuid), choice.name)
        for choice in field.options
        if not choice.is_removed or str(choice.uuid) in held
    ]
    match field.kind:
        case Kind.CHOICES:
            ticks = forms.CheckboxSelectMultiple({"class": "ticks"})
            return forms.MultipleChoiceField(choices=offered, widget=ticks, **options)
        case Kind.CHOICE | Kind.YES_NO:
            if field.kind == Kind.YES_NO:
                offered = [(kinds.YES, kinds.YES), (kinds.NO, kinds.NO)]
            return forms.ChoiceField(choices=[("", "—"), *offered], **options)
        case Kind.NUMBER:
            return forms.DecimalField(max_digits=30, **options)
        case Kind.DATE:
            return forms.DateField(widget=DateInput(), input_formats=["%Y-%m-%d"], **options)
        case Kind.LONG_TEXT:
            widget: forms.Widget = forms.Textarea({"rows": 4, "dir": "auto"})
        case _:
            widget = forms.TextInput({"dir": "auto"})
    # A browser counts a line break as one character, and sends two. The service checks the length.
    widget.attrs["maxlength"] = kinds.LONGEST[Kind(field.kind)]
    return forms.CharField(widget=widget, **options)


def _initial(field: Field, value: list[str]) -> object:
    if field.kind == Kind.CHOICES:
        return value
    if not value:
        return ""
    if field.kind == Kind.NUMBER:
        return Decimal(value[0])
    return date.fromisoformat(value[0]) if field.kind == Kind.DATE else value[0]
