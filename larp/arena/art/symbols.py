"""Which of the sprite's symbols draw a thing."""

from collections.abc import Iterable
from functools import cache

from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from larp.arena.rules.boards import Board
from larp.arena.rules.cards import Card
from larp.arena.rules.runes import RUNES

OBSTACLES = ("rock", "stump", "rock", "barrel")
_ARMOURS = ("leather", "mail", "plate")


@cache
def arena_sprite_url() -> str:
    return static("arena.svg")


def uses(symbols: list[str]) -> SafeString:
    """SVG that lays each symbol over the one before."""
    return format_html_join("", '<use href="{}#{}"/>', ((arena_sprite_url(), s) for s in symbols))


def bogle(look: str, level: int) -> list[str]:
    return [f"{look}-{level}"]


def classic(race: str, *gear: str) -> list[str]:
    """A Classic fighter's layers. Armour goes under the head, so that a beard hangs over it."""
    worn = [key for key in gear if key in _ARMOURS]
    held = [key.replace("_", "-") for key in gear if key and key not in _ARMOURS]
    return [f"{race}-body", *worn, race, *held]


def fighter(card: Card) -> list[str]:
    return classic(card.kind, *card.gear) if card.calling else bogle(card.look, card.level)


def rune(key: str) -> list[str]:
    return [f"rune-{key}"]


def obstacle(q: int, r: int) -> list[str]:
    """The obstacle in a cell. Opposite cells have the same one, as the boards are mirrored."""
    return [OBSTACLES[(abs(q) + 2 * abs(r)) % len(OBSTACLES)]]


def for_script(cards: Iterable[Card], board: Board) -> dict[str, object]:
    """The symbols of all that a battle can show, keyed by what the API says of each thing."""
    return {
        "sprite": arena_sprite_url(),
        "fighters": {",".join([c.kind, str(c.level), *c.gear]): fighter(c) for c in cards},
        "runes": {key: rune(key) for key in RUNES},
        "obstacles": {f"{q},{r}": obstacle(q, r) for q, r in board.obstacles},
    }
