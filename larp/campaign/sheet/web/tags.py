"""Template tags for the pages that a whole camp fetches. They are built in to every template."""

from collections.abc import Hashable, Sequence
from uuid import UUID

from django import template
from django.template import RequestContext
from django.utils.safestring import SafeString, mark_safe

from larp.base.web.fragments import draw_fragment
from larp.campaign.formulas.queries import KnownFormula
from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.web.history import draw_history
from larp.campaign.web.pages import campaign_url
from larp.campaign.web.tags import formula_card, write_fields

register = template.Library()

# What a fragment says in place of the tag, whose values are never the same twice.
_WRITE_FIELDS = "<!-- write_fields -->"


@register.simple_tag(takes_context=True)
def fragment(context: RequestContext, name: str, **values: Hashable) -> SafeString:
    """Include a template that is kept once drawn. It sees only these values and `slug`."""
    first, *rest = draw_fragment(name, slug=context.get("slug"), **values).split(_WRITE_FIELDS)
    return mark_safe(first + "".join(write_fields(context) + each for each in rest))


@register.simple_tag(takes_context=True)
def page_url(context: RequestContext, route: str, row_id: UUID | None = None) -> str:
    """The address of a page of the campaign, in a third of the time that `url` takes."""
    return campaign_url(context["slug"], route, row_id)


@register.simple_tag
def grimoire_cards(grimoire: Sequence[KnownFormula]) -> SafeString:
    return mark_safe("".join(formula_card(each.formula, each.source) for each in grimoire))


@register.simple_tag(takes_context=True)
def history_list(context: RequestContext, rows: Sequence[tuple[Entry, bool]]) -> SafeString:
    return draw_history(rows, context["slug"], context["csrf_token"])
