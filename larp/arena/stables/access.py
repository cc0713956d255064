"""Who may see and change whose stable."""

from typing import TypeVar, cast
from uuid import UUID

from larp.arena.stables.house import require_arena
from larp.arena.stables.models import Fighter
from larp.base.refusals import Forbidden, NotFound
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays

F = TypeVar("F", bound=Fighter)


def get_keeper(viewer: Viewer, character_id: UUID) -> Character:
    """A stable's owner, for their player or staff only: it may hold types that are secret."""
    require_arena(viewer.campaign)
    character = viewer.campaign.characters.filter(uuid=character_id).first()
    if character is None or not _may_tend(viewer, character):
        raise NotFound("character")
    return character


def get_fighter(viewer: Viewer, kind: type[F], fighter_id: UUID) -> F:
    require_arena(viewer.campaign)
    fighters = kind._default_manager.filter(character__campaign=viewer.campaign)
    fighter = fighters.filter(uuid=fighter_id).select_related("character").first()
    if fighter is None or not _may_tend(viewer, fighter.character):
        raise NotFound("fighter")
    return cast(F, fighter)


def may_spend(viewer: Viewer, character: Character) -> bool:
    """Whether the viewer may spend a fighter's earnings: its player may, and staff for NPCs."""
    return plays(viewer, character) or (viewer.is_staff and character.player_id is None)


def require_spender(viewer: Viewer, character: Character) -> None:
    if not may_spend(viewer, character):
        raise Forbidden(f"Only the player of {character} equips and trains their fighters.")


def _may_tend(viewer: Viewer, character: Character) -> bool:
    return viewer.is_staff or plays(viewer, character)
