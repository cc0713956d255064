"""The demo's duels, played by a seeded and rather greedy wizard."""

import random

from dueling import rules
from dueling.duels import services
from dueling.duels.game import Game
from dueling.duels.models import Duel
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer

# White, Black, tradition, the most actions to play, and how it ends if it has not by then.
_DUELS = (
    ("Marrow the Patient", "Brannoch", "arcane", 120, ("resignation", "white", "")),
    ("Sefa Dawnmantle", "Old Mother Pell", "running", 120, ("resignation", "black", "")),
    ("Gudrun Ninefingers", "Ysolde Varrow", "arcane", 24, ("resignation", "black", "")),
    ("Teodor Ash", "Brother Quill", "arcane", 18, ("ruling", None, "Raiders upset the board.")),
    ("Lady Averil Crake", "The Salt Warden", "arcane", 3, None),
    ("Zahir al-Miqdad", "Dacian Thrush", "running", 16, None),
    ("Ysolde Varrow", "Oriel Saltmarsh", "arcane", 18, None),
)


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    referee = crew[Role.REFEREE]
    by_name = {character.name: character for character in referee.campaign.characters.all()}
    for white, black, tradition, length, ending in _DUELS:
        duel = services.start_duel(referee, by_name[white], by_name[black], tradition)
        duel, number = _play(referee, duel, length, random.Random(white + black))
        if ending and not duel.is_over:
            services.end_duel(referee, duel, number, *ending)


def _play(referee: Viewer, duel: Duel, length: int, luck: random.Random) -> tuple[Duel, int]:
    board, number = Game(duel).resume(), 0
    while number < length and not board.is_over:
        actions = sorted(board.legal_actions(), key=str)
        action = max(actions, key=lambda each: _appeal(board, each) + luck.random() * 3)
        board.push(action)
        duel = services.play(referee, duel, number, str(action))
        number += 1
    return duel, number


def _appeal(board: rules.Duel, action: rules.Action) -> float:
    """Mate above all. Then captures and dear summons, but not onto a square under attack."""
    if action == rules.DONE:
        return -10
    if isinstance(action, rules.Summon):
        return 2 + board.setup.duelist(board.to_act).grimoire[action.code].cost / 3
    assert isinstance(action, rules.Move)
    gain = _worth(board, action.to_square) + (8 if action.promotion else 0)
    risk = _worth(board, action.from_square)
    board.push(action)
    replies = board.legal_actions()
    if board.status == "checkmate":
        gain += 100
    elif any(
        isinstance(each, rules.Move) and each.to_square == action.to_square for each in replies
    ):
        gain -= risk
    elif board.is_check():
        gain += 2
    board.pop()
    return gain


def _worth(board: rules.Duel, square: int) -> int:
    piece = board.position.pieces.get(square)
    if piece is None:
        return 0
    return board.setup.duelist(piece.color).grimoire[piece.kind].cost if piece.is_summon else 2
