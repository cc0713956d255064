"""The bestiary: the formulas that a character has faced."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character, Engagement
from larp.campaign.characters.queries import plays, require_own_or_staff
from larp.campaign.formulas.models import Formula, Sighting
from larp.campaign.formulas.queries import visible_formulas
from larp.campaign.learning.queries import require_no_rivalry


@dataclass
class Beast:
    first: Sighting
    # In how many duels it was faced.
    duels: int = 0


def add_sightings(
    contest: UUID,
    character: Character,
    opponent: Character,
    cards: Sequence[Mapping[str, Any]],
    foreign_codes: Collection[str] = (),
) -> None:
    """Record the formulas faced, inside `writing()`. A foreign code names none of ours."""
    codes = [card["code"] for card in cards if card["code"] not in foreign_codes]
    formulas = Formula.objects.filter(campaign=character.campaign_id, code__in=codes)
    ids = dict(formulas.values_list("code", "pk"))
    meeting = {"contest": contest, "character": character, "opponent": opponent}
    Sighting.objects.bulk_create(
        Sighting(**meeting, code=card["code"], formula_id=ids.get(card["code"]), card=card)
        for card in cards
    )
    publish(character.campaign_id, character.uuid)


def formulas_in_the_open(viewer: Viewer) -> QuerySet[Formula]:
    """The formulas that the viewer knows of, or could look up on some duel's board."""
    fielded = viewer.campaign.formulas.filter(pk__in=Sighting.objects.values("formula"))
    return visible_formulas(viewer) | fielded


def bestiary_of(viewer: Viewer, character: Character) -> list[Beast]:
    """A character's sightings, newest first, for their player and for staff.

    Staff who are dueling are not shown what their rival has fielded against others.
    """
    require_own_or_staff(viewer, character)
    require_no_rivalry(viewer, character)
    sightings = Sighting.objects.filter(character=character).select_related("opponent")
    if not plays(viewer, character):
        rivals = Engagement.objects.filter(rival__player=viewer.member).values("character")
        sightings = sightings.exclude(opponent__in=rivals)
    beasts: dict[object, Beast] = {}
    for each in sightings:
        kind = each.formula_id or (each.code, each.card["movement"])
        beasts.setdefault(kind, Beast(each)).duels += 1
    return list(reversed(beasts.values()))
