"""Template tags, built in to every template. What they draw is hidden from screen readers."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from larp.arena.art import pictures, symbols
from larp.arena.rules.cards import Card

register = template.Library()
register.simple_tag(pictures.board_picture)
register.simple_tag(pictures.battle_picture)


@register.simple_tag
def arena_art(*names: str) -> SafeString:
    return format_html(
        '<svg class="art" viewBox="0 0 100 100" aria-hidden="true">{}</svg>',
        symbols.uses(list(names)),
    )


@register.simple_tag
def bogle_art(look: str, level: int) -> SafeString:
    return arena_art(*symbols.bogle(look, level))


@register.simple_tag
def classic_art(race: str, *gear: str) -> SafeString:
    return arena_art(*symbols.classic(race, *gear))


@register.simple_tag
def fighter_art(card: Card) -> SafeString:
    return arena_art(*symbols.fighter(card))


@register.simple_tag
def rune_art(key: str) -> SafeString:
    return arena_art(*symbols.rune(key))
