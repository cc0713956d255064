"""A duel's writes. Each takes `after`, the number of the last action that its sender has seen."""

from dueling.duels.services.moves import (
    answer_offer,
    call_referee,
    drop_call,
    make_offer,
    play,
    play_on,
    resign,
    share_device,
)
from dueling.duels.services.opening import begin_duel, start_duel
from dueling.duels.services.rulings import (
    add_time,
    end_duel,
    set_position,
    set_recess,
    start_clocks,
    take_back,
)

__all__ = [
    "add_time",
    "answer_offer",
    "begin_duel",
    "call_referee",
    "drop_call",
    "end_duel",
    "make_offer",
    "play",
    "play_on",
    "resign",
    "set_position",
    "set_recess",
    "share_device",
    "start_clocks",
    "start_duel",
    "take_back",
]
