"""A duel's small card, for all boards and the tavern."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from django.utils.safestring import SafeString

from dueling.duels.boards import Glance
from dueling.study.pictures import still_board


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
