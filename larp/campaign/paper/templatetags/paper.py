"""Template tags for printed sheets."""

from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

MOST_BOXES = 60
_MOST_WIDE_BOXES = 20
_GROUP = 5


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


@register.filter
def through(first: int, last: int) -> range:
    return range(first, last + 1)
