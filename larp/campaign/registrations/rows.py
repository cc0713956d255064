"""Reading the cells of an imported row. Each reader raises ValueError, with a sentence."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from django.core.exceptions import ValidationError

from larp.base.tables import parse_whole_number, quote
from larp.campaign.campaigns.models import Campaign, Member
from larp.campaign.characters.models import Character
from larp.campaign.fields import kinds
from larp.campaign.fields.models import Field
from larp.campaign.registrations.models import Registration
from larp.campaign.spreadsheets.cells import on_one_line, one_of, read_names, read_yes_or_no
from larp.campaign.spreadsheets.dates import iso_date
from larp.campaign.spreadsheets.roster.words import is_nothing, match_key, plain_number

_CREW = ("crew", "npc")
_STATE = one_of("state", "state", Registration.State)
_STATE_WORDS = {"waiting list": "waiting", "waitlist": "waiting", "cancelled": "withdrawn"}
_THOUSANDS_OR_DECIMALS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
# Each looks through every name, and a file of strangers needs only a few examples.
_MOST_SUGGESTIONS = 20


class People:
    """A campaign's people and their characters, by the names that a file gives them."""

    def __init__(self, campaign: Campaign) -> None:
        self.members = list(campaign.members.all())
        self._by_id = {str(each.uuid): each for each in self.members}
        self._by_pk = {each.pk: each for each in self.members}
        self._named: defaultdict[str, list[Member]] = defaultdict(list)
        for member in self.members:
            self._named[match_key(member.name)].append(member)
        self._characters: defaultdict[str, list[Character]] = defaultdict(list)
        for character in campaign.characters.exclude(player=None):
            self._characters[match_key(character.name)].append(character)
        self._suggestions = 0

    def player(self, cells: Mapping[str, str]) -> Member:
        name, character = cells.get("player", ""), cells.get("character", "")
        named = self._named.get(match_key(name), [])
        known = self._by_id.get(cells.get("player id", "").lower())
        # A row that was copied and given another's name still has the first one's id.
        if known and (not named or known in named):
            return known
        played = self._characters.get(match_key(character), [])
        playing = [self._by_pk[each.player_id] for each in played if each.player_id]
        if not name and not playing:
            raise ValueError("Give the player's name, or the name of a character that they play.")
        if name and not named:
            raise ValueError(f"Nobody here is called {quote(name)}. {self._advice(name)}")
        found = named or playing
        if len(found) > 1:
            found = [each for each in found if each in playing]
        if len(found) != 1:
            raise ValueError(
                f"More than one person could be {quote(name or character)}. "
                "Give both the player and the character, or the “player id” from an export."
            )
        return found[0]

    def part(self, player: Member, cell: str) -> dict[str, Any]:
        """What a cell under "character" changes."""
        for character in self._characters.get(match_key(cell), []):
            if character.player_id == player.pk:
                return {"character": character}
        if match_key(cell) in _CREW:
            return {"is_crew": True}
        if is_nothing(cell):
            return {}
        raise ValueError(f"{player} has no character called {quote(cell)}.")

    def _advice(self, name: str) -> str:
        self._suggestions += 1
        if self._suggestions <= _MOST_SUGGESTIONS:
            for key in get_close_matches(match_key(name[:80]), list(self._named), n=1, cutoff=0.75):
                return f"Did you mean {self._named[key][0]}?"
        return "Add them under “Staff and players”, or import the roster first."


def read_state(cell: str) -> str:
    return str(_STATE.read(_STATE_WORDS.get(match_key(cell), cell)))


def read_owed(cell: str) -> int:
    return 0 if match_key(cell) == "paid" else parse_whole_number(cell.strip("$£€ \xa0"))


def read_value(field: Field, cell: str, date_order: str) -> list[str]:
    """A field's value, as `kinds.clean` gives it. `date_order` is its column's, if that shows."""

    def order_of(date: str) -> str:
        if not date_order:
            raise ValueError(
                f"In {quote(date)}, is the day or the month first? Write it as 2031-05-02."
            )
        return date_order

    given: object = cell
    if field.has_choices:
        given = list(_choice_ids(field, cell))
    elif is_nothing(cell):
        return []
    elif field.kind == Field.Kind.YES_NO:
        given = read_yes_or_no(cell)
    elif field.kind == Field.Kind.DATE:
        given = iso_date(cell, order_of)
    elif field.kind == Field.Kind.TEXT:
        given = on_one_line(cell)
    elif field.kind == Field.Kind.NUMBER:
        if _THOUSANDS_OR_DECIMALS.fullmatch(cell):
            raise ValueError(
                f"{quote(cell)} could be thousands or decimals. "
                "Write only digits, or add a nought to the decimals."
            )
        given = plain_number(cell).replace(",", ".")
    try:
        return kinds.clean(field, given)
    except ValidationError as error:
        raise ValueError(f"{quote(cell)}: {error.messages[0]}") from None


def _choice_ids(field: Field, cell: str) -> Iterable[str]:
    known = {match_key(each.name): each for each in field.options}
    if match_key(cell) in known:
        names = [cell]
    else:
        names = [x for x in read_names(cell) if match_key(x) in known or not is_nothing(x)]
    for name in names:
        if match_key(name) not in known:
            offered = ", ".join(each.name for each in field.options if not each.is_removed)
            raise ValueError(f"{quote(name)} is not one of: {offered}.")
        yield str(known[match_key(name)].uuid)
