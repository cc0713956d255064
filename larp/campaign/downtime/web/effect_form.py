"""The form that adds an effect. One list names all that can be done, so no id is typed."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from html import escape
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.safestring import SafeString, mark_safe

from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime.effects.queries import item_names
from larp.campaign.downtime.effects.services import possible_fields, possible_pools
from larp.campaign.downtime.models import Bga, Effect
from larp.campaign.downtime.subjects import possible_subjects
from larp.campaign.fields import kinds
from larp.campaign.fields.models import Field
from larp.campaign.fields.queries import Answers
from larp.campaign.ledger.models import LARGEST_TOTAL
from larp.campaign.web.forms import Values, form_field


@dataclass(frozen=True)
class Option:
    group: str
    key: str
    label: str
    # The form's fields that it asks for.
    needs: tuple[str, ...]
    terms: Values = field(default_factory=dict)
    is_taking: bool = False
    # For a field: what it holds now, and what it may hold.
    current: str = ""
    choices: tuple[str, ...] = ()


class EffectForm(forms.Form):
    what = forms.ChoiceField(label="Effect", error_messages={"required": "Choose an effect."})
    item = form_field(
        Effect,
        "item",
        help_text="With no number below, it is one item that is not used up.",
        widget=forms.TextInput({"list": "item-names", "autocomplete": "off"}),
    )
    amount = forms.IntegerField(
        label="How many", min_value=1, max_value=LARGEST_TOTAL, required=False
    )
    description = form_field(Effect, "description")
    charges = form_field(Effect, "charges", min_value=1)
    rank = form_field(Effect, "rank", min_value=1, help_text="With none, they may only buy it.")
    value = forms.CharField(
        label="New value",
        required=False,
        widget=forms.TextInput({"list": "field-choices", "autocomplete": "off", "dir": "auto"}),
    )
    text = forms.CharField(
        label="New text", required=False, widget=forms.Textarea({"rows": 4, "dir": "auto"})
    )
    at_desk = forms.BooleanField(label="Wait for the next check-in", required=False)

    def __init__(self, viewer: Viewer, bga: Bga, data: Any = None) -> None:
        super().__init__(data, auto_id="effect_%s")
        self.viewer, self.bga = viewer, bga
        self.options = {each.key: each for each in _options(viewer, bga)}
        # Listed only when a choice is checked, since the page draws its own options.
        self.fields["what"].choices = lambda: [(key, key) for key in self.options]  # type: ignore[attr-defined]
        if bga.state == Bga.State.RELEASED:
            self.fields["at_desk"].initial = self.fields["at_desk"].disabled = True

    @property
    def details(self) -> list[forms.BoundField]:
        return [each for each in self if each.name not in ("what", "at_desk")]

    @property
    def item_names(self) -> list[str]:
        return item_names(self.viewer, self.bga.character)

    @property
    def drawn_options(self) -> dict[str, SafeString]:
        """By group. A campaign can have thousands, for which a template's loop is slow."""
        groups: dict[str, list[str]] = {}
        draw_asks, chosen = cache(_asks), self.data.get("what")
        for key, each in self.options.items():
            asks = draw_asks(each.needs, each.current, each.choices)
            selected = " selected" if key == chosen else ""
            groups.setdefault(each.group, []).append(
                f'<option value="{escape(key)}" data-asks="{asks}"{selected}>'
                f"{escape(each.label)}</option>"
            )
        return {name: mark_safe("".join(options)) for name, options in groups.items()}

    def clean(self) -> Values:
        values = self.cleaned_data
        if self.errors:
            return values
        option = self.options[values["what"]]
        terms = option.terms | {name: values[name] for name in option.needs}
        if "item" in terms and not terms["item"]:
            raise ValidationError({"item": "Name the item."})
        if option.is_taking:
            terms["amount"] = -(terms["amount"] or int("item" in terms))
        if (target := terms.get("field")) is not None:
            typed = terms.pop(name := option.needs[0])
            try:
                value = kinds.from_words(target, typed)
            except ValidationError as error:
                raise ValidationError({name: error.messages}) from error
            terms["value"] = value if target.has_choices else typed
        return values | {"terms": terms}


def _asks(needs: tuple[str, ...], current: str, choices: tuple[str, ...]) -> str:
    """Escaped, for an attribute."""
    return escape(json.dumps({"needs": needs, "current": current, "choices": choices}))


def _options(viewer: Viewer, bga: Bga) -> Iterator[Option]:
    character, amount = bga.character, ("amount",)
    pools = possible_pools(viewer.campaign, character)
    yield Option("Give", "give-item", "Give an item", ("item", "amount", "description", "charges"))
    for pool in pools:
        yield Option("Give", f"give:{pool.key}", f"Give {pool.name}", amount, {"pool": pool})
    yield Option("Take", "take-item", "Take an item", ("item", "amount"), is_taking=True)
    for pool in pools:
        yield Option("Take", f"take:{pool.key}", f"Take {pool.name}", amount, {"pool": pool}, True)
    for thing in possible_subjects(viewer):
        group, needs = f"Teach a {thing.kind}", ("rank",) if thing.IS_BOUGHT else ()
        key, label = f"teach:{thing.reference}", f"Teach {thing.name}"
        yield Option(group, key, label, needs, {"subject": thing})
    fields = possible_fields(viewer.campaign)
    held = Answers(fields, [character])
    for each in fields:
        offered = [choice.name for choice in each.options if not choice.is_removed]
        yield Option(
            "Change a field",
            f"change:{each.uuid}",
            f"Change {each.name}",
            ("text" if each.kind == Field.Kind.LONG_TEXT else "value",),
            {"field": each},
            current=held.text(each, character),
            choices=(kinds.YES, kinds.NO) if each.kind == Field.Kind.YES_NO else tuple(offered),
        )
