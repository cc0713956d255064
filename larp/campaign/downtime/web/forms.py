from typing import Any

from django import forms
from django.db.models import QuerySet

from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import LONGEST_NOTE, Character
from larp.campaign.downtime.access import visible_projects
from larp.campaign.downtime.models import Bga
from larp.campaign.downtime.projects import learnable_formulas, possible_partners, projects_of
from larp.campaign.formulas.models import Formula
from larp.campaign.formulas.queries import formulas_as_seen
from larp.campaign.web.forms import Values, uuid_choice_field


def prose_field(label: str, rows: int, help_text: str = "") -> forms.CharField:
    widget = forms.Textarea({"rows": rows, "dir": "auto"})
    return forms.CharField(
        label=label, help_text=help_text, required=False, max_length=LONGEST_NOTE, widget=widget
    )


def formula_field(viewer: Viewer, rows: QuerySet[Formula], **options: Any) -> forms.Field:
    """Each is offered by the name under which the viewer last met it."""
    options.setdefault("empty_label", "Choose one")
    field = forms.ModelChoiceField(rows.order_by("sort_key"), to_field_name="code", **options)
    names = {each.pk: each.name for each in formulas_as_seen(viewer)}
    field.label_from_instance = lambda each: names.get(each.pk, each.code)  # type: ignore[method-assign,assignment]
    return field


def character_field(rows: QuerySet[Character], **options: Any) -> forms.Field:
    """For staff, who need the player's name to tell two of one name apart."""
    field = uuid_choice_field(rows.select_related("player"), **options)
    field.label_from_instance = lambda each: f"{each} ({each.player})"  # type: ignore[method-assign,assignment]
    return field


class BgaForm(forms.Form):
    kind = forms.ChoiceField(label="What kind?", choices=Bga.Kind.choices, widget=forms.RadioSelect)

    def __init__(self, viewer: Viewer, character: Character, data: Any, initial: Values) -> None:
        super().__init__(data, initial=initial)
        theirs = visible_projects(viewer).filter(pk__in=projects_of(character))
        project = uuid_choice_field(theirs, required=False)
        project.label_from_instance = lambda each: each.title  # type: ignore[method-assign,assignment,attr-defined]
        formulas, known = learnable_formulas(viewer), character.grants.values("formula")
        self.fields |= {
            "project": project,
            "partner": uuid_choice_field(
                possible_partners(viewer).exclude(pk=character.pk),
                label="With whom?",
                help_text=f"They spend one {viewer.campaign.bga_term} too, naming {character}.",
                required=False,
            ),
            "taught": formula_field(
                viewer, formulas.filter(pk__in=known), label="Formula to teach", required=False
            ),
            "wanted": formula_field(
                viewer,
                formulas.exclude(pk__in=known),
                label="Formula to learn",
                empty_label="Whichever they teach",
                required=False,
            ),
            "text": prose_field(f"What does {character} do, or ask?", 8),
        }

    @property
    def formula_field_name(self) -> str:
        return "taught" if self.cleaned_data.get("kind") == Bga.Kind.TEACH else "wanted"

    def contents(self) -> Values:
        values = {name: self.cleaned_data[name] for name in ("kind", "text", "project", "partner")}
        return values | {"formula": self.cleaned_data[self.formula_field_name]}


class AnswerForm(forms.Form):
    verdict = forms.ChoiceField(
        choices=[("accepted", "Accept"), ("refused", "Refuse"), ("", "Not decided")],
        required=False,
        widget=forms.RadioSelect,
    )
    answer = prose_field("Answer", 8, "The player reads this once you release the answers.")
    notes = prose_field("Private notes", 4, "For staff alone, before the release and after.")
    revision = forms.IntegerField(widget=forms.HiddenInput, min_value=0, required=False)
