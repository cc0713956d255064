"""Everyone's stables at a glance, for staff."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from larp.arena.rules.runes import RUNES
from larp.arena.stables.models import Bogle, ClassicFighter, RuneHolding
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.labels import picker_labels
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import active_characters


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
