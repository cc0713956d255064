"""Staff's pages for defining fields."""

from itertools import groupby
from operator import attrgetter
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.base.refusals import Refusal
from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields import definitions
from larp.campaign.fields.access import is_reader, whom_to_ask
from larp.campaign.fields.models import SETTINGS, Choice, Field
from larp.campaign.fields.queries import get_choice, get_field, visible_fields, waiting_proposals
from larp.campaign.web.forms import Values, form_field, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, page_url, write

# What a player is asked as they register.
_QUESTION = {"belongs_to": "registration", "seen_by": "player", "changed_by": "player"}


class FieldForm(forms.ModelForm[Field]):
    new_choices = forms.CharField(
        label="Choices",
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text="One on each line. Only for “One choice” and “Several choices”.",
    )

    only_at = forms.ModelMultipleChoiceField(
        Event.objects.none(),
        to_field_name="uuid",
        label="Asked only at",
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
        help_text="For a field of each registration. Tick none to ask it at every event.",
    )

    field_order = ["name", "belongs_to", "only_at", "kind", "new_choices"]

    class Meta:
        model = Field
        fields = SETTINGS
        widgets = {
            **dict.fromkeys(("belongs_to", "seen_by", "changed_by", "at_desk"), forms.RadioSelect),
            "group": forms.TextInput({"list": "groups"}),
        }
        help_texts = {
            "at_desk": "The answer “No” raises no alert. A tick-box is a field of the kind "
            "“Yes or no”: a player's lasts, and a registration's is for one event."
        }

    def offer_events(self, viewer: Viewer, field: Field | None = None) -> None:
        """Offer the events that lie ahead, and those that the field names already."""
        named = [each.pk for each in field.only_at] if field else []
        ahead = Q(state__in=(Event.State.PLANNED, Event.State.OPEN))
        events = viewer.campaign.events.filter(ahead | Q(pk__in=named)).reverse()
        self.fields["only_at"].queryset = events  # type: ignore[attr-defined]
        if (field and not field.is_of_registrations) or not events.exists():
            del self.fields["only_at"]


class GroupForm(forms.Form):
    group = form_field(Field, "group", label="Name", help_text="")


class ChoiceForm(forms.Form):
    name = form_field(Choice, "name", help_text="Everyone who holds it gets the new name.")


class ArrangeForm(forms.Form):
    """What one of the buttons beside a field or a choice sends."""

    position = forms.IntegerField(min_value=0, max_value=1000, required=False)
    is_removed = forms.NullBooleanField()


@campaign_page(Role.STAFF)
def field_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    fields = visible_fields(viewer)
    in_use = [each for each in fields if not each.is_removed]
    groups = [list(group) for _, group in groupby(in_use, attrgetter("group"))]
    firsts = _with_neighbours([group[0] for group in groups])
    context = {
        "groups": [
            (*first, _with_neighbours(group)) for first, group in zip(firsts, groups, strict=True)
        ],
        "removed": [each for each in fields if each.is_removed],
        "has_private": any(each.is_private for each in fields),
        "may_erase": viewer.is_organiser or is_reader(viewer),
        "whom_to_ask": whom_to_ask(viewer.campaign),
        "waiting": waiting_proposals(viewer).count(),
    }
    return render(request, "fields/list.html", context)


@campaign_page(Role.STAFF, FORM)
def new_field(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def save(_: Values) -> HttpResponse:
        field = write(request, definitions.create_field, viewer, _settings(form))
        messages.success(request, f"Created {field}.")
        return go(viewer, "fields")

    is_question = request.GET.get("belongs_to") == Field.BelongsTo.REGISTRATION
    form = FieldForm(posted(request), initial=_QUESTION if is_question else {})
    form.offer_events(viewer)
    return form_page(request, form, save, "fields/field.html", title="New field", **_frame(viewer))


@campaign_page(Role.STAFF, FORM)
def edit_field(request: HttpRequest, viewer: Viewer, field_id: UUID) -> HttpResponse:
    field = get_field(viewer, field_id)
    form = FieldForm(posted(request), initial={name: getattr(field, name) for name in SETTINGS})
    form.initial["only_at"] = field.only_at
    form.offer_events(viewer, field)
    del form.fields["belongs_to"]
    if field.has_choices:
        form.fields["new_choices"].label = "More choices"
        form.fields["new_choices"].help_text = "One on each line. Its choices are below this form."
    track_changes(form)

    def save(_: Values) -> HttpResponse:
        changes = changed_values(form, _settings)
        saved = write(request, definitions.update_field, viewer, field, changes)
        messages.success(request, f"Saved {saved}.")
        return go(viewer, "fields")

    return form_page(
        request,
        form,
        save,
        "fields/field.html",
        title=f"Edit {field}",
        edited=field,
        choices=_with_neighbours([each for each in field.options if not each.is_removed]),
        removed=[each for each in field.options if each.is_removed],
        **_frame(viewer),
    )


@campaign_page(Role.STAFF, BUTTON)
def arrange_field(request: HttpRequest, viewer: Viewer, field_id: UUID) -> HttpResponse:
    field, changes = get_field(viewer, field_id), _arrangement(request)
    with flash_result(request, _outcome(field, changes, "Nothing that was in it is lost.")):
        write(request, definitions.update_field, viewer, field, changes)
    anchor = f"#at-{field.uuid}" if "position" in changes else ""
    return HttpResponseRedirect(page_url(viewer, "fields") + anchor)


@campaign_page(Role.STAFF, FORM)
def rename_group(request: HttpRequest, viewer: Viewer, field_id: UUID) -> HttpResponse:
    field = get_field(viewer, field_id)
    form = GroupForm(posted(request), initial={"group": field.group})
    track_changes(form)

    def save(_: Values) -> HttpResponse:
        write(request, definitions.rename_group, viewer, field, changed_values(form))
        return go(viewer, "fields")

    back = page_url(viewer, "fields")
    return form_page(request, form, save, title="Rename a group", button="Save", back=back)


@campaign_page(Role.STAFF, FORM)
def rename_choice(request: HttpRequest, viewer: Viewer, choice_id: UUID) -> HttpResponse:
    choice = get_choice(viewer, choice_id)
    form = ChoiceForm(posted(request), initial={"name": choice.name})
    track_changes(form)
    back = page_url(viewer, "edit-field", choice.field.uuid) + "#choices"

    def save(_: Values) -> HttpResponse:
        write(request, definitions.update_choice, viewer, choice, changed_values(form))
        return HttpResponseRedirect(back)

    return form_page(request, form, save, title=f"Rename {choice}", button="Save", back=back)


@campaign_page(Role.STAFF, BUTTON)
def arrange_choice(request: HttpRequest, viewer: Viewer, choice_id: UUID) -> HttpResponse:
    choice, changes = get_choice(viewer, choice_id), _arrangement(request)
    with flash_result(request, _outcome(choice, changes, "Those who hold it keep it.")):
        write(request, definitions.update_choice, viewer, choice, changes)
    anchor = f"#at-{choice.uuid}" if "position" in changes else ""
    return HttpResponseRedirect(page_url(viewer, "edit-field", choice.field.uuid) + anchor)


def _frame(viewer: Viewer) -> dict[str, object]:
    groups = viewer.campaign.fields.exclude(group="").values_list("group", flat=True)
    return {
        "group_names": dict.fromkeys(groups),
        "button": "Save",
        "back": page_url(viewer, "fields"),
    }


def _settings(form: forms.BaseForm) -> Values:
    lines = (form.cleaned_data["new_choices"] or "").splitlines()
    settings = form.cleaned_data | {"new_choices": [x.strip() for x in lines if x.strip()]}
    if "only_at" in settings:
        settings["only_at"] = list(settings["only_at"] or ())
    return settings


def _with_neighbours(rows: list[Any]) -> list[tuple[Any, Any, Any]]:
    """Each row, with the one before it and the one after, whose places it can take."""
    return list(zip(rows, [None, *rows], [*rows[1:], None], strict=False))


def _arrangement(request: HttpRequest) -> Values:
    form = ArrangeForm(request.POST)
    sent = form.cleaned_data if form.is_valid() else {}
    changes = {name: value for name, value in sent.items() if value is not None}
    if not changes:
        raise Refusal("invalid", "The button did not say what to do. Reload and try again.")
    return changes


def _outcome(row: Field | Choice, changes: Values, comfort: str) -> str:
    if "is_removed" not in changes:
        return ""
    return f"Removed {row}. {comfort}" if changes["is_removed"] else f"Restored {row}."
