"""Taking duels on, receiving them from a phone, and settling those that conflict."""

from dueling.offline.services.receiving import Sending, name_duelists, receive
from dueling.offline.services.settling import VERDICTS, settle
from dueling.offline.services.taking import hand_back, take_on, take_on_game, take_on_round

__all__ = [
    "VERDICTS",
    "Sending",
    "hand_back",
    "name_duelists",
    "receive",
    "settle",
    "take_on",
    "take_on_game",
    "take_on_round",
]
