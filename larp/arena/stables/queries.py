"""Finding stables and fighters, who may see and change them, and staff's list of them all."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import TypeVar, cast
from uuid import UUID

from larp.arena.rules.runes import RUNES
from larp.arena.stables.house import require_arena
from larp.arena.stables.models import Bogle, ClassicFighter, Fighter, RuneHolding
from larp.base.refusals import Forbidden, NotFound
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.labels import picker_labels
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import active_characters, plays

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


@dataclass(frozen=True)
class Summary:
    character: Character
    label: str
    bogles: int
    classics: int
    # A name for each copy.
    awarded_runes: list[str]


def survey(viewer: Viewer) -> list[Summary]:
    viewer.require(Role.STAFF)
    here = {"character__campaign": viewer.campaign}
    bogles, classics = (
        Counter(kind.objects.filter(**here, is_retired=False).values_list("character", flat=True))
        for kind in (Bogle, ClassicFighter)
    )
    runes: dict[int, list[str]] = defaultdict(list)
    for holding in RuneHolding.objects.filter(**here).order_by("rune"):
        runes[holding.character_id] += [RUNES[holding.rune].name] * holding.copies
    return [
        Summary(each, label, bogles[each.pk], classics[each.pk], runes[each.pk])
        for each, label in picker_labels(active_characters(viewer)).items()
    ]
