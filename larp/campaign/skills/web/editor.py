"""The form that writes a skill. Its rows are plain fields, so it needs no script."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar

from django import forms

from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.learning.models import Ability
from larp.campaign.learning.web.forms import AbilityForm
from larp.campaign.skills import notation, shapes
from larp.campaign.skills.checks import raisable_pools
from larp.campaign.skills.models import Skill
from larp.campaign.skills.names import Names
from larp.campaign.skills.shapes import Row
from larp.campaign.web.forms import Values

# By list: the boxes of one row, the most rows, and how many empty rows the form has.
_LISTS = {
    "ranks": (("cost", "raises", "by", "uses"), shapes.MOST_RANKS, 10),
    "prerequisites": (("first", "second", "third"), shapes.MOST_PREREQUISITES, 5),
    "price_changes": (("choice", "by"), shapes.MOST_PRICE_CHANGES, 5),
}


class SkillForm(AbilityForm):
    model = Skill
    page_template = "skills/editor.html"
    secret_choices: ClassVar[dict[bool, str]] = {
        True: "Secret: on offer only to characters who are taught it",
        False: "Common: on offer to every character",
    }

    def __init__(self, viewer: Viewer, data: Any, ability: Ability | None = None) -> None:
        self.names = Names(viewer)
        super().__init__(viewer, data, ability)

    def own_fields(self) -> dict[str, forms.Field]:
        makers: dict[str, Callable[[int], list[forms.Field]]] = {
            "ranks": self._rank_fields,
            "prerequisites": self._prerequisite_fields,
            "price_changes": self._price_change_fields,
        }
        return {
            name: field
            for kind, make in makers.items()
            for number, names in enumerate(self._row_names(kind), 1)
            for name, field in zip(names, make(number), strict=True)
        }

    def initial_of(self, ability: Ability) -> Values:
        card = ability.card()
        rows = card | {"prerequisites": list(map(self._in_boxes, card["prerequisites"]))}
        return card | {
            f"{kind}-{number}-{box}": value
            for kind in _LISTS
            for number, row in enumerate(rows[kind], 1)
            for box, value in row.items()
        }

    def clean(self) -> None:
        ranks = self._typed("ranks")
        last = max(ranks, default=1)
        for number in range(1, last + 1):
            rank = ranks.get(number, {})
            self._require("ranks", number, "cost", "Give a cost, which may be 0.")
            if "raises" in rank or "by" in rank:
                self._require("ranks", number, "raises", "Choose the pool that it raises.")
                self._require("ranks", number, "by", "Say how much it adds to the pool.")
        for number in self._typed("price_changes"):
            self._require("price_changes", number, "choice", "Choose whose price changes.")
            self._require("price_changes", number, "by", "Say how much the price changes.")

    def values(self) -> Values:
        typed = {kind: list(self._typed(kind).values()) for kind in _LISTS}
        values = {name: self.cleaned_data[name] for name in Ability.CARD} | typed
        # Only what the form opened with can fail here, after a rename. It then counts as stale.
        with suppress(ValueError):
            values["prerequisites"] = [
                {"any_of": [need for text in row.values() for need in self._read_needs(text)]}
                for row in typed["prerequisites"]
            ]
        return values

    @classmethod
    def in_words(cls, viewer: Viewer, name: str, value: Any) -> str:
        return " ".join(value) if name in _LISTS else super().in_words(viewer, name, value)

    def rows(self) -> dict[str, dict[str, Any]]:
        """Each list's rows. Those `shown` end with an empty one, and the rest are `folded`."""
        rows = {}
        for kind in _LISTS:
            every = [[self[name] for name in names] for names in self._row_names(kind)]
            used = [
                number
                for number, row in enumerate(every, 1)
                if any(box.value() not in (None, "") or box.errors for box in row)
            ]
            shown = max(used, default=2 if kind == "ranks" else 0) + 1
            drawn = list(map(_as_drawn, every))
            has_more = len(every) < _LISTS[kind][1]
            rows[kind] = {"shown": drawn[:shown], "folded": drawn[shown:], "has_more": has_more}
        return rows

    def suggestions(self) -> Iterator[str]:
        """What the boxes of a prerequisite offer as it is typed."""
        yield notation.TEACHER
        for key in self.offered_choices:
            yield notation.write_need({"choice": key}, self.names)
        for key, skill in self.names.skills.items():
            for rank in range(1, len(skill.ranks) + 1) if skill != self.ability else ():
                yield notation.write_need({"skill": key, "rank": rank}, self.names)

    @cached_property
    def offered_choices(self) -> dict[str, str]:
        """Those that can be picked, and any that the skill's price has already."""
        offered = [key for key, each in self.names.counting_choices.items() if not each.is_removed]
        kept = [row["choice"] for row in self.initial.get("price_changes", ())]
        return {key: self.names.choice(key) for key in (*offered, *kept)}

    @cached_property
    def _pools(self) -> list[tuple[str, str]]:
        pools = raisable_pools(self.viewer.campaign)
        return [("", "No pool"), *((pool.key, str(pool)) for pool in pools)]

    def _row_names(self, kind: str) -> list[list[str]]:
        boxes, most, spare = _LISTS[kind]
        # It was opened with more rows if someone has removed some since.
        sent = [
            number for number in range(1, most + 1) if f"{kind}-{number}-{boxes[0]}" in self.data
        ]
        count = min(most, max([len(self.initial.get(kind, ())) + spare, *sent]))
        return [[f"{kind}-{number}-{box}" for box in boxes] for number in range(1, count + 1)]

    def _typed(self, kind: str) -> dict[int, Row]:
        """By number, the rows that have anything in them, without their empty boxes."""
        rows = {}
        for number, names in enumerate(self._row_names(kind), 1):
            boxes = zip(_LISTS[kind][0], map(self.cleaned_data.get, names), strict=True)
            row = {box: value for box, value in boxes if value or (box, value) == ("cost", 0)}
            if row:
                rows[number] = row
        return rows

    def _require(self, kind: str, number: int, box: str, message: str) -> None:
        name = f"{kind}-{number}-{box}"
        if name not in self.errors and self.cleaned_data[name] in (None, ""):
            self.add_error(name, message)

    def _rank_fields(self, number: int) -> list[forms.Field]:
        rank = f"Rank {number}"
        return [
            _number(f"{rank}: cost", 0, shapes.HIGHEST_COST),
            _select(f"{rank}: raises", self._pools),
            _number(f"{rank}: by", 1, shapes.HIGHEST_RISE),
            _number(f"{rank}: uses a day", 0, shapes.MOST_USES),
        ]

    def _prerequisite_fields(self, number: int) -> list[forms.Field]:
        attributes = {"list": "needs", "autocomplete": "off", "dir": "auto"}
        return [
            forms.CharField(
                label=f"Prerequisite {number}: {label}",
                required=False,
                validators=[self._validate_needs],
                widget=forms.TextInput(attributes),
            )
            for label in ("needs", "or", "or else")
        ]

    def _price_change_fields(self, number: int) -> list[forms.Field]:
        choices = [("", "Nobody"), *self.offered_choices.items()]
        return [
            _select(f"Price change {number}: for", choices),
            _number(f"Price change {number}: by", -shapes.HIGHEST_COST, shapes.HIGHEST_COST),
        ]

    def _read_needs(self, text: str) -> list[Row]:
        return notation.read_needs(text, self.names)

    def _validate_needs(self, text: str) -> None:
        try:
            self._read_needs(text)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def _in_boxes(self, prerequisite: Row) -> dict[str, str]:
        """The last box takes all the alternatives that are left."""
        needs = [notation.write_need(need, self.names) for need in prerequisite["any_of"]]
        texts = [*needs[:2], " or ".join(needs[2:])]
        return dict(zip(_LISTS["prerequisites"][0], texts, strict=False))


def _as_drawn(row: list[forms.BoundField]) -> dict[str, Any]:
    """A label such as “Rank 2: cost” gives the row its heading, and the box its own label."""
    labels = [str(box.label).split(": ") for box in row]
    boxes = [(label.capitalize(), box) for (_, label), box in zip(labels, row, strict=True)]
    return {"heading": labels[0][0], "boxes": boxes}


def _number(label: str, lowest: int, highest: int) -> forms.Field:
    return forms.IntegerField(label=label, min_value=lowest, max_value=highest, required=False)


def _select(label: str, choices: list[tuple[str, str]]) -> forms.Field:
    return forms.ChoiceField(label=label, choices=choices, required=False)
