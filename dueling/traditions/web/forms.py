import json
from typing import Any

from django import forms

from dueling.rules.formula import LARGEST_NUMBER
from dueling.rules.tradition import MOST_SUMMONS
from dueling.traditions.descriptions import ORDINALS
from dueling.traditions.models import HouseTradition
from larp.campaign.web.forms import form_field


def _ranks(**options: Any) -> forms.TypedMultipleChoiceField:
    return forms.TypedMultipleChoiceField(
        choices=[(rank, word.capitalize()) for rank, word in enumerate(ORDINALS, start=1)],
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "ranks"}),
        **options,
    )


def _one_of(label: str, **choices: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect)


class StartField(forms.CharField):
    """The pieces in JSON, as the editor's board writes them."""

    widget = forms.HiddenInput

    def prepare_value(self, value: Any) -> Any:
        return json.dumps(value) if isinstance(value, dict) else value

    def clean(self, value: Any) -> Any:
        try:
            return json.loads(super().clean(value))
        except (ValueError, RecursionError):
            raise forms.ValidationError("The board could not be read. Set it up again.") from None


class RulesForm(forms.Form):
    """Every field of a tradition but its name."""

    start = StartField(label="Starting position")
    summoning = _one_of(
        "Summons are cast", muster="In a muster before play", play="During play, in place of a move"
    )
    summon_ranks = _ranks(
        label="Ranks for summons",
        help_text="Counted from each side's own seat. None is needed if there are no summons.",
    )
    overflow_ranks = _ranks(
        label="Spare ranks", help_text="Open only to a summon with no legal square on those above."
    )
    cap = forms.IntegerField(label="Most summons a side", min_value=0, max_value=MOST_SUMMONS)
    base_pool = forms.IntegerField(
        min_value=0, max_value=LARGEST_NUMBER, help_text="Added to both dueling pools."
    )
    salute = forms.BooleanField(
        label="Salute: a first move may neither capture nor give check", required=False
    )
    double_step = forms.BooleanField(
        label="Pawns may step two from any rank on which their side's pawns start", required=False
    )
    promotion = _one_of(
        "On the far rank a pawn becomes",
        grimoire="Any unbanned formula in the grimoire",
        cast="Only a formula that its side has cast",
        none="Nothing: it stays a pawn",
    )
    stalemate = _one_of(
        "Stalemate is",
        draw="A draw",
        loss="A loss for the side that cannot act",
        win="A win for the side that cannot act",
    )


class TraditionForm(RulesForm):
    name = form_field(HouseTradition, "name")
    description = form_field(
        HouseTradition, "description", help_text="One line, shown where duelists choose it."
    )

    field_order = ("name", "description")
