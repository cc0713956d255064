from dueling.duels.blank_cards import BLANK_CARDS
from dueling.table.views import Json


def study_context(state: Json, api_url: str) -> Json:
    """What `study/board.html` needs: a board's state, and the address of its `StudyEndpoint`."""
    return {"state": state, "api_url": api_url, "blank_cards": BLANK_CARDS}
