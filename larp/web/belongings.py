from larp.campaigns.models import GameDay
from larp.campaigns.viewer import Viewer
from larp.characters.models import Character


def belongings(viewer: Viewer, character: Character, today: GameDay) -> dict[str, object]:
    """The context of `sheet/belongings.html`."""
    return {}
