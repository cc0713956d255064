"""Who may play a duel, and who may referee it. Any member of the campaign may watch one."""

from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.sides import SIDES
from larp.base.refusals import Forbidden, Invalid
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.campaign.learning.queries import require_no_rivalry


def require_impartial(viewer: Viewer, *duelists: Character) -> None:
    """Refuse a referee who is a duelist, or a duelist's rival elsewhere: they see both hands."""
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


def own_sides(viewer: Viewer, duel: Duel) -> tuple[str, ...]:
    return tuple(side for side in SIDES if plays(viewer, duel.duelist(side)))


def require_sides(viewer: Viewer, game: LoadedDuel) -> tuple[str, ...]:
    """Whom the viewer acts for: their own side, or both on a shared device or as referee."""
    if own := own_sides(viewer, game.duel):
        return tuple(SIDES) if game.proceedings.shared_on in own else own
    if not viewer.is_referee:
        raise Forbidden("Only the two duelists and a referee act in a duel.")
    require_impartial(viewer, game.duel.white, game.duel.black)
    return tuple(SIDES)


def speaking_side(viewer: Viewer, game: LoadedDuel, side: str | None) -> str:
    """The side that the viewer named, if they act for it. With none named, their own."""
    sides, own = require_sides(viewer, game), own_sides(viewer, game.duel)
    if side is None and len(own) == 1:
        return own[0]
    if side not in SIDES:
        raise Invalid.field("side", "Say for which side: white or black.")
    if side not in sides:
        raise Forbidden(f"You do not play {side.capitalize()}.", "not_your_side")
    return side
