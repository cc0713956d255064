"""Which of the sprite's symbols draw a thing. static/js/arena_art.js chooses the same ones."""

from functools import cache

from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from larp.tabletop.arena.cards import Card

OBSTACLES = ("rock", "stump", "rock", "barrel")
_ARMOURS = ("leather", "mail", "plate")


@cache
def arena_sprite_url() -> str:
    return static("arena.svg")


def uses(symbols: list[str]) -> SafeString:
    """Each is laid over the one before."""
    return format_html_join("", '<use href="{}#{}"/>', ((arena_sprite_url(), s) for s in symbols))


def bogle(look: str, level: int) -> list[str]:
    return [f"{look}-{level}"]


def classic(race: str, *gear: str) -> list[str]:
    """Armour goes under the head, so that a beard hangs over it."""
    worn = [key for key in gear if key in _ARMOURS]
    held = [key.replace("_", "-") for key in gear if key and key not in _ARMOURS]
    return [f"{race}-body", *worn, race, *held]


def fighter(card: Card) -> list[str]:
    return classic(card.kind, *card.gear) if card.calling else bogle(card.look, card.level)


def obstacle(q: int, r: int) -> list[str]:
    """Varied, yet the same at opposite cells, as the boards are."""
    return [OBSTACLES[(abs(q) + 2 * abs(r)) % len(OBSTACLES)]]
