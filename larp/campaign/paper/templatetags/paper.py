"""Template tags for printed sheets and the tally grid."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from larp.base.progress import with_progress
from larp.campaign.learning.models import Learnable
from larp.campaign.paper.sheet_parts import Line
from larp.campaign.paper.web.grid import Cell

T = TypeVar("T")

register = template.Library()

MOST_BOXES = 60
_MOST_WIDE_BOXES = 20
_GROUP = 5
_TALLY_CELL = (
    '<div class="tally{disputed}"><bdi class="{kind}" aria-hidden="true">{subject}</bdi> '
    '<input id="{key}" name="{key}" value="{text}" inputmode="numeric" enterkeyhint="next" '
    'autocomplete="off" data-phone="{phone}" aria-label="{character}: {subject} on paper" '
    'aria-describedby="{key}.about"{invalid}> <small id="{key}.about">{about}</small>{choice}</div>'
)


@register.simple_tag
@lru_cache(maxsize=1024)
def tick_boxes(count: int, used: int = 0) -> SafeString:
    """Numbered boxes in fives, so that the last one crossed is the tally. Or a line to write on."""
    if count > MOST_BOXES:
        so_far = f" ({used} so far)" if used else ""
        return format_html('<span class="write-in">Used, of {}{}:</span>', count, so_far)
    boxes = [f"<b>{n}</b>" if n <= used else f"<i>{n}</i>" for n in range(1, count + 1)]
    groups = ("".join(boxes[start : start + _GROUP]) for start in range(0, count, _GROUP))
    return format_html(
        '<span class="boxes{}" role="img" aria-label="{} boxes, {} crossed">{}</span>',
        " roomy" if count <= _MOST_WIDE_BOXES else "",
        count,
        used,
        mark_safe("".join(f"<span>{group}</span>" for group in groups)),  # made of numbers alone
    )


@register.simple_tag
def ability_lines(lines: Iterable[Line]) -> SafeString:
    """A pack has thousands, and the same ones are on many cards."""
    return mark_safe("".join(_ability_line(*each) for each in lines))


@lru_cache(maxsize=1024)
def _ability_line(title: str, terms: str, summary: str) -> SafeString:
    markup = "<li><strong><bdi>{}</bdi></strong> {} <bdi>{}</bdi></li>"
    return format_html(markup, title, terms, summary)


@register.simple_tag(takes_context=True)
def learned_card(context: template.Context, thing: Learnable) -> SafeString:
    """The card of a thing, drawn once however many in the pack have learned it."""
    drawn, key = context.render_context, f"card of {thing.kind} {thing.pk}"
    if key not in drawn:
        values = {"thing": thing, "viewer": context["viewer"]}
        drawn[key] = render_to_string("learning/card.html", values)
    return mark_safe(str(drawn[key]))


@register.simple_tag
def tally_cell(cell: Cell) -> SafeString:
    """One field of the tally grid. A page has hundreds, which a template is slow to draw."""
    usage = cell.usage
    values = {"cell": cell, "usage": usage}
    return format_html(
        _TALLY_CELL,
        key=usage.key,
        disputed=" disputed" * usage.is_disputed,
        kind="stock" if usage.stock else "pool",
        subject=cell.subject,
        character=usage.character.name,
        text=cell.text,
        phone=usage.phone,
        invalid=mark_safe(' aria-invalid="true"' * bool(cell.error)),
        about=cell.about,
        choice=render_to_string("paper/tally_choice.html", values) if usage.differs else "",
    )


@register.filter
def in_progress(items: Sequence[T], doing: str) -> Iterable[T]:
    """The items of a long loop, which report their progress as it draws them."""
    return _Reporting(items, doing)


class _Reporting(Generic[T]):
    """`{% for %}` would turn a generator, which has no length, into a list before it began."""

    def __init__(self, items: Sequence[T], doing: str) -> None:
        self._items, self._doing = items, doing

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        return with_progress(self._items, len(self), self._doing)


@register.filter
def through(first: int, last: int) -> range:
    return range(first, last + 1)
