"""What the rules ask a person for. One description drives the form, the API and the check."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from larp.base.bidi import UNPAIRED, has_unpaired_control
from larp.base.tabletop.illegal import Illegal

# Checked JSON values, by field name.
Values = Mapping[str, Any]


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    _: KW_ONLY
    help: str = ""
    # A heading that it is listed under.
    group: str = ""
    # To draw it as a die, and as one that has been rolled.
    sides: int | None = None
    face: int | None = None
    # To draw it with a symbol of the arena's art.
    picture: str = ""
    # In a `Spread`: the most that it takes, and the points that each one costs.
    most: int = 99
    cost: int = 1


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    _: KW_ONLY
    help: str = ""
    # A heading that it is listed under. Its label is then "Heading: the rest".
    group: str = ""
    # Folded away under "More options".
    is_advanced: bool = False
    # Shown only while that other field has one of these values. It is still checked.
    shown_if: tuple[str, tuple[str | bool, ...]] | None = None
    # In a move on a sheet: only a referee is asked it, and anyone else must leave its default.
    needs_referee: bool = False

    def clean(self, value: object) -> Any:
        """The checked value. None stands for a field that was left out."""
        raise NotImplementedError

    def refuse(self, problem: str) -> Illegal:
        return Illegal.value(self.name, f"{self.label}: {problem}.")


@dataclass(frozen=True)
class Number(Field):
    least: int = 0
    most: int = 99
    default: int | None = None
    step: int = 1

    def clean(self, value: object) -> int:
        value = self.default if value is None else value
        if type(value) is not int or not self.least <= value <= self.most:
            raise self.refuse(f"give a whole number from {self.least} to {self.most}")
        if value % self.step:
            raise self.refuse(f"give a multiple of {self.step}")
        return value


@dataclass(frozen=True)
class Text(Field):
    default: str = ""
    is_required: bool = False
    longest: int = 200

    def clean(self, value: object) -> str:
        value = self.default if value is None else value
        if not isinstance(value, str):
            raise self.refuse("give text")
        if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in value):
            raise self.refuse("keep this to one line, with no control characters")
        if len(value) > self.longest:
            raise self.refuse(f"keep this to {self.longest} characters, not {len(value)}")
        if has_unpaired_control(value):
            raise self.refuse(f"this {UNPAIRED}")
        if self.is_required and not value.strip():
            raise self.refuse("this field is required")
        return value.strip()


@dataclass(frozen=True)
class Flag(Field):
    default: bool = False

    def clean(self, value: object) -> bool:
        value = self.default if value is None else value
        if not isinstance(value, bool):
            raise self.refuse("give true or false")
        return value


@dataclass(frozen=True)
class _Listed(Field):
    options: Sequence[Option] = ()

    def option(self, value: object) -> Option:
        for each in self.options:
            if each.value == value:
                return each
        known = ", ".join(each.value or "nothing" for each in self.options[:20])
        raise self.refuse(f"choose from {known}" if known else "there is nothing to choose")


@dataclass(frozen=True)
class Choice(_Listed):
    """One option, by default the first. For "none", list an option whose value is empty."""

    default: str | None = None

    def clean(self, value: object) -> str:
        if value is None:
            first = self.options[0].value if self.options else None
            value = first if self.default is None else self.default
        return self.option(value).value


@dataclass(frozen=True)
class Choices(_Listed):
    least: int = 0
    most: int = 99
    default: Sequence[str] = ()

    def clean(self, value: object) -> list[str]:
        value = list(self.default) if value is None else value
        if not isinstance(value, list):
            raise self.refuse("give a list")
        if len(value) < self.least:
            raise self.refuse(f"choose at least {self.least}")
        if len(value) > self.most:
            raise self.refuse(f"choose at most {self.most}")
        chosen = [self.option(each).value for each in value]
        if len(set(chosen)) < len(chosen):
            raise self.refuse("choose each only once")
        return chosen


@dataclass(frozen=True)
class Spread(_Listed):
    """Points shared out among options. Its value counts each option that got any."""

    points: int = 0
    must_use_all: bool = True
    default: Mapping[str, int] | None = None

    def clean(self, value: object) -> dict[str, int]:
        value = dict(self.default or {}) if value is None else value
        if not isinstance(value, dict):
            raise self.refuse("give a count for each")
        used = 0
        for name, count in value.items():
            option = self.option(name)
            if type(count) is not int or not 0 <= count <= option.most:
                raise self.refuse(f"{option.label} takes 0 to {option.most}")
            used += count * option.cost
        if used > self.points or (self.must_use_all and used < self.points):
            raise self.refuse(f"that uses {used}, and there are {self.points} to use")
        return {each.value: value[each.value] for each in self.options if value.get(each.value)}


@dataclass(frozen=True)
class Rows(Field):
    """A list of like things, such as skills. Rows do not nest."""

    fields: Sequence[Field] = ()
    # What one of them is called, as in "Add a skill".
    noun: str = "row"
    most: int = 20
    default: Sequence[Values] = ()

    def clean(self, value: object) -> list[dict[str, Any]]:
        value = list(self.default) if value is None else value
        if not isinstance(value, list) or len(value) > self.most:
            raise self.refuse(f"give a list of at most {self.most}")
        rows = []
        for number, row in enumerate(value, 1):
            try:
                rows.append(clean(self.fields, row))
            except Illegal as illegal:
                message = f"{self.label}, row {number}. {illegal.message}"
                raise Illegal.value(self.name, message) from illegal
        return rows


def clean(fields: Sequence[Field], given: object) -> dict[str, Any]:
    """Every field's value, with defaults for those left out. Raises Illegal."""
    if not isinstance(given, Mapping):
        raise Illegal("invalid", "Give the values by name.")
    names = [field.name for field in fields]
    for name in given:
        if name not in names:
            asked = f"These are: {', '.join(names)}." if names else "Nothing is."
            raise Illegal("invalid", f"{str(name)[:60]!a} is not asked for here. {asked}")
    return {field.name: field.clean(given.get(field.name)) for field in fields}


def defaults(fields: Sequence[Field]) -> dict[str, Any]:
    """What each field opens with, if it names that itself."""
    named = {field.name: getattr(field, "default", None) for field in fields}
    return {name: default for name, default in named.items() if default is not None}
