"""What a referee is asked before a file is imported. Each is a refusal until it is confirmed."""

import json
import re
from collections.abc import Mapping

from django.db.models import Q

from dueling.duels.models import SIDES, Duel, other
from dueling.rules.fields import LONGEST_NAME, Json
from dueling.rules.status import Status
from dueling.rules.words import quote
from larp.base.refusals import Conflict
from larp.base.validation import name_key
from larp.campaign.characters.models import Character

OTHER_NAMES, ALREADY_IMPORTED = QUESTIONS = ("other_names", "already_imported")
_OCCASION_TAGS = ("Id", "Event", "Site", "Date", "Time", "Round", "Board")


class ImportQuestion(Conflict):
    """A doubt that the referee may overrule, by sending the file again with its code."""

    def __init__(self, code: str, message: str, *, is_reversed: bool = False) -> None:
        super().__init__(code, message)
        # Whether changing the two duelists over would settle it.
        self.is_reversed = is_reversed


def require_same_duelists(tags: Json, chosen: Mapping[str, Character]) -> None:
    """Ask if the file gives a side to the other duelist, or to another of the campaign."""
    names = {side: str(tags.get(side.capitalize(), "")) for side in SIDES}
    said = " and ".join(f"{quote(n)} as {side.capitalize()}" for side, n in names.items() if n)
    choice = f"You chose {chosen['white']} as White and {chosen['black']} as Black."
    everyone = chosen["white"].campaign.characters.values_list("name", flat=True)
    taken = set(map(_words, everyone)) - {frozenset()}
    for side, name in names.items():
        if _likeness(name, chosen[other(side)]) > _likeness(name, chosen[side]):
            message = f"The file has them the other way round, with {said}. {choice}"
            raise ImportQuestion(OTHER_NAMES, message, is_reversed=True)
    for side, name in names.items():
        if _words(name) in taken - {_words(chosen[side].name), _words(chosen[side].player_name)}:
            raise ImportQuestion(OTHER_NAMES, f"The file has {said}. {choice}")


def _words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\s,.?]+", name_key(name)))


def _likeness(name: str, character: Character) -> float:
    """How like a name is to a character's or their player's, from 0 to 1.

    One must contain the other.
    """
    written = _words(name)
    return max(
        len(written & own) / len(written | own)
        if written and (written <= own or own <= written)
        else 0
        for own in map(_words, (character.name, character.player_name))
    )


def occasion_of(tags: Json) -> dict[str, str]:
    """The tags that tell one duel from another with the same moves. PGN writes ? for unknown."""
    values = {
        name: json.dumps(tags[name])[:LONGEST_NAME] for name in _OCCASION_TAGS if name in tags
    }
    return {name: value for name, value in values.items() if value.strip('"?.-: ')}


def require_new(white: Character, black: Character, digest: str, occasion: dict[str, str]) -> None:
    """Ask if an earlier import has this `Id`, or these moves and nothing to tell them apart."""
    alike = Q(white=white, black=black, settings__imported=digest)
    if "Id" in occasion:
        pair = white, black
        alike |= Q(white__in=pair, black__in=pair, settings__has_key="occasion")
    for settings in (
        Duel.objects.filter(alike).exclude(status=Status.VOID).values_list("settings", flat=True)
    ):
        earlier = settings.get("occasion", {})
        shared = occasion.keys() & earlier.keys()
        if "Id" in shared:
            is_same = occasion["Id"] == earlier["Id"]
        else:
            is_same = settings["imported"] == digest and all(
                occasion[n] == earlier[n] for n in shared
            )
        if is_same:
            message = f"A duel just like this has been imported for {white} and {black} already."
            raise ImportQuestion(ALREADY_IMPORTED, message)
