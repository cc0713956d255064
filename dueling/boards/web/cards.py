"""A duel's small board, for the page of all boards and for the tavern."""

from dataclasses import dataclass
from math import ceil

from django.utils.safestring import SafeString

from dueling.boards.web.still_boards import still_board
from dueling.duels.boards import Glance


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


def clock_face(seconds: int) -> str:
    """Format seconds as a clock, as static/js/boards/clocks.js goes on to show it."""
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def running_cards(glances: list[Glance]) -> list[Card]:
    return [_card(glance) for glance in glances if not glance.now.is_over]


def _card(glance: Glance) -> Card:
    now = glance.now
    marks = dict.fromkeys(now.last_squares, "last") | dict.fromkeys(now.check_squares[:1], "check")
    board = still_board(now.position["pieces"], marks, "The board", glance.icons)
    return Card(glance, _seat(glance, "white"), _seat(glance, "black"), board)


def _seat(glance: Glance, side: str) -> Seat:
    state = glance.proceedings
    return Seat(
        side,
        glance.duel.duelist(side).name,
        is_to_act=glance.now.position["to_act"] == side and not state.in_recess,
        left=state.clock.left[side] if state.clock else None,
        is_ticking=bool(state.clock and state.clock.running == side),
    )
