from base64 import b64decode
from typing import Any

from django import forms

from dueling.duels.queries import possible_duelists
from dueling.duels.web import NewDuelForm
from dueling.records.imports import LARGEST_FILE, QUESTIONS
from dueling.records.score_sheets import LONGEST_SHEET, RESULTS, Paper
from dueling.rules.tradition import MOST_SUMMONS
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import active_characters
from larp.campaign.web.forms import uuid_choice_field

_PLAIN_RESULTS = [("white", "White won"), ("black", "Black won"), ("draw", "Drawn")]


def _result_choices() -> list[tuple[str, str]]:
    plain = dict(_PLAIN_RESULTS)
    parts = ((key, *key.partition("_by_")) for key in RESULTS)
    return [
        ("", "As the moves end, or unfinished"),
        *((key, f"{plain[who]} by {how}" if how else plain[who]) for key, who, _, how in parts),
    ]


def _writing_field(label: str, rows: int, **options: Any) -> forms.CharField:
    plain = {"rows": rows, "autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
    # Not stripped, or a refusal's line numbers would be off.
    return forms.CharField(
        label=label,
        required=False,
        strip=False,
        max_length=LONGEST_SHEET,
        widget=forms.Textarea(plain),
        **options,
    )


def _ranked_field() -> forms.BooleanField:
    return forms.BooleanField(label="Ranked: it counts on the ladder", required=False)


class PairForm(forms.Form):
    """Two characters, whose pools do not matter."""

    def __init__(self, viewer: Viewer, *data: Any) -> None:
        super().__init__(*data)
        characters = active_characters(viewer).select_related("player")
        for side in ("white", "black"):
            field = self.fields[side] = uuid_choice_field(characters)
            field.label_from_instance = lambda each: f"{each} ({each.player or 'NPC'})"  # type: ignore[method-assign,assignment]
        self.order_fields(["white", "black"])


class ResultForm(PairForm):
    result = forms.ChoiceField(choices=_PLAIN_RESULTS, widget=forms.RadioSelect)
    is_ranked = _ranked_field()


class ImportForm(PairForm):
    file = forms.FileField(
        help_text=f"One duel, as a judge's record or as text, up to {LARGEST_FILE // 1000} kB."
    )
    # A page cannot fill in a file's box, so one that asks a question carries the file in base64.
    kept_file = forms.CharField(required=False)
    confirm = forms.MultipleChoiceField(choices=[(c, c) for c in QUESTIONS], required=False)
    swap = forms.BooleanField(required=False)

    def __init__(self, viewer: Viewer, *data: Any) -> None:
        super().__init__(viewer, *data)
        self.fields["file"].required = not self.data.get("kept_file")

    def clean_kept_file(self) -> bytes:
        try:
            return b64decode(self.cleaned_data["kept_file"], validate=True)
        except ValueError:
            raise forms.ValidationError("It was damaged on the way. Choose it again.") from None


class PaperForm(forms.Form):
    white_summons = _writing_field("White's summons", 4)
    black_summons = _writing_field("Black's summons", 4)
    moves = _writing_field(
        "Moves",
        12,
        help_text="As they are written, with or without numbers: 1. e1e2 E8-E7 2. dragon @ d2",
    )
    result = forms.ChoiceField(choices=_result_choices, required=False)
    # The value of the button that keeps the legal part.
    keep = forms.IntegerField(required=False, min_value=0)

    def paper(self) -> Paper:
        return Paper(**{name: self.cleaned_data[name] for name in PaperForm.base_fields})


class NewSheetForm(PaperForm, NewDuelForm):
    is_ranked = _ranked_field()
    level_pools = forms.BooleanField(label="Pools levelled to the lower", required=False)
    max_summons = forms.IntegerField(
        label="Most summons a side", initial=MOST_SUMMONS, min_value=0, max_value=MOST_SUMMONS
    )

    def __init__(self, viewer: Viewer, data: Any) -> None:
        super().__init__(possible_duelists(viewer), data, viewer.campaign)


class OpenSheetForm(PaperForm):
    after = forms.IntegerField(widget=forms.HiddenInput)
    continues = forms.BooleanField(
        label="I am typing only the moves that follow those", required=False
    )
