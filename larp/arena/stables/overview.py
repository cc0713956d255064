"""Everyone's stables at a glance, for staff."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.characters.labels import picker_labels
from larp.characters.models import Character
from larp.characters.queries import active_characters
from larp.stables.models import Bogle, ClassicFighter, RuneHolding
from larp.tabletop.arena.runes import RUNES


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
