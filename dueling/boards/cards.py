"""A duel's small card, for all boards and the tavern."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from math import ceil
from uuid import UUID

from django.utils.safestring import SafeString, mark_safe

from dueling.duels.boards import Glance
from dueling.study.pictures import still_board
from larp.base.web.fragments import draw_fragment


@dataclass(frozen=True)
class Card:
    uuid: UUID
    is_calling: bool
    html: SafeString


def clock_face(seconds: int) -> str:
    """Format seconds as a clock, as static/js/boards/clocks.js goes on to show it."""
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def running_cards(glances: list[Glance], holders: Mapping[int, str] | None = None) -> list[Card]:
    """`holders` name the referee whose phone has a duel, by the duel's pk."""
    running = (glance for glance in glances if not glance.now.is_over)
    return [_card(glance, (holders or {}).get(glance.duel.pk)) for glance in running]


def _card(glance: Glance, taken_by: str | None) -> Card:
    now, state = glance.now, glance.proceedings
    marks = dict.fromkeys(now.last_squares, "last") | dict.fromkeys(now.check_squares[:1], "check")
    board = _board(*(tuple(each.items()) for each in (now.position["pieces"], marks, glance.icons)))
    latest = draw_fragment(
        "boards/latest.html",
        is_calling=bool(state.call),
        taken_by=taken_by,
        in_recess=state.in_recess,
        is_check=bool(now.check_squares),
        situation=glance.situation,
        latest=glance.latest,
    )
    html = "\n".join([_seat(glance, "black"), board, _seat(glance, "white"), latest])
    return Card(glance.duel.uuid, bool(state.call), mark_safe(html))


_Pairs = tuple[tuple[str, str], ...]


@lru_cache(maxsize=64)
def _board(pieces: _Pairs, marks: _Pairs, icons: _Pairs) -> SafeString:
    # Every move has all the boards fetched again, and changes one of them.
    return still_board(dict(pieces), dict(marks), "The board", dict(icons))


def _seat(glance: Glance, side: str) -> str:
    """Drawn here, since a running clock never reads the same twice and a template is slow."""
    state, dial = glance.proceedings, ""
    if clock := state.clock:
        left, counts = clock.left[side], "down" if clock.running == side else ""
        dial = (
            f'<span class="dial" role="timer" data-ms="{left}" data-counts="{counts}">'
            f"{clock_face(ceil(left / 1000))}</span>"
        )
    is_to_act = glance.now.position["to_act"] == side and not state.in_recess
    return (
        f'<p class="sitter{" to-act" * is_to_act}"><span class="unseen">{side}:</span>'
        f"<bdi>{escape(glance.duel.duelist(side).name)}</bdi> {dial}</p>"
    )
