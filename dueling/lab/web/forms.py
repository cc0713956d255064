from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from dueling.lab import questions
from dueling.rules.betza import LONGEST_MOVEMENT
from dueling.traditions.queries import tradition_choices
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.queries import visible_formulas
from larp.campaign.web.forms import LongSelect, Values

_SUBJECT = ("formula", "movement", "cost")


class _Ticks(forms.CheckboxSelectMultiple):
    """Checkboxes drawn with no template, since a run's page is fetched every second."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        ticked = value or ()
        boxes = format_html_join(
            "",
            '<label><input type="checkbox" name="{}" value="{}"{}>{}</label>',
            ((name, key, " checked" if key in ticked else "", text) for key, text in self.choices),
        )
        return format_html('<div class="ticks">{}</div>', boxes)


class GamesForm(forms.Form):
    games = forms.IntegerField(
        min_value=questions.LEAST_GAMES,
        max_value=questions.MOST_GAMES,
        initial=questions.USUAL_GAMES,
        help_text=f"From {questions.LEAST_GAMES} to {questions.MOST_GAMES:,}. "
        "Four times as many halve the doubt.",
    )


class QuestionForm(GamesForm):
    """A question for the lab. The style sheet shows only the fields that its choices need."""

    question = forms.ChoiceField(
        label="What do you want to know?", initial=questions.WORTH, widget=forms.RadioSelect
    )
    formula = forms.ChoiceField(required=False, widget=LongSelect)
    movement = forms.CharField(
        required=False,
        max_length=LONGEST_MOVEMENT,
        help_text="In Betza notation, such as mRcpR.",
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
    )
    cost = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=questions.MOST_COST,
        help_text="Leave it empty to test the suggested cost.",
    )
    tradition = forms.ChoiceField(initial="arcane")
    in_play = forms.ChoiceField(
        label="Formulas in play",
        initial="all",
        choices=[
            ("all", "All of the campaign's"),
            ("common", "The common ones"),
            ("chosen", "A chosen few"),
        ],
        widget=forms.RadioSelect,
    )
    formulas = forms.MultipleChoiceField(
        label="Both sides know",
        required=False,
        widget=_Ticks,
    )
    seed = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=questions.LARGEST_SEED,
        help_text="The same seed plays the same games. Leave it empty for new ones.",
    )

    field_order = ["question", *_SUBJECT, "tradition", "in_play", "formulas", "games", "seed"]

    def __init__(self, viewer: Viewer, data: Any, initial: Values) -> None:
        super().__init__(data, initial=initial)
        formulas = list(visible_formulas(viewer).order_by("sort_key"))
        self._common = [each.code for each in formulas if each.is_common]
        priced = [(each.code, f"{each} ({each.cost})") for each in formulas]
        bones = viewer.campaign.bones_term.lower()
        choices = {
            "question": [
                (questions.WORTH, "What is a formula really worth?"),
                (questions.EDGE, "Does a tradition favour White?"),
                (questions.GAP, f"How much does a gap in {bones} matter?"),
            ],
            "formula": [("", "A movement that I type"), *priced],
            "tradition": tradition_choices(viewer.campaign),
            "formulas": priced,
        }
        for name, options in choices.items():
            self.fields[name].choices = options  # type: ignore[attr-defined]

    def clean(self) -> Values:
        """Returns the keywords of `start_run`, less whatever was typed and then hidden."""
        values = self.cleaned_data
        unused = _SUBJECT[1:] if values.get("formula") else ()
        for name in unused if values.get("question") == questions.WORTH else _SUBJECT:
            values.pop(name, None)
            self.errors.pop(name, None)
        in_play = values.pop("in_play", None)
        if in_play != "chosen":
            values["formulas"] = self._common if in_play == "common" else None
        elif values.get("formulas") == []:
            self.add_error("formulas", "Tick at least one.")
        return values
