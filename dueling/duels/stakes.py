from dueling.duels.game import Game
from larp.campaigns.viewer import Viewer


def settle(viewer: Viewer, game: Game) -> None:
    """Called inside `writing()` whenever the duel's status or winner has changed."""
