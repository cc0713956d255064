"""Template tags, built in to every template."""

import uuid
from datetime import datetime
from functools import cache, lru_cache
from html import escape
from zoneinfo import ZoneInfo

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from larp.base.qr import qr_svg
from larp.base.web.drafts import saved_drafts
from larp.campaign.campaigns.models import Campaign, Event
from larp.campaign.characters.models import caster_labels
from larp.campaign.formulas.diagrams import movement_diagram, movement_in_words
from larp.campaign.formulas.icons import MORE_ICONS
from larp.campaign.formulas.models import Formula
from larp.campaign.games import games

register = template.Library()
register.simple_tag(movement_diagram)
register.simple_tag(movement_in_words)


@register.simple_tag(takes_context=True)
def write_fields(context: Context) -> SafeString:
    """The hidden fields of a form that writes: the CSRF token, and a fresh operation id."""
    token = escape(str(context["csrf_token"]))
    return mark_safe(
        f'<input type="hidden" name="csrfmiddlewaretoken" value="{token}">'
        f'<input type="hidden" name="operation_id" value="{uuid.uuid4()}">'
    )


@register.simple_tag(takes_context=True)
def game_parts(context: Context, place: str) -> SafeString:
    """Draw what each game adds at this place of a page."""
    assert context.template is not None
    engine = context.template.engine
    with context.push(place=place):
        names = filter(None, (game.template_at(place) for game in games()))
        return mark_safe("".join(engine.get_template(name).render(context) for name in names))


@register.simple_tag(takes_context=True)
def draft_attributes(context: Context) -> SafeString:
    """For `<body>`: whose drafts the page keeps, which were saved, and which form it answers."""
    request, attributes = getattr(context, "request", None), {}
    if request and request.method == "POST":
        attributes["data-answers"] = request.POST.get("operation_id", "")
    if request and (owner := getattr(request, "draft_owner", None)):
        attributes["data-owner"] = str(owner)
        attributes["data-saved"] = " ".join(map(str, saved_drafts(request)))
    return mark_safe("".join(f' {name}="{escape(value)}"' for name, value in attributes.items()))


@register.simple_tag
@lru_cache(maxsize=512)
def icon(name: str, sprite: str = "icons") -> SafeString:
    """Draw an icon. Its sprite may instead come before its name, as in "menu/print"."""
    if "/" in name:
        sprite, name = name.split("/")
    address = sprite_url("more" if name in MORE_ICONS else sprite)
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', address, name
    )


@register.simple_tag
@cache
def sprite_url(name: str = "icons") -> str:
    return static(f"vendor/game-icons/{name}.svg")


@register.filter
def clock_at(moment: datetime, event: Event | None) -> str:
    """As the clocks read at the event, or else in the campaign's time zone."""
    local = timezone.localtime(moment, ZoneInfo(event.time_zone) if event else None)
    return f"{local:%a} {local.day} {local:%b, %H:%M}"


@register.simple_tag
def formula_card(formula: Formula, source: str = "") -> SafeString:
    return _render_card(tuple(formula.card().items()), source)


@lru_cache(maxsize=1024)
def _render_card(card: tuple[tuple[str, object], ...], source: str) -> SafeString:
    # Cached by content, so a changed formula is never shown stale.
    return render_to_string("formulas/card.html", {"formula": dict(card), "source": source})


@register.simple_tag
@lru_cache(maxsize=1024)
def spending_pad(pool_name: str, available: int) -> SafeString:
    """The one-tap amounts. Those that cannot be afforded are there, but disabled."""
    return format_html_join(
        "",
        '<button name="amount" value="{0}" aria-label="{0} {1}"{2}>{0}</button>',
        ((n, pool_name, " disabled" if n > available else "") for n in range(1, 11)),
    )


@register.simple_tag
def qr_code(text: str, title: str) -> SafeString:
    return qr_svg(text, title)


@register.filter
def caster_label(caster: str, campaign: Campaign) -> str:
    return caster_labels(campaign)[caster]


@register.filter
def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "\N{MINUS SIGN}")
