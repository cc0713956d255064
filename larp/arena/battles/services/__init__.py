from larp.arena.services.challenging import accept, call_off, issue, set_terms
from larp.arena.services.opening import seat_both, start_against_computer, start_with_guest
from larp.arena.services.playing import act, end_abandoned, place_rest

__all__ = [
    "accept",
    "act",
    "call_off",
    "end_abandoned",
    "issue",
    "place_rest",
    "seat_both",
    "set_terms",
    "start_against_computer",
    "start_with_guest",
]
