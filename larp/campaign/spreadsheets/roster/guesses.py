"""What a column that the campaign has no place for is likely to be."""

import re
from collections import defaultdict
from collections.abc import Sequence

from larp.base.names import plain_name
from larp.campaign.fields import kinds
from larp.campaign.fields.models import Field
from larp.campaign.spreadsheets.roster.words import is_nothing, plain_number

_MOST_CHOICES = 12
_LONGEST_CHOICE = 40


def _starts(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(words.split(', '))})")


_PRIVATE = _starts(
    r"medic, allerg, health\b(?! points), emergency, contact, phone, telephone, mobile, cell\b, "
    r"address, e ?mail, next of kin, guardian, parent, birth, dob\b, diet, disab, accessib, "
    "trigger, insur, doctor, condition, post ?code, zip, legal name, epipen, asthma"
)
_OF_PLAYERS = _starts(
    r"player, member, pronoun, waiver, consent, ticket, paid, payment, fee\b, cabin, tent\b, "
    "bunk, meal, discord, volunteer, deadline, timestamp, shirt"
)
_NOT_AMOUNTS = _starts(r"no\b, nr\b, number, id\b, code")
_CHOICES = _starts(r"race\b, species, culture, class\b, faction, nation, homeland, ticket")
_LONG = _starts("notes, background, backstory, history, description, presentation, medic")
_SPENT = _starts(r"silver, gold\b, copper, coins?\b, money, crowns\b, unspent")
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}|-?(0|[1-9][0-9]{0,8})\.[0-9]?[1-9]")
_AMOUNT = re.compile(r"[0-9]{1,6}([.,]0)?|[0-9]{1,3}[,. \xa0\u202f][0-9]{3}")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}( 00:00(:00)?)?")
_YES_OR_NO = {"y", "n", "yes", "no", "true", "false", "x"}


def guess_field(
    heading: str, cells: Sequence[str], players: Sequence[str], is_theirs: bool
) -> Field:
    """An unsaved field for a column. `players` has each row's, and "" for an NPC.

    `is_theirs` says that a player with no character has filled it in.
    """
    words, filled = plain_name(heading), [cell for cell in cells if not is_nothing(cell)]
    is_private = bool(_PRIVATE.search(words)) or any(
        re.fullmatch(r"\S+@\S+\.\w+", cell) for cell in filled[:50] if len(cell) < 100
    )
    by_player = defaultdict(set)
    for player, cell in zip(players, cells, strict=True):
        if not is_nothing(cell):
            by_player[player].add(cell)
    fits = any(players) and "" not in by_player and all(len(x) == 1 for x in by_player.values())
    sounds_theirs = (is_private or _OF_PLAYERS.search(words)) and "character" not in words
    is_of_players = is_theirs or (fits and sounds_theirs)
    return Field(
        kind=_kind(words, filled, is_private),
        is_private=is_private,
        belongs_to=Field.BelongsTo.PLAYER if is_of_players else Field.BelongsTo.CHARACTER,
    )


def sounds_like_a_pool(heading: str, cells: Sequence[str]) -> bool:
    amounts = (is_nothing(cell) or _AMOUNT.fullmatch(plain_number(cell)) for cell in cells)
    return bool(_SPENT.search(plain_name(heading))) and all(amounts)


def _kind(words: str, filled: Sequence[str], is_private: bool) -> str:
    distinct = {cell.casefold() for cell in filled}
    if any(len(cell) > kinds.LONGEST[Field.Kind.TEXT] or not cell.isprintable() for cell in filled):
        return Field.Kind.LONG_TEXT
    # All staff can read a field's choices, and a telephone's number is not an amount.
    if is_private or not filled:
        return Field.Kind.LONG_TEXT if _LONG.search(words) else Field.Kind.TEXT
    if distinct <= _YES_OR_NO:
        return Field.Kind.YES_NO
    if all(map(_DATE.fullmatch, filled)):
        return Field.Kind.DATE
    if all(_PLAIN_NUMBER.fullmatch(plain_number(x)) for x in filled) and not _NOT_AMOUNTS.search(
        words
    ):
        return Field.Kind.NUMBER
    if _LONG.search(words):
        return Field.Kind.LONG_TEXT
    are_words = all(len(x) <= _LONGEST_CHOICE and not re.search("[,;0-9]", x) for x in distinct)
    is_repeated = 1 < len(distinct) <= _MOST_CHOICES and len(filled) >= 4 * len(distinct)
    is_named = _CHOICES.search(words) and len(distinct) <= 4 * _MOST_CHOICES
    return Field.Kind.CHOICE if are_words and (is_repeated or is_named) else Field.Kind.TEXT
