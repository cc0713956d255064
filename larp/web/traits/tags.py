"""Template tags for traits, built in to every template."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from larp.traits.wording import Brief

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=512)
def traits_in_brief(brief: Brief) -> SafeString:
    # Cached by content, so changed traits are never shown stale.
    return render_to_string("traits/brief.html", {"brief": brief})
