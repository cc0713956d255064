"""Boards that are only looked at, and a duel's small card for all boards and the tavern.

They are drawn here, since a template takes too long over twenty of them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

import chess
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from dueling.duels.boards import Glance
from larp.campaign.web.tags import icon

_SQUARES = [
    (chess.square_name(s), "light" if chess.BB_SQUARES[s] & chess.BB_LIGHT_SQUARES else "dark")
    for s in map(chess.square_mirror, chess.SQUARES)
]


def still_board(
    pieces: Mapping[str, str],
    marks: Mapping[str, str],
    label: str,
    icons: Mapping[str, str] | None = None,
) -> SafeString:
    """Draw a board from White's seat. `marks` are classes by square; `icons` are by code."""
    cells = []
    for name, shade in _SQUARES:
        side, _, kind = pieces.get(name, "").partition(" ")
        art = (icons or {}).get(kind)
        classes = f"{shade} {marks[name]}" if name in marks else shade
        cells.append(_cell(classes, side, kind, art))
    return format_html(
        '<div class="board diagram" role="img" aria-label="{}">{}</div>',
        label,
        mark_safe("".join(cells)),
    )


@lru_cache(maxsize=2048)
def _cell(classes: str, side: str, kind: str, art: str | None) -> SafeString:
    """Draw a square. `art` is the icon of a summon, which stands on its code."""
    piece = ""
    if art:
        summon = '<span class="piece {} summon" data-label="{}">{}</span>'
        piece = format_html(summon, side, kind, icon(art))
    elif side:
        piece = format_html('<span class="piece {} {}">{}</span>', side, kind, icon(kind))
    return format_html('<span class="cell {}">{}</span>', classes, piece)


@dataclass(frozen=True)
class Seat:
    side: str
    name: str
    is_to_act: bool
    # Milliseconds, or None with no clock.
    left: int | None
    is_ticking: bool

    @property
    def reading(self) -> str:
        return clock_face(ceil((self.left or 0) / 1000))


@dataclass(frozen=True)
class Card:
    glance: Glance
    white: Seat
    black: Seat
    board: SafeString
    # The name of the referee who has taken it on.
    taken_by: str | None


def clock_face(seconds: int) -> str:
    """Format seconds as a clock, as static/js/boards/clocks.js goes on to show it."""
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def running_cards(glances: list[Glance], holders: Mapping[int, str] | None = None) -> list[Card]:
    """`holders` name the referee whose phone has a duel, by the duel's pk."""
    running = (glance for glance in glances if not glance.now.is_over)
    return [_card(glance, (holders or {}).get(glance.duel.pk)) for glance in running]


def _card(glance: Glance, taken_by: str | None) -> Card:
    now = glance.now
    marks = dict.fromkeys(now.last_squares, "last") | dict.fromkeys(now.check_squares[:1], "check")
    board = still_board(now.position["pieces"], marks, "The board", glance.icons)
    return Card(glance, _seat(glance, "white"), _seat(glance, "black"), board, taken_by)


def _seat(glance: Glance, side: str) -> Seat:
    state = glance.proceedings
    return Seat(
        side,
        glance.duel.duelist(side).name,
        is_to_act=glance.now.position["to_act"] == side and not state.in_recess,
        left=state.clock.left[side] if state.clock else None,
        is_ticking=bool(state.clock and state.clock.running == side),
    )
