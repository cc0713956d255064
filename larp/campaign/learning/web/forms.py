from typing import Any, ClassVar

from django import forms

from larp.base.refusals import Conflict
from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.learning.models import Ability, Version
from larp.campaign.web.forms import Values, form_field


def _either(label: str, choices: dict[bool, str], **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=list(choices.items()),
        coerce=lambda choice: choice == "True",
        initial=next(iter(choices)),
        widget=forms.RadioSelect,
        **options,
    )


def withdraw_field() -> forms.TypedChoiceField:
    choices = {
        False: "Today's characters keep it, and only new ones must learn it",
        True: "Take it from every character who has not learned it",
    }
    return _either("If it stops being common", choices, required=False)


def erratum_of(form: forms.BaseForm, changes: Values) -> Values:
    """The arguments of a service that revises, from a valid form and what it changed."""
    changes.pop("withdraw", None)
    changes.pop("note", None)
    if not changes:
        raise Conflict("no_change", "Nothing has been changed, so there is no erratum to issue.")
    note, withdraw = form.cleaned_data["note"], bool(form.cleaned_data.get("withdraw"))
    return {"changes": changes, "note": note, "withdraw": withdraw}


class AbilityForm(forms.Form):
    """Writes a ritual, a spell or a skill, or with one given, an erratum to it."""

    model: ClassVar[type[Ability]]
    page_template: ClassVar[str] = "form.html"
    secret_choices: ClassVar[dict[bool, str]] = {
        True: "Secret: only characters who learn it know of it",
        False: "Common: every character who can use it knows it",
    }

    def __init__(self, viewer: Viewer, data: Any, ability: Ability | None = None) -> None:
        super().__init__(data, initial=self.initial_of(ability) if ability else None)
        self.viewer, self.ability = viewer, ability
        text = forms.Textarea({"rows": 8, "dir": "auto"})
        self.fields = {
            "name": form_field(self.model, "name"),
            "is_secret": _either("Who knows it", self.secret_choices),
            **self.own_fields(),
            "description": form_field(self.model, "description"),
            "text": form_field(self.model, "text", widget=text),
        }
        if ability:
            if ability.is_known_to_all:
                self.fields["withdraw"] = withdraw_field()
            told = f"Those who know the {ability.kind} will read this."
            self.fields["note"] = form_field(
                Version, "note", label="What changed, and why", help_text=told
            )
            track_changes(self)

    def own_fields(self) -> dict[str, forms.Field]:
        """The fields that only its kind has."""
        names = self.model.CARD[len(Ability.CARD) :]
        return {name: form_field(self.model, name) for name in names}

    def initial_of(self, ability: Ability) -> Values:
        return ability.card()

    def values(self) -> Values:
        """The cleaned data, as the services take it."""
        return {name: self.cleaned_data[name] for name in self.model.CARD}

    def erratum(self) -> Values:
        return erratum_of(self, changed_values(self, type(self).values))

    @classmethod
    def in_words(cls, viewer: Viewer, name: str, value: Any) -> str:
        """One value of a version's card, as the viewer may read it."""
        return ("Yes" if value else "No") if isinstance(value, bool) else str(value)
