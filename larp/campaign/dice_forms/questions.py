"""A form made of a dice system's fields. In a template, `{{ questions }}` draws it."""

import re
from collections.abc import Sequence
from typing import Any

from django.http import QueryDict
from django.template.loader import render_to_string

from larp.base.refusals import Refusal
from larp.base.tabletop.fields import Field, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.campaign.dice_forms.bound_fields import draw
from larp.campaign.dice_forms.form_data import read

PREFIX = "v-"
_MOST_KEPT = 20


class Questions:
    """A form of fields. `prefix` begins each input's name, and `scope` each id."""

    def __init__(
        self,
        fields: Sequence[Field],
        data: QueryDict | None = None,
        initial: Values | None = None,
        *,
        prefix: str = PREFIX,
        scope: str = "ask",
    ) -> None:
        self.fields = fields
        self.prefix = prefix
        self.scope = scope
        self.is_bound = data is not None
        names = {field.name for field in fields}
        known = {name: value for name, value in (initial or {}).items() if name in names}
        # Unchecked: hand them to a service, which checks them.
        self.values: dict[str, Any] = known | ({} if data is None else read(fields, data, prefix))
        self.errors: dict[str, list[str]] = {}
        self.general_errors: list[str] = []

    def is_valid(self) -> bool:
        """Mark every faulty field at once, where a service would name only the first."""
        for field in self.fields if self.is_bound else ():
            try:
                field.clean(self.values.get(field.name))
            except Illegal as illegal:
                self.errors[field.name] = [illegal.message]
        return self.is_bound and not self.errors

    def refuse(self, refusal: Refusal) -> int:
        """Show its reasons, each beside its field. Returns the status for the page."""
        names = {field.name for field in self.fields}
        for name, reasons in (refusal.fields or {"": [refusal.message]}).items():
            if name in names:
                self.errors[name] = list(reasons)
            else:
                self.general_errors += reasons
        return refusal.status

    def __str__(self) -> str:
        drawn = draw(self.fields, self.prefix, self.scope, self.values, self.errors)
        advanced = [each for each in drawn if each.field.is_advanced]
        context = {
            "questions": self,
            "plain": [each for each in drawn if not each.field.is_advanced],
            "advanced": advanced,
            "is_unfolded": any(each.errors for each in advanced),
        }
        return render_to_string("dice_forms/questions.html", context)

    __html__ = __str__


def lapsed_questions(fields: Sequence[Field], data: QueryDict) -> Questions:
    """The form that came too late. What none of `fields` asks for any more is kept as text."""
    asked = {field.name for field in fields}
    sent = (re.fullmatch(rf"{PREFIX}(\w+)", name) for name in data if data[name])
    gone = [match[1] for match in sent if match and match[1] not in asked][:_MOST_KEPT]
    kept = [Text(name, name.replace("_", " ").capitalize()) for name in gone]
    return Questions([*fields, *kept], data)
