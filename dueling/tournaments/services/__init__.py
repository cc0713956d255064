"""A tournament's writes. Those that pair take `version`, as their sender last saw it."""

from dueling.tournaments.services.games import RESULTS, enter_result, take_back_award, waive_games
from dueling.tournaments.services.lifecycle import (
    create_tournament,
    enter,
    stop,
    update_tournament,
    withdraw,
)
from dueling.tournaments.services.rounds import (
    draft_next,
    keep_apart,
    let_meet,
    pair_again,
    pair_next,
    preview_key,
    swap,
)

__all__ = [
    "RESULTS",
    "create_tournament",
    "draft_next",
    "enter",
    "enter_result",
    "keep_apart",
    "let_meet",
    "pair_again",
    "pair_next",
    "preview_key",
    "stop",
    "swap",
    "take_back_award",
    "update_tournament",
    "waive_games",
    "withdraw",
]
