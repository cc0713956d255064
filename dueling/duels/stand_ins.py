from dueling.duels.game import Game


def legend(game: Game) -> list[dict[str, str]]:
    """Rows of `side`, `code` and `stand_in` (words to show), in order of first appearance."""
    return []
