"""Boards that are only looked at. A template takes too long over twenty of them."""

from collections.abc import Mapping
from functools import lru_cache

import chess
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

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
        cells.append(_cell(classes, side, "summon" if art else kind, art or kind))
    return format_html(
        '<div class="board diagram" role="img" aria-label="{}">{}</div>',
        label,
        mark_safe("".join(cells)),
    )


@lru_cache(maxsize=2048)
def _cell(classes: str, side: str, kind: str, art: str) -> SafeString:
    piece = side and format_html('<span class="piece {} {}">{}</span>', side, kind, icon(art))
    return format_html('<span class="cell {}">{}</span>', classes, piece)
