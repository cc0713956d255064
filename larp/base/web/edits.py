"""An edit form carries the values that it opened with, in Django's hidden `initial-` inputs."""

from collections.abc import Callable, Mapping
from copy import copy
from operator import attrgetter
from typing import Any, TypeVar

from django import forms
from django.utils.datastructures import MultiValueDict
from django.utils.html import strip_tags

from larp.base.edits import Edit, alike

F = TypeVar("F", bound=forms.BaseForm)


def track_changes(form: forms.BaseForm, **stored: object) -> None:
    """Make it an edit form. Give the `stored` value of any field that opens with a suggestion."""
    form.data = copy(form.data)
    for field in form.fields.values():
        field.show_hidden_initial = not isinstance(field.widget, forms.PasswordInput)
    if not form.is_bound:
        for name, value in stored.items():
            _put(form[name], form[name].html_initial_name, value)
        return
    form.initial = {**form.initial, **stored}
    if _says_what_it_saw(form):
        for each in _tracked(form):
            # An empty list has no input, and Django would draw what was typed in its place.
            _data(form).setlistdefault(each.html_initial_name)


def changed_values(
    form: F, read: Callable[[F], Mapping[str, Any]] = attrgetter("cleaned_data")
) -> Edit:
    """What was changed in a valid form. `read` puts its cleaned data in a service's terms."""
    opened = copy(form)
    opened.cleaned_data = {each.name: _opened_with(each) for each in form}
    before, after = read(opened), read(form)
    changes = {name: value for name, value in after.items() if not alike(value, before[name])}
    return Edit(changes, before if _says_what_it_saw(form) else {})


def catch_up(form: forms.BaseForm) -> None:
    """Lay a stale form's changes over what is stored now, and mark those that would replace any.

    Once that has been shown, saving again is a decision and no accident.
    """
    labels = []
    for each in _tracked(form):
        opened, typed = _opened_with(each), form.cleaned_data[each.name]
        _put(each, each.html_initial_name, each.initial)
        stored = _opened_with(each)
        if alike(stored, opened):
            continue
        labels.append(str(each.label))
        if alike(typed, opened):
            _put(each, each.html_name, each.initial)
        elif not alike(typed, stored):
            form.add_error(each.name, f"Someone {_deed(each)}. Saving replaces that with yours.")
    form.add_error(
        None,
        f"Nothing was saved: someone changed {', '.join(labels) or 'this'} meanwhile. "
        "The form now has their changes and yours. Check it, and save again.",
    )


def _tracked(form: forms.BaseForm) -> list[forms.BoundField]:
    return [each for each in form if each.field.show_hidden_initial]


def _says_what_it_saw(form: forms.BaseForm) -> bool:
    return any(each.html_initial_name in form.data for each in _tracked(form))


def _data(form: forms.BaseForm) -> "MultiValueDict[str, Any]":
    assert isinstance(form.data, MultiValueDict)
    return form.data


def _spelt(bound: forms.BoundField, value: object) -> list[str]:
    """As a browser would send it."""
    sent = bound.field.hidden_widget().format_value(bound.field.prepare_value(value))
    return [str(each) for each in sent] if isinstance(sent, list | tuple) else [sent or ""]


def _put(bound: forms.BoundField, key: str, value: object) -> None:
    _data(bound.form).setlist(key, _spelt(bound, value))


def _opened_with(bound: forms.BoundField) -> Any:
    field, form = bound.field, bound.form
    sent = field.hidden_widget().value_from_datadict(form.data, form.files, bound.html_initial_name)
    try:
        return field.clean(sent)
    except forms.ValidationError:
        # A choice may be on offer no more, and a stored value may be one that the form refuses.
        if isinstance(field, forms.ChoiceField):
            return sent
    try:
        return field.to_python(sent)
    except forms.ValidationError:
        return None


def _deed(bound: forms.BoundField) -> str:
    if bound.is_hidden:
        return "else changed this too"
    names = {str(key): strip_tags(label) for key, label in getattr(bound.field, "choices", ())}
    words = ", ".join(names.get(each, each) for each in _spelt(bound, bound.initial))
    return f"changed this to “{words}”" if words else "emptied this"
