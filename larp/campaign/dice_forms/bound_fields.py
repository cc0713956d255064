"""A field with its value, as a template needs it."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.text import capfirst

from larp.base.tabletop.display import Face
from larp.base.tabletop.fields import (
    Choice,
    Choices,
    Field,
    Flag,
    Number,
    Option,
    Rows,
    Spread,
    Values,
)
from larp.campaign.dice_forms.form_data import share_name

# Past these, a choice of one is a menu. A row has less room.
_MOST_CHIPS = 12
_MOST_CHIPS_IN_A_ROW = 3
_LONGEST_CHIP = 28


@dataclass(frozen=True)
class DrawnOption:
    option: Option
    # Made from its value, so that a live update never moves a tick to another option.
    id: str
    name: str
    is_chosen: bool
    count: object

    @property
    def die(self) -> Face | None:
        return Face(self.option.sides, self.option.face) if self.option.sides else None

    @property
    def is_bare_die(self) -> bool:
        """Whether its label says no more than the drawing does."""
        return self.option.label == f"d{self.option.sides}" and self.option.face is None


@dataclass(frozen=True)
class Drawn:
    field: Field
    prefix: str
    scope: str
    # This field's value is among them, beside those that `shown_if` may name.
    values: Values
    errors: Sequence[str] = ()
    is_in_row: bool = False

    @property
    def name(self) -> str:
        return self.prefix + self.field.name

    @property
    def id(self) -> str:
        return f"{self.scope}-{self.name}"

    @property
    def short_label(self) -> str:
        """What is left to say under its group's heading."""
        return capfirst(self.field.label.removeprefix(f"{self.field.group}: "))

    @property
    def value(self) -> Any:
        return self.values[self.field.name]

    @cached_property
    def kind(self) -> str:
        match self.field:
            case Number():
                return "number"
            case Flag():
                return "flag"
            case Choices():
                return "choices"
            case Choice(options=options):
                most = _MOST_CHIPS_IN_A_ROW if self.is_in_row else _MOST_CHIPS
                are_dice = all(each.sides or not each.value for each in options)
                return "choice" if are_dice or len(options) <= most else "menu"
            case Spread():
                return "spread"
            case Rows():
                return "rows"
            case _:
                return "text"

    @property
    def template(self) -> str:
        return f"dice_forms/fields/{'choice' if self.kind == 'choices' else self.kind}.html"

    @property
    def is_group(self) -> bool:
        return self.kind in ("choice", "choices", "spread", "rows")

    @property
    def described_by(self) -> str:
        parts = {"help": self.field.help, "errors": self.errors}
        return " ".join(f"{self.id}-{part}" for part, shown in parts.items() if shown)

    @property
    def condition(self) -> dict[str, object] | None:
        """For the script: the other field's input name, and its values as a form sends them."""
        if self.field.shown_if is None:
            return None
        other, wanted = self.field.shown_if
        sent = [
            {True: "on", False: ""}[each] if isinstance(each, bool) else each for each in wanted
        ]
        return {"name": self.prefix + other, "values": sent}

    @property
    def is_moot(self) -> bool:
        if self.field.shown_if is None or self.errors:
            return False
        other, wanted = self.field.shown_if
        value = self.values.get(other)
        return not any(each in wanted for each in (value if isinstance(value, list) else [value]))

    @cached_property
    def options(self) -> list[DrawnOption]:
        assert isinstance(self.field, Choice | Choices | Spread)
        chosen = [self.value] if isinstance(self.field, Choice) else self.value
        counts = chosen if isinstance(chosen, Mapping) else {}
        return [
            DrawnOption(
                option,
                f"{self.id}-{zlib.crc32(option.value.encode()):x}",
                share_name(self.name, option),
                option.value in chosen,
                counts.get(option.value, 0),
            )
            for option in self.field.options
        ]

    @property
    def is_wordy(self) -> bool:
        options = (each.option for each in self.options)
        return any(each.help or len(each.label) > _LONGEST_CHIP for each in options)

    @property
    def rows(self) -> list[dict[str, object]]:
        """The rows, and a spare, which a script copies or a person without scripts ticks."""
        assert isinstance(self.field, Rows)
        return [
            {
                "name": f"{self.name}:{key}",
                "is_spare": key == "new",
                "fields": draw(self.field.fields, f"{self.name}:{key}:", self.scope, row, None),
            }
            for key, row in (*enumerate(self.value), ("new", {}))
        ]


def draw(
    fields: Sequence[Field],
    prefix: str,
    scope: str,
    given: Values,
    errors: Mapping[str, Sequence[str]] | None,
) -> list[Drawn]:
    """Pair fields with their values. `errors` is None in a row, whose faults are told above."""
    values = {field.name: given.get(field.name, _default(field)) for field in fields}
    return [
        Drawn(field, prefix, scope, values, (errors or {}).get(field.name, ()), errors is None)
        for field in fields
    ]


def _default(field: Field) -> Any:
    default = getattr(field, "default", None)
    match field:
        case Choice(default=None, options=[first, *_]):
            return first.value
        case Choices() | Rows():
            return list(field.default)
        case Spread():
            return default or {}
        case _:
            return "" if default is None else default
