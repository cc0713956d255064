"""Draws inputs and their options, for the templates in `templates/django/forms/widgets/`.

The markup is Django's own. Its templates include two more for each input and each option, which
takes several times as long, and a campaign's menus and grids have hundreds of them.
"""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import Any

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe

register = template.Library()
# What Django gives the template of a widget, or of one of its options.
Widget = Mapping[str, Any]
# A widget's `optgroups`: a name if there is one, the options, and an index.
Groups = Sequence[tuple[str | None, Sequence[Widget], int]]


@register.simple_tag
def draw_attributes(widget: Widget) -> SafeString:
    drawn = [
        f" {name}" if value is True else f' {name}="{conditional_escape(value)}"'
        for name, value in widget["attrs"].items()
        if value is not False
    ]
    return mark_safe("".join(drawn))


@register.simple_tag
def draw_input(widget: Widget) -> SafeString:
    named = f'type="{escape(widget["type"])}" name="{escape(widget["name"])}"'
    value = "" if widget["value"] is None else f' value="{escape(str(widget["value"]))}"'
    return mark_safe(f"<input {named}{value}{draw_attributes(widget)}>")


@register.simple_tag
def draw_labelled_input(option: Widget) -> SafeString:
    target = f' for="{escape(option["attrs"]["id"])}"' if option["attrs"].get("id") else ""
    label = conditional_escape(option["label"])
    return mark_safe(f"<label{target}>{draw_input(option)}\n {label}</label>")


@register.simple_tag
def draw_options(groups: Groups) -> SafeString:
    return _draw(groups, _option, '\n  <optgroup label="{}">{}\n  </optgroup>')


@register.simple_tag
def draw_inputs(groups: Groups) -> SafeString:
    """Radio buttons or checkboxes, each inside its label."""
    return _draw(groups, _input_row, "\n  <div><label>{}</label>{}\n  </div>")


def _draw(groups: Groups, draw: Callable[[Widget], str], named: str) -> SafeString:
    parts = []
    for name, options, _ in groups:
        drawn = "".join(map(draw, options))
        parts.append(named.format(conditional_escape(name), drawn) if name else drawn)
    return mark_safe("".join(parts))


def _option(option: Widget) -> str:
    attributes = draw_attributes(option) if option["attrs"] else ""
    return (
        f'\n  <option value="{escape(str(option["value"]))}"{attributes}>'
        f"{conditional_escape(option['label'])}</option>\n"
    )


def _input_row(option: Widget) -> str:
    return f"<div>\n    {draw_labelled_input(option)}\n</div>"
