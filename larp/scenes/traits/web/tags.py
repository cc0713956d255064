"""Template tags for traits, built in to every template."""

from django import template
from django.utils.safestring import SafeString

from larp.base.web.fragments import draw_fragment
from larp.campaign.campaigns.viewer import Viewer
from larp.scenes.traits.clock_corrections import is_behind_saved_harm
from larp.scenes.traits.pending_rulings import count_awaiting
from larp.scenes.traits.summaries import Brief, TraitSummary

register = template.Library()


@register.simple_tag
def traits_in_brief(brief: Brief) -> SafeString:
    return draw_fragment("traits/brief.html", brief=brief)


@register.simple_tag
def harmed_row(slug: str, summary: TraitSummary) -> SafeString:
    character = summary.character
    return draw_fragment(
        "traits/harmed.html",
        slug=slug,
        system=summary.rules.key,
        character_id=character.uuid,
        name=str(character),
        player=str(character.player or "NPC"),
        is_in_scene=summary.is_in_scene,
        harms=summary.harms,
    )


@register.inclusion_tag("traits/notices.html")
def harm_notices(viewer: Viewer) -> dict[str, object]:
    """For staff: what on the page of lasting harm waits for them."""
    return {
        "slug": viewer.campaign.slug,
        "awaiting": count_awaiting(viewer),
        "is_behind": is_behind_saved_harm(viewer.campaign),
    }
