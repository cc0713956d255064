from typing import Any

from django import forms

from dueling.duels.web import pool_choices
from dueling.practice.choices import COLOURS, GRIMOIRES, LARGEST_POOL, USUAL_POOL, Choices
from dueling.practice.queries import own_duelists
from dueling.rules.words import sentence
from dueling.traditions.queries import tradition_choices
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.models import Formula
from larp.campaign.formulas.queries import visible_formulas

_LEVELS = {
    "novice": "Novice: for learning the pieces",
    "adept": "Adept: punishes a slip",
    "master": "Master: as strong as it gets",
}


def _radios(choices: Any, initial: str, label: str | None = None) -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=choices, initial=initial, label=label, widget=forms.RadioSelect
    )


def _pool(label: str, help_text: str) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, min_value=0, max_value=LARGEST_POOL, required=False
    )


def _formulas(label: str) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, required=False, widget=forms.CheckboxSelectMultiple({"class": "trial"})
    )


class PracticeForm(forms.Form):
    character = forms.ChoiceField(label="Play as", required=False)
    level = _radios(_LEVELS, "novice", "Partner")
    tradition = _radios((), "arcane")
    colour = _radios({each: each.capitalize() for each in COLOURS}, "white", "Your colour")
    partner_grimoire = _radios(
        {key: sentence(words) for key, words in GRIMOIRES.items()}, "common", "Partner's grimoire"
    )
    pool = _pool(
        "Your pool", f"Leave it empty for your character's, or {USUAL_POOL} if they have none."
    )
    partner_pool = _pool("Partner's pool", "Leave it empty for the same as yours.")
    formulas = _formulas("Add to your hand")
    partner_formulas = _formulas("Add to your partner's hand")

    def __init__(self, viewer: Viewer, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        fields: dict[str, Any] = self.fields
        fields["tradition"].choices = tradition_choices(viewer.campaign)
        seats = [
            (key, f"{character}: {size if pools.get(kind) else f'a practice pool of {USUAL_POOL}'}")
            for character, pools in own_duelists(viewer).items()
            for key, kind, size in pool_choices(viewer.campaign, character, pools)
        ]
        if not seats:
            del fields["character"]
        elif viewer.is_staff:
            fields["character"].choices = [*seats, ("", "No character: the common formulas")]
        else:
            fields["character"].choices = seats
            del fields["pool"]
        if seats:
            self.initial.setdefault("character", seats[0][0])
        else:
            fields["pool"].help_text = f"Leave it empty for {USUAL_POOL}."
        if viewer.is_staff:
            rarer = (
                visible_formulas(viewer).exclude(rarity=Formula.Rarity.COMMON).order_by("sort_key")
            )
            options = [(each.code, f"{each} ({each.cost})") for each in rarer]
            fields["formulas"].choices = fields["partner_formulas"].choices = options
        else:
            del fields["formulas"], fields["partner_formulas"]

    def chosen(self) -> Choices:
        character, _, draws_on = self.cleaned_data.get("character", "").partition(" ")
        seat = {"character": character or None, "draws_on": draws_on}
        return Choices.from_json(self.cleaned_data | seat)
