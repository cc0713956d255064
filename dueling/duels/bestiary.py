from dueling.duels.game import Game


def note_sightings(game: Game) -> None:
    """Called inside `writing()` after every opening, action, correction and result."""
