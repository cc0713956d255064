from typing import Any

from django import forms

from dueling.duels.web import pool_choices
from dueling.engine import LEVELS
from dueling.practice.choices import COLOURS, GRIMOIRES, LARGEST_POOL, USUAL_POOL, Choices
from dueling.practice.partners import EASY_LEVELS, GISTS
from dueling.practice.queries import own_duelists
from dueling.rules.words import sentence
from dueling.traditions.queries import tradition_choices
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.models import Formula
from larp.campaign.formulas.queries import visible_formulas

_WARNS = {"easy": None, "always": True, "never": False}


def _radios(choices: Any, label: str | None = None, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=choices, label=label, widget=forms.RadioSelect, **options)


def _pool(label: str, help_text: str) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, min_value=0, max_value=LARGEST_POOL, required=False
    )


def _formulas(label: str) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, required=False, widget=forms.CheckboxSelectMultiple({"class": "trial"})
    )


class PracticeForm(forms.Form):
    level = _radios({each: f"{each.capitalize()}: {GISTS[each]}" for each in LEVELS}, "Partner")
    character = forms.ChoiceField(label="Play as", required=False)
    tradition = _radios(())
    colour = _radios({each: each.capitalize() for each in COLOURS}, "Your colour")
    warns = _radios(
        {
            "easy": f"Against partners up to the {EASY_LEVELS[-1].capitalize()}",
            "always": "Always",
            "never": "Never",
        },
        "Warn me before a blunder",
        required=False,
    )
    partner_grimoire = _radios(
        {key: sentence(words) for key, words in GRIMOIRES.items()}, "Partner's grimoire"
    )
    pool = _pool(
        "Your budget", f"Leave it empty for your character's, or {USUAL_POOL} if they have none."
    )
    partner_pool = _pool("Partner's budget", "Leave it empty for the same as yours.")
    formulas = _formulas("Add to your hand")
    partner_formulas = _formulas("Add to your partner's hand")

    def __init__(self, viewer: Viewer, data: Any, usual: Choices) -> None:
        initial = usual.to_json() | {
            "character": f"{usual.character or ''} {usual.draws_on}".strip(),
            "warns": next(key for key, warns in _WARNS.items() if warns is usual.warns),
        }
        super().__init__(data, initial=initial)
        fields: dict[str, Any] = self.fields
        fields["tradition"].choices = tradition_choices(viewer.campaign)
        stand_in = f"a practice budget of {USUAL_POOL}"
        seats = [
            (key, f"{character}: {size if pools.get(kind) else stand_in}")
            for character, pools in own_duelists(viewer).items()
            for key, kind, size in pool_choices(viewer.campaign, character, pools)
        ]
        if seats:
            nobody = [("", "No character: the common formulas")] if viewer.is_staff else []
            fields["character"].choices = seats + nobody
        else:
            del fields["character"]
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
        values = self.cleaned_data
        character, _, draws_on = values.get("character", "").partition(" ")
        seat = {"character": character or None, "draws_on": draws_on}
        return Choices.from_json(values | seat | {"warns": _WARNS.get(values["warns"])})
