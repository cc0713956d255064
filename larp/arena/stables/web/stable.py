"""A character's stable, and staff's list of them all."""

from collections import Counter
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.arena.rules.bogle_types import TYPES
from larp.arena.rules.runes import RUNES, effect
from larp.arena.stables.access import get_keeper
from larp.arena.stables.collection import collection_of
from larp.arena.stables.overview import survey
from larp.arena.stables.unlockables import all_unlockables, as_type
from larp.arena.stables.web.pages import arena_page
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import own_characters, plays
from larp.campaign.web.pages import go


@arena_page(Role.PLAYER)
def stable_page(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_keeper(viewer, character_id)
    stable = collection_of(character)
    copies = Counter(stable.runes)
    adopted = {each.row.unlockable_id for each in stable.every_bogle}
    own = own_characters(viewer) if plays(viewer, character) else ()
    context = {
        "character": character,
        "stable": stable,
        "starter_looks": list(TYPES),
        "runes": [(RUNES[key], n, effect(key, stable.settings)) for key, n in copies.items()],
        "runes_to_find": [rune.name for key, rune in RUNES.items() if key not in copies],
        "new_types": [as_type(t) for t in character.unlocked_types.all() if t.pk not in adopted],
        "retired": [e for e in [*stable.every_bogle, *stable.every_classic] if e.row.is_retired],
        "others": [other for other in own if other != character],
    }
    return render(request, "stables/stable.html", context)


@arena_page(Role.PLAYER)
def my_stable(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    own = sorted(own_characters(viewer), key=lambda character: not character.is_active)
    if own:
        return go(viewer, "stable", own[0].uuid)
    return go(viewer, "stables") if viewer.is_staff else render(request, "stables/none.html")


@arena_page(Role.STAFF)
def stable_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    rows = all_unlockables(viewer).prefetch_related("holders")
    context = {"types": [(row, as_type(row)) for row in rows], "stables": survey(viewer)}
    return render(request, "stables/list.html", context)
