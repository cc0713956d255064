"""A roster as its file gives it. Reading one takes no lock."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError

from larp.base import tables
from larp.base.tables import Column, quote
from larp.base.tables.headers import Headings
from larp.base.validation import name_key, validate_one_line
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import LONGEST_NOTE, Character
from larp.campaign.ledger.models import Pool
from larp.campaign.ledger.pools import ADDABLE_KINDS, visible_pools
from larp.campaign.spreadsheets.files import DASHES, read_file, sound_cells

HEADER = ("player", "character", "caster", "bones", "mana", "cabal", "formulas", "notes")
# Exported in place of a rival's formulas. Imported, it leaves a grimoire as it is.
HIDDEN = "(hidden)"

_LONGEST_NAME = 80
_CASTERS = {
    name_key(word): caster.value for caster in Character.Caster for word in (caster, caster.label)
}


@dataclass
class RosterRow:
    """One row of a roster. A field is None if its column is missing or its cell is wrong."""

    number: int
    errors: list[str] = field(default_factory=list)
    player: str | None = None
    character: str | None = None
    caster: str | None = None
    bones: int | None = None
    mana: int | None = None
    cabal: str | None = None
    formulas: str | None = None
    notes: str | None = None
    # The cells that are filled in under `pool_columns`, by heading.
    pools: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Roster:
    columns: list[str]
    rows: list[RosterRow]
    notices: list[str]
    digest: str

    def __str__(self) -> str:
        # Part of an operation's fingerprint.
        return f"roster {self.digest}"


def read_roster(viewer: Viewer, data: bytes) -> Roster:
    """Read a roster, or refuse the file. A row's faults stay on that row."""
    viewer.require(Role.STAFF)
    columns = _columns(viewer)
    for heading, pool in pool_columns(viewer).items():
        is_free = pool.limit is not None and Headings(columns).name_of(pool.limit.name) is None
        columns.append(Column(heading, [pool.held_in.name] if is_free else []))
    table = read_file(data, columns)
    mana = name_key(viewer.campaign.mana_term)
    casters = {mana: "mana", f"{mana} caster": "mana"} | _CASTERS
    parsers = _PARSERS | {"caster": partial(_caster, casters)}
    rows = [_row(record, parsers) for record in table.records]
    return Roster(table.columns, rows, table.notices, hashlib.sha256(data).hexdigest())


def pool_columns(viewer: Viewer) -> dict[str, Pool]:
    """The pools that staff added, by heading. A daily one's column is its full amount, like mana's.

    The heading is the pool's name, with its key if the name would be read as another column.
    """
    columns, found = _columns(viewer), {}
    for pool in visible_pools(viewer).filter(kind__in=ADDABLE_KINDS):
        if not pool.is_standard:
            is_readable = Headings([Column(pool.name)]).name_of(pool.name) is not None
            is_own = is_readable and Headings(columns).name_of(pool.name) is None
            heading = pool.name if is_own else f"{pool.name} (pool {pool.key})"
            columns.append(Column(heading))
            found[heading] = pool
    return found


def match_key(name: str) -> str:
    """What a stored name shares with any cell that means it."""
    return name_key(tables.tidy(name))


def _columns(viewer: Viewer) -> list[Column]:
    mana = viewer.campaign.mana_term
    return [
        Column("player", ["players", "player name"]),
        Column("character", ["characters", "character name"], is_required=True),
        Column("caster", ["caster type"]),
        Column("bones", [viewer.campaign.bones_term]),
        Column("mana", ["full mana", mana, f"full {mana}"]),
        Column("cabal"),
        Column("formulas", ["formula", "formulae", "grimoire"]),
        Column("notes", ["note", "staff notes"]),
    ]


def _row(record: tables.Record, parsers: dict[str, Callable[[str], Any]]) -> RosterRow:
    row = RosterRow(record.row, list(record.faults))
    for column, text in sound_cells(record).items():
        try:
            if column in parsers:
                setattr(row, column, parsers[column](text))
            elif (amount := _amount(text)) is not None:
                row.pools[column] = amount
        except ValueError as error:
            row.errors.append(f"{column}: {error}")
    return row


def _name(text: str) -> str:
    name = re.sub("[ \t\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]+", " ", text)
    if len(name) > _LONGEST_NAME:
        raise ValueError(f"{quote(name)} is longer than {_LONGEST_NAME} characters.")
    try:
        validate_one_line(name)
    except ValidationError:
        raise ValueError(f"{quote(name)} has a line break or a control character.") from None
    return name


def _character(text: str) -> str:
    if not text:
        raise ValueError("every row needs a character's name.")
    return _name(text)


def _caster(casters: dict[str, str], text: str) -> str | None:
    word = name_key(text).removesuffix(".")
    if word and word not in casters:
        raise ValueError(f"{quote(text)} is not one of {', '.join(Character.Caster.values)}.")
    return casters.get(word)


def _amount(text: str) -> int | None:
    return None if text in ("", *DASHES) else tables.parse_whole_number(text)


def _formulas(text: str) -> str | None:
    if text == HIDDEN:
        return None
    return "" if text in DASHES else _long_text(text)


def _long_text(text: str) -> str:
    if len(text) > LONGEST_NOTE:
        raise ValueError(f"this is longer than {LONGEST_NOTE:,} characters.")
    if "\0" in text:
        raise ValueError("this holds a null character. Type the cell again.")
    return text


_PARSERS: dict[str, Callable[[str], Any]] = {
    "player": _name,
    "character": _character,
    "bones": _amount,
    "mana": _amount,
    "cabal": _name,
    "formulas": _formulas,
    "notes": _long_text,
}
