from larp.arena.battles.services.actions import act, end_abandoned, place_rest
from larp.arena.battles.services.challenges import accept, call_off, issue, set_terms
from larp.arena.battles.services.new_battles import (
    seat_both,
    start_against_computer,
    start_with_guest,
)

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
