"""Template tags for traits, built in to every template."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from larp.campaign.campaigns.viewer import Viewer
from larp.scenes.traits.clock_corrections import is_behind_saved_harm
from larp.scenes.traits.pending_rulings import count_awaiting
from larp.scenes.traits.summaries import Brief

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=512)
def traits_in_brief(brief: Brief) -> SafeString:
    # Cached by content, so changed traits are never shown stale.
    return render_to_string("traits/brief.html", {"brief": brief})


@register.inclusion_tag("traits/notices.html")
def harm_notices(viewer: Viewer) -> dict[str, object]:
    """For staff: what on the page of lasting harm waits for them."""
    return {
        "slug": viewer.campaign.slug,
        "awaiting": count_awaiting(viewer),
        "is_behind": is_behind_saved_harm(viewer.campaign),
    }
