"""Boards that are only looked at.

Their squares are drawn here, since a template takes too long over twenty boards.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import atan2, degrees, hypot
from typing import Any

import chess
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from dueling.table.sides import SIDES
from dueling.table.study_board import Marks
from larp.campaign.web.tags import icon

_SQUARES = [
    (chess.square_name(s), "light" if chess.BB_SQUARES[s] & chess.BB_LIGHT_SQUARES else "dark")
    for s in map(chess.square_mirror, chess.SQUARES)
]


@dataclass(frozen=True)
class Picture:
    """A position with its coordinates and arrows, for `study/picture.html`."""

    board: SafeString
    files: Sequence[str]
    ranks: Sequence[str]
    # Each one's transform and outline, in SVG.
    arrows: Sequence[tuple[str, str]]


def picture(
    position: Mapping[str, Any],
    cards: Mapping[str, Mapping[str, Any]],
    *,
    label: str,
    marks: Marks | None = None,
    last: Sequence[str] = (),
    check: Sequence[str] = (),
    faults: Sequence[str] = (),
    targets: Sequence[str] = (),
    flipped: bool = False,
) -> Picture:
    """Draw a position in JSON. A screen reader is given `label`, and then where each piece stands.

    `last`, `check`, `faults` and `targets` are squares, marked as the real board marks them.
    """
    marks, pieces = marks or Marks(), position["pieces"]
    marked = {"last": last, "check": check, "at-fault": faults, "target": targets}
    marked |= {"goal": marks.goal, "hinted": marks.hint}
    classes = {
        square: " ".join(name for name in marked if square in marked[name])
        for squares in marked.values()
        for square in squares
    }
    spoken = " ".join([f"{label.rstrip('.')}.", *(_army(pieces, cards, side) for side in SIDES)])
    icons = {code: card["icon"] for code, card in cards.items()}
    step = -1 if flipped else 1
    files, ranks = chess.FILE_NAMES[::step], chess.RANK_NAMES[::-step]
    arrows = [
        _arrow(*((files.index(file), ranks.index(rank)) for file, rank in map(tuple, ends)))
        for ends in marks.arrows
    ]
    board = still_board(pieces, classes, spoken, icons, flipped=flipped)
    return Picture(board, files, ranks, arrows)


def still_board(
    pieces: Mapping[str, str],
    marks: Mapping[str, str],
    label: str,
    icons: Mapping[str, str] | None = None,
    *,
    flipped: bool = False,
) -> SafeString:
    """Draw the bare squares. `marks` are classes by square; `icons` are by code."""
    cells = []
    for name, shade in reversed(_SQUARES) if flipped else _SQUARES:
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


def _army(pieces: Mapping[str, str], cards: Mapping[str, Mapping[str, Any]], side: str) -> str:
    standing = []
    for square, piece in sorted(pieces.items()):
        owner, _, kind = piece.partition(" ")
        if owner == side:
            standing.append(f"{cards[kind]['name'] if kind in cards else kind} on {square}")
    return f"{side.capitalize()}: {', '.join(standing) or 'nothing'}."


def _arrow(start: tuple[int, int], end: tuple[int, int]) -> tuple[str, str]:
    """In tenths of a square, from a column and row to another. arrows.js draws the same shape."""
    across, down = end[0] - start[0], end[1] - start[1]
    place = f"translate({start[0] * 10 + 5} {start[1] * 10 + 5})"
    neck = hypot(across, down) * 10 - 5
    return (
        f"{place} rotate({degrees(atan2(down, across)):.1f})",
        f"M3 -.8H{neck:.1f}v-1.6l4 2.4-4 2.4v-1.6H3z",
    )
