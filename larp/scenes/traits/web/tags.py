"""Template tags for traits, built in to every template."""

from django import template
from django.utils.safestring import SafeString

from larp.base.web.fragments import draw_fragment
from larp.campaign.campaigns.viewer import Viewer
from larp.scenes.traits.clock_corrections import is_behind_saved_harm
from larp.scenes.traits.pending_rulings import count_awaiting
from larp.scenes.traits.summaries import Brief

register = template.Library()


@register.simple_tag
def traits_in_brief(brief: Brief) -> SafeString:
    return draw_fragment("traits/brief.html", brief=brief)


@register.inclusion_tag("traits/notices.html")
def harm_notices(viewer: Viewer) -> dict[str, object]:
    """For staff: what on the page of lasting harm waits for them."""
    return {
        "slug": viewer.campaign.slug,
        "awaiting": count_awaiting(viewer),
        "is_behind": is_behind_saved_harm(viewer.campaign),
    }
