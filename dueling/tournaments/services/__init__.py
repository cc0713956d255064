"""A tournament's writes. Those that pair take `version`, as their sender last saw it."""

from dueling.tournaments.services.entries import enter, withdraw
from dueling.tournaments.services.games import RESULTS, enter_result, take_back_award, waive_games
from dueling.tournaments.services.planning import create_tournament, stop, update_tournament
from dueling.tournaments.services.rounds import pair_again, pair_next, preview

__all__ = [
    "RESULTS",
    "create_tournament",
    "enter",
    "enter_result",
    "pair_again",
    "pair_next",
    "preview",
    "stop",
    "take_back_award",
    "update_tournament",
    "waive_games",
    "withdraw",
]
