from django import template
from django.template import Context

from larp.campaign.joining.queries import count_waiting

register = template.Library()


@register.inclusion_tag("joining/waiting.html", takes_context=True)
def waiting_applications(context: Context) -> dict[str, object]:
    """Tell staff that applications wait, if any do."""
    return {"count": count_waiting(context["viewer"]), "slug": context["slug"]}
