"""Template tags for dice and odds, built in to every template."""

import json
from fractions import Fraction
from functools import lru_cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from larp.base.tabletop.display import Face
from larp.base.tabletop.distributions import percentage

register = template.Library()
register.filter("as_json", json.dumps)
register.filter("percentage", percentage)

_SHAPES = (4, 6, 8, 10, 12, 20)
_LONG_DENOMINATOR = 10**8
_USES = {"plain": "", "kept": ", kept", "effect": ", the effect die", "spoiled": ", set aside"}


@register.filter
def fraction(odds: Fraction) -> str:
    """Draw a fraction, which may break after its stroke but not within a number."""
    if odds.denominator < _LONG_DENOMINATOR:
        return str(odds)
    return format_html("{}/<wbr>{}", str(odds.numerator), str(odds.denominator))


@register.simple_tag
@lru_cache(maxsize=1024)
def die(face: Face) -> SafeString:
    """Draw a die: its face if it was rolled, or its size if it is a rating."""
    is_rating = face.face is None
    name = f"d{face.sides}{'' if is_rating else f' showing {face.face}'}{_USES[face.use]}"
    return format_html(
        '<span class="die d{} {}{}" role="img" aria-label="{}">{}<b>{}</b></span>',
        face.sides,
        face.use,
        " rating" if is_rating else "",
        name,
        die_shape(face.sides),
        f"d{face.sides}" if is_rating else face.face,
    )


@register.simple_tag
@lru_cache(maxsize=32)
def die_shape(sides: int) -> SafeString:
    shape = f"d{sides}" if sides in _SHAPES else "round"
    return format_html(
        '<svg aria-hidden="true"><use href="{}#{}"/></svg>', static("dice.svg"), shape
    )
