from typing import Any

from django import forms
from django.utils.html import format_html

from dueling.rules import Movement, MovementError
from larp.base.web.edits import changed_values, track_changes
from larp.campaign.formulas import checks
from larp.campaign.formulas.icons import FORMULA_ICONS, PLAIN_ICON
from larp.campaign.formulas.models import Formula
from larp.campaign.learning.catalogue import LONGEST_NOTE
from larp.campaign.learning.web.forms import erratum_of, withdraw_field
from larp.campaign.web.forms import Values
from larp.campaign.web.tags import icon
from larp.campaign.workshop.web.presets import PRESETS

DESIGN_FIELDS = ("name", "movement", "type", "icon", "flavour")
_VERBATIM = {"autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}


def _watched(name: str, **attributes: object) -> dict[str, object]:
    """The designer's script finds its fields by this, whatever the form's prefix."""
    return {"data-design": name, **attributes}


def _icon_choices() -> list[tuple[str, str]]:
    return [
        (name, format_html("{}<span>{}</span>", icon(name), label))
        for name, label in FORMULA_ICONS.items()
    ]


def movement_fault(error: MovementError) -> str:
    return f"At position {error.position}, {error.cause}."


def validate_movement(text: str) -> None:
    try:
        Movement.parse(text)
    except MovementError as error:
        raise forms.ValidationError(movement_fault(error)) from None


class DesignFields(forms.Form):
    """Mix it in to any form, and draw its fields with workshop/designer.html."""

    presets = PRESETS

    name = forms.CharField(
        max_length=checks.LONGEST_NAME, widget=forms.TextInput(_watched("name", autocomplete="off"))
    )
    movement = forms.CharField(
        help_text="Your taps write this for you. If you know Betza notation, you may type it.",
        validators=[validate_movement],
        error_messages={"required": "Tap a square on the diagram to give it a move."},
        widget=forms.TextInput(_watched("movement", autocapitalize="none", **_VERBATIM)),
    )
    type = forms.CharField(
        max_length=checks.LONGEST_TYPE,
        initial="beast",
        help_text="Such as beast, spirit or construct. A duel's terms can ban a whole type.",
        widget=forms.TextInput(_watched("type", autocapitalize="none")),
    )
    icon = forms.ChoiceField(
        choices=_icon_choices,
        initial=PLAIN_ICON,
        error_messages={"invalid_choice": "Choose one of these icons."},
        widget=forms.RadioSelect(_watched("icon")),
    )
    flavour = forms.CharField(
        label="Flavour text",
        required=False,
        max_length=checks.LONGEST_FLAVOUR,
        widget=forms.Textarea(_watched("flavour", rows=3)),
    )


class _PricedDesign(DesignFields):
    cost = forms.IntegerField(
        min_value=1, max_value=checks.HIGHEST_COST, widget=forms.NumberInput(_watched("cost"))
    )
    limit = forms.IntegerField(
        label="Copies a duel",
        initial=2,
        min_value=1,
        max_value=checks.HIGHEST_LIMIT,
        widget=forms.NumberInput(_watched("limit")),
    )
    rarity = forms.ChoiceField(
        choices=Formula.Rarity.choices,
        initial=Formula.Rarity.UNCOMMON,
        help_text="Every character knows a common formula at once.",
        widget=forms.Select(_watched("rarity")),
    )


class NewFormulaForm(_PricedDesign):
    code = forms.CharField(
        max_length=4,
        help_text="2 to 4 letters, for score sheets. It never changes.",
        widget=forms.TextInput(_watched("code", autocapitalize="characters", **_VERBATIM)),
    )


class ErratumForm(_PricedDesign):
    note = forms.CharField(
        label="What changed, and why",
        max_length=LONGEST_NOTE,
        help_text="Those who know the formula will read this.",
    )
    withdraw = withdraw_field()

    def __init__(self, data: Any, formula: Formula, suggested_cost: str = "") -> None:
        super().__init__(data, initial=formula.card() | {"cost": suggested_cost or formula.cost})
        track_changes(self, cost=formula.cost)

    def erratum(self) -> Values:
        """The arguments of `revise_formula`, from a valid form."""
        return erratum_of(self, changed_values(self))
