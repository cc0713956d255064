"""Fields that many forms share, and saving a form so that it keeps what was typed."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django import forms
from django.db import OperationalError
from django.db.models import Field, Model, QuerySet
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.edits import Stale
from larp.base.refusals import Invalid, Refusal
from larp.base.storage_faults import unsaved_refusal
from larp.base.web.edits import catch_up
from larp.campaign.accounts.passwords import NewPassword
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.time_zones import time_zone_names
from larp.campaign.characters.models import Character, caster_labels
from larp.campaign.characters.pickers import CharacterField

Values = dict[str, Any]
M = TypeVar("M", bound=Model)


class Renderer(TemplatesSetting):
    form_template_name = "forms/fields.html"
    field_template_name = "forms/field.html"


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class TimeInput(forms.TimeInput):
    input_type = "time"


def time_zone_field(*, from_device: bool = False) -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=lambda: [(name, name.replace("_", " ")) for name in time_zone_names()],
        initial="UTC",
        widget=forms.Select({"data-device-time-zone": from_device}),
    )


def form_field(model: type[Model], name: str, **options: Any) -> Any:
    """Derive one field from a model's, for a form that is not that model's own."""
    return cast("Field[Any, Any]", model._meta.get_field(name)).formfield(**options)


def uuid_choice_field(rows: QuerySet[M], **options: Any) -> "forms.ModelChoiceField[M]":
    options.setdefault("empty_label", "Choose one")
    field: Any = CharacterField if rows.model is Character else forms.ModelChoiceField
    return cast("forms.ModelChoiceField[M]", field(rows, to_field_name="uuid", **options))


def use_campaign_terms(form: forms.BaseForm, campaign: Campaign, blank: str = "") -> None:
    """Label `caster`, `bones` and `full_mana` in the campaign's words. `blank` labels no caster."""
    choices = ({"": blank} if blank else {}) | caster_labels(campaign)
    form.fields["caster"].choices = choices  # type: ignore[attr-defined]
    form.fields["bones"].label = campaign.bones_term
    form.fields["full_mana"].label = campaign.full_mana_term


def username_field(**options: Any) -> forms.CharField:
    attributes = {"autocapitalize": "none", "autocomplete": "username", "spellcheck": "false"}
    return forms.CharField(max_length=60, widget=forms.TextInput(attributes), **options)


def current_password_field(**options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(max_length=200, strip=False, widget=widget, **options)


class NewPasswordField(forms.CharField):
    """Cleans to a NewPassword, or to None when left empty."""

    def __init__(self, **options: Any) -> None:
        options.setdefault("help_text", "At least 8 characters, and not a common one.")
        widget = forms.PasswordInput({"autocomplete": "new-password"})
        super().__init__(max_length=200, strip=False, widget=widget, **options)

    def clean(self, value: Any) -> NewPassword | None:
        text = super().clean(value)
        try:
            return NewPassword.choose(text) if text else None
        except Invalid as refusal:
            raise forms.ValidationError(list(refusal.fields["password"])) from refusal


def posted(request: HttpRequest) -> Any:
    """The data to bind a form to: None unless it was submitted."""
    return request.POST if request.method == "POST" else None


def submit(form: forms.BaseForm, save: Callable[[Values], HttpResponse]) -> HttpResponse | int:
    """Save a valid form. Otherwise leave its errors on it, and return the status to show."""
    if not form.is_bound:
        return 200
    if not form.is_valid():
        return 400
    try:
        return save(form.cleaned_data)
    except Stale:
        catch_up(form)
        return Stale.status
    except (Refusal, OperationalError) as error:
        refusal = error if isinstance(error, Refusal) else unsaved_refusal(error)
        if refusal is None:
            raise
        for name, messages in (refusal.fields or {"": [refusal.message]}).items():
            form.add_error(name if name in form.fields else None, list(messages))
        return refusal.status


def form_page(
    request: HttpRequest,
    form: forms.BaseForm,
    save: Callable[[Values], HttpResponse],
    template: str = "form.html",
    **context: object,
) -> HttpResponse:
    outcome = submit(form, save)
    if isinstance(outcome, HttpResponse):
        return outcome
    return render(request, template, {"form": form, **context}, status=outcome)
