"""Who may referee a duel. Any member of the campaign may watch one."""

from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.characters.models import Character
from larp.characters.queries import plays
from larp.core.refusals import Forbidden
from larp.grimoire.queries import require_no_rivalry


def require_impartial(viewer: Viewer, *duelists: Character) -> None:
    """A referee sees both hands, so must be neither a duelist nor a duelist's rival elsewhere."""
    viewer.require(Role.REFEREE)
    for character in duelists:
        if plays(viewer, character):
            raise Forbidden(
                f"You play {character}, so someone else must referee this duel.", "own_duel"
            )
    for character in duelists:
        require_no_rivalry(viewer, character)


def partiality(viewer: Viewer, *duelists: Character) -> str | None:
    """Why the viewer may not referee these duelists, or None if they may."""
    try:
        require_impartial(viewer, *duelists)
    except Forbidden as refusal:
        return refusal.message
    return None
