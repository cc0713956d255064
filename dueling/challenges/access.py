"""Who may speak for whom in a challenge."""

from dueling.challenges.models import Challenge
from dueling.duels.access import partiality, require_impartial
from dueling.duels.sides import SIDES
from larp.base.refusals import Forbidden
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays


def referees(viewer: Viewer, challenge: Challenge) -> bool:
    return viewer.is_referee and partiality(viewer, *challenge.parties) is None


def own_sides(viewer: Viewer, challenge: Challenge) -> list[str]:
    return [side for side in SIDES if plays(viewer, challenge.duelist(side))]


def require_sides(viewer: Viewer, challenge: Challenge) -> list[str]:
    """The sides that the viewer acts for: their own, or both as an impartial referee."""
    if own := own_sides(viewer, challenge):
        return own
    if not viewer.is_referee:
        raise Forbidden("Only the two duelists and a referee may do that.")
    require_impartial(viewer, *challenge.parties)
    return list(SIDES)


def require_acts_for(viewer: Viewer, challenge: Challenge, character: Character) -> None:
    """Refuse anyone but the character's own player or an impartial referee."""
    if plays(viewer, character):
        return
    if not viewer.is_referee:
        raise Forbidden(f"That is for {character} or a referee to do.", "not_your_side")
    require_impartial(viewer, *challenge.parties)
