"""Draws the options of every menu and list of ticks, for `templates/django/forms/widgets/`.

The markup is Django's own. Its templates include two more for each option, which takes ten times
as long, and a campaign's menus have hundreds of options.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django import template
from django.utils.html import conditional_escape, escape
from django.utils.safestring import SafeString, mark_safe

register = template.Library()
Option = Mapping[str, Any]
# A widget's `optgroups`: a name if there is one, the options, and an index.
Groups = Sequence[tuple[str | None, Sequence[Option], int]]


@register.simple_tag
def draw_options(groups: Groups) -> SafeString:
    return _draw(groups, _option, '\n  <optgroup label="{}">{}\n  </optgroup>')


@register.simple_tag
def draw_inputs(groups: Groups) -> SafeString:
    """Radio buttons or checkboxes, each inside its label."""
    return _draw(groups, _input, "\n  <div><label>{}</label>{}\n  </div>")


def _draw(groups: Groups, draw: Callable[[Option], str], named: str) -> SafeString:
    parts = []
    for name, options, _ in groups:
        drawn = "".join(map(draw, options))
        parts.append(named.format(conditional_escape(name), drawn) if name else drawn)
    return mark_safe("".join(parts))


def _option(option: Option) -> str:
    return (
        f'\n  <option value="{escape(option["value"])}"{_attributes(option)}>'
        f"{conditional_escape(option['label'])}</option>\n"
    )


def _input(option: Option) -> str:
    target = f' for="{escape(option["attrs"]["id"])}"' if option["attrs"].get("id") else ""
    return (
        f'<div>\n    <label{target}><input type="{option["type"]}" name="{escape(option["name"])}"'
        f' value="{escape(option["value"])}"{_attributes(option)}>'
        f"\n {conditional_escape(option['label'])}</label>\n\n</div>"
    )


def _attributes(option: Option) -> str:
    return "".join(
        f" {name}" if value is True else f' {name}="{conditional_escape(value)}"'
        for name, value in option["attrs"].items()
        if value is not False
    )
