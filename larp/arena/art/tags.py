"""Template tags, built in to every template. What they draw is hidden from screen readers.

The small pictures of a board are only looked at, and take arena_art.css.
"""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from larp.arena.art import symbols
from larp.arena.rules import modes
from larp.arena.rules.boards import Board
from larp.arena.rules.cards import Card
from larp.arena.rules.hexes import Cell
from larp.arena.rules.state import Battle, Fighter

# Neighbouring cells are this far apart, and rows this far.
_STEP = 100
_ROW = 87
_MARGIN = 20
_CORNERS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_HEALTH_BAR = 60
# Each side's base has a shape of its own as well as a colour.
_BASE_ROUNDING = (48, 12)

register = template.Library()


def board_picture(board: Board) -> SafeString:
    homes = [_dots(board.home(side), f"side-{side}") for side in (0, 1)]
    return _picture(board, homes, [])


def battle_picture(battle: Battle) -> SafeString:
    board, mode = battle.setup.board, battle.setup.mode
    marks = [_dots(modes.hill(battle), "hill")]
    if mode == "relic" or battle.phase in ("draft", "deploy"):
        marks += [_dots(board.home(side), f"side-{side}") for side in (0, 1)]
    things = [(each.cell, _fighter(battle, each)) for each in battle.fighters if each.cell]
    if battle.relic:
        things.append((battle.relic, _figure(["relic"], 96)))
    return _picture(board, marks, things)


def _picture(
    board: Board, marks: list[SafeString], things: list[tuple[Cell, SafeString]]
) -> SafeString:
    obstacles = [(cell, _figure(symbols.obstacle(*cell), 104)) for cell in board.obstacles]
    # What is nearer the bottom stands in front.
    standing = sorted([*obstacles, *things], key=lambda each: each[0][1])
    reach = board.radius + 0.8
    across, down = (round(reach * length) + _MARGIN for length in (_STEP, _ROW))
    return format_html(
        '<svg class="board-picture" viewBox="{}" aria-hidden="true">'
        '<polygon class="ground" points="{}"/>{}{}</svg>',
        f"{-across} {-down} {2 * across} {2 * down}",
        " ".join(_point(q * reach, r * reach) for q, r in _CORNERS),
        format_html_join("", "{}", ((each,) for each in [_dots(board.cells), *marks])),
        format_html_join(
            "",
            '<g transform="translate({})">{}</g>',
            ((_point(*cell), drawing) for cell, drawing in standing),
        ),
    )


def _point(q: float, r: float) -> str:
    return f"{round((q + r / 2) * _STEP)},{round(r * _ROW)}"


def _dots(cells: Iterable[Cell], kind: str = "") -> SafeString:
    path = "".join(f"M{_point(*cell)}h0" for cell in cells)
    return format_html('<path class="cells {}" d="{}"/>', kind, path)


def _figure(names: list[str], size: int, x: int = 0, y: int = -8) -> SafeString:
    """Centred on `x` and `y`, which are measured from the middle of its cell."""
    box = '<svg x="{0}" y="{1}" width="{2}" height="{2}">{3}</svg>'
    return format_html(box, x - size // 2, y - size // 2, size, symbols.uses(names))


def _fighter(battle: Battle, fighter: Fighter) -> SafeString:
    layers = [_figure(symbols.fighter(fighter.card), 104)]
    if fighter.is_chief:
        layers.append(_figure(["crown"], 46, -30, -50))
    if battle.carrier == fighter.id:
        layers.append(_figure(["relic"], 60, 34, -36))
    return format_html(
        '<rect class="base side-{side}{active}" x="-46" y="-44" width="92" height="88" rx="{rx}"/>'
        '{layers}<path class="wounds" d="M-30,42h{full}"/><path class="health" d="M-30,42h{hp}"/>',
        side=fighter.side,
        active=" active" if fighter is battle.active else "",
        rx=_BASE_ROUNDING[fighter.side],
        layers=format_html_join("", "{}", ((each,) for each in layers)),
        full=_HEALTH_BAR,
        hp=_HEALTH_BAR * fighter.hp // fighter.card.hp,
    )


register.simple_tag(board_picture)
register.simple_tag(battle_picture)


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
