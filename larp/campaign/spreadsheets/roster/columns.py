"""Matching a roster's columns with their targets."""

import re
from dataclasses import dataclass
from enum import IntEnum

from larp.base.names import plain_name
from larp.base.refusals import Invalid, Refusal
from larp.base.tables import Grid, quote
from larp.base.validation import name_key, require_valid
from larp.base.words import listed
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields.definitions import check_field
from larp.campaign.fields.models import Field
from larp.campaign.fields.queries import every_field
from larp.campaign.ledger import pools
from larp.campaign.ledger.models import Pool
from larp.campaign.spreadsheets.files import Options
from larp.campaign.spreadsheets.memory import memory_key, recall
from larp.campaign.spreadsheets.models import RememberedMatch
from larp.campaign.spreadsheets.roster.guesses import guess_field, sounds_like_a_pool
from larp.campaign.spreadsheets.roster.targets import (
    LEARNED,
    NEW_FIELD,
    NEW_POOL,
    NOWHERE,
    Target,
    Targets,
)
from larp.campaign.spreadsheets.roster.words import STATUSES, is_id, is_nothing, match_key

# The targets that several columns may go to, with what is put between their cells.
JOINTS = {"player": " ", "character": " ", "notes": "\n"} | dict.fromkeys((*LEARNED, "items"), "\n")

# Comparing takes time and memory for each.
MOST_VALUES = 200_000

_SAMPLES = 3
_LONGEST_NAME = 80
_BETWEEN_ENTRIES = ";,\n|/、\uff0c\uff1b"
_FIRST_NAME = re.compile("(your |players? )?(first name|given name|forename|firstname)")
_LAST_NAME = re.compile("(your |players? )?(last name|family name|surname|lastname)")
# What may follow "new field:".
_SETTINGS: dict[str, tuple[str, object]] = {
    **{plain_name(word): ("kind", x.value) for x in Field.Kind for word in (x.value, x.label)},
    **{
        value: ("belongs_to", value)
        for value in (Field.BelongsTo.CHARACTER.value, Field.BelongsTo.PLAYER.value)
    },
    "private": ("is_private", True),
    "not private": ("is_private", False),
}


class Sureness(IntEnum):
    NONE = 0
    HINTED = 1
    HEADED = 2
    REMEMBERED = 3
    CHOSEN = 4


@dataclass
class MatchedColumn:
    index: int
    heading: str
    cells: list[str]
    # None if it goes nowhere.
    target: Target | None = None
    sureness: Sureness = Sureness.NONE
    # What was chosen, if it is something to make.
    wanted: str = ""

    @property
    def spelling(self) -> str:
        return self.target.spelling if self.target else NOWHERE

    @property
    def new_field(self) -> Field | None:
        return self.target.field if self.target and self.target.is_new else None

    @property
    def settings(self) -> str:
        """What would follow "new field:" to make the same one."""
        if (field := self.new_field) is None:
            return ""
        privacy = "private" if field.is_private else "not private"
        return f"{field.belongs_to}, {field.get_kind_display().lower()}, {privacy}"

    @property
    def samples(self) -> list[str]:
        return list(dict.fromkeys(filter(None, self.cells)))[:_SAMPLES]

    @property
    def value_count(self) -> int:
        """Its filled cells, or the most entries that its lists can have."""
        filled, target = list(filter(None, self.cells)), self.target
        is_choices = target and target.field and target.field.kind == Field.Kind.CHOICES
        if is_choices or (target and target.key in (*LEARNED, "items")):
            return len(filled) + sum(map("".join(filled).count, _BETWEEN_ENTRIES))
        return len(filled) if target else 0

    @property
    def is_last_name(self) -> bool:
        return bool(_LAST_NAME.fullmatch(plain_name(self.heading)))


def is_heading(targets: Targets, cell: str) -> bool:
    return bool(targets.headed(cell) or targets.hinted(cell) or _is_about_names(cell))


def heads_characters(targets: Targets, cell: str) -> bool:
    target = targets.headed(cell) or targets.hinted(cell)
    return target.key == "character" if target else plain_name(cell[:20]) == "name"


class Columns:
    """Where each column goes: as chosen, else as remembered, else as its heading says."""

    def __init__(self, viewer: Viewer, grid: Grid, options: Options) -> None:
        self._campaign, self._options = viewer.campaign, options
        self.targets = Targets(viewer)
        self.all = [
            MatchedColumn(index, heading, [row.cells[index] for row in grid.rows])
            for index, heading in enumerate(grid.headings)
        ]
        # Why no row can be read.
        self.problems: list[str] = []
        self._guess([text for _, text in grid.sources])
        # One of our own exports says exactly what it means.
        self.is_export = any(x.samples for key in ("id", "player id") for x in self.of(key))
        self._recall()
        self._obey()
        self._settle_rivals()
        self._find_names()
        self._make_targets()
        if (count := sum(each.value_count for each in self.all)) > MOST_VALUES:
            self.problems.append(
                f"The file has {count:,} values, counting each entry of a list, and a roster may "
                f"have {MOST_VALUES:,}. Split it into smaller files, or send some columns nowhere."
            )
        if not self.of("character"):
            self.problems.append(
                f"No column is headed “character”. Row {grid.header_row} has "
                f"{', '.join(map(quote, grid.headings[:10]))}. Say which column holds the "
                "characters' names, or choose another sheet or header row."
            )

    def of(self, key: str) -> list[MatchedColumn]:
        """The columns that go to one target, in the order in which they are joined."""
        found = [each for each in self.all if each.target and each.target.key == key]
        return sorted(found, key=lambda each: each.is_last_name)

    @property
    def used(self) -> list[Target]:
        return list({each.target.key: each.target for each in self.all if each.target}.values())

    @property
    def is_familiar(self) -> bool:
        """Whether no column's place is a guess."""
        return all(each.sureness > Sureness.HINTED and not each.wanted for each in self.all)

    @property
    def unread(self) -> list[MatchedColumn]:
        return [each for each in self.all if each.target is None and any(each.cells)]

    def _guess(self, headings: list[str]) -> None:
        for column, heading in zip(self.all, headings, strict=True):
            headed = self.targets.headed(heading)
            target = headed or self.targets.hinted(heading)
            if target and _fits(target, column.cells, is_sure=headed is not None):
                column.target = target
                column.sureness = Sureness.HEADED if headed else Sureness.HINTED

    def _recall(self) -> None:
        remembered = recall(self._campaign, RememberedMatch.Kind.COLUMN)
        for column in self.all:
            key = remembered.get(memory_key(column.heading))
            is_ours = self.is_export and column.sureness is Sureness.HEADED
            if not is_ours and (key == NOWHERE or key in self.targets.by_key):
                column.target = self.targets.by_key.get(key or "")
                column.sureness = Sureness.REMEMBERED

    def _obey(self) -> None:
        by_heading = {match_key(each.heading): each for each in self.all}
        for heading, text in self._options.columns.items():
            if (column := by_heading.get(match_key(heading))) is None:
                found = ", ".join(quote(each.heading) for each in self.all)
                message = f"No column is headed {quote(heading)}. There are: {found}."
                raise Invalid.field("columns", message)
            word = name_key(text.partition(":")[0])
            column.target, column.sureness = None, Sureness.CHOSEN
            if word in (NEW_FIELD, NEW_POOL):
                column.wanted = name_key(text)
            elif word != NOWHERE:
                column.target = self.targets.spelt(text)
                if column.target is None:
                    places = [each.spelling for each in self.targets.by_key.values()]
                    self.problems.append(
                        f"{quote(heading)} cannot go to {quote(text)}. Choose one of: "
                        f"{'; '.join([*places, NEW_FIELD, NEW_POOL, NOWHERE])}."
                    )

    def _settle_rivals(self) -> None:
        """Of the columns that go to one target, leave it to the surest, unless they are joined."""
        for target in self.used:
            columns = self.of(target.key)
            best = max(each.sureness for each in columns)
            is_list = JOINTS.get(target.key) == "\n" and target.key != "notes"
            if is_list or (target.key in JOINTS and best > Sureness.HEADED):
                kept = [each for each in columns if is_list or each.sureness > Sureness.HINTED]
            else:
                kept = [each for each in columns if each.sureness is best]
                if best is Sureness.HINTED:
                    kept = kept[:1]
                elif len(kept) > 1:
                    self.problems.append(
                        f"The columns {listed(quote(each.heading) for each in kept)} both mean "
                        f"{quote(target.heading)}. Send one somewhere else, or nowhere."
                    )
            for column in columns:
                if column not in kept:
                    column.target, column.sureness = None, Sureness.NONE

    def _find_names(self) -> None:
        """A bare "Name" is the character's, unless another column is. Two may make a player's."""
        left = [x for x in self.all if not x.sureness and _is_about_names(x.heading)]
        bare = [each for each in left if plain_name(each.heading) == "name"]
        parts = [each for each in left if each not in bare]
        given = {}
        if bare and not self.of("character"):
            given["character"] = [bare.pop(0)]
        if not self.of("player"):
            given["player"] = parts or bare[:1]
        for key, columns in given.items():
            for column in columns:
                column.target, column.sureness = self.targets.by_key[key], Sureness.HINTED

    def _make_targets(self) -> None:
        fields = every_field(self._campaign, with_removed=True)
        pool_names = {name_key(each.name) for each in self._campaign.pools.all()}
        players, characters = self._names("player"), self._names("character")
        for column in self.all:
            name = " ".join(column.heading.split())[:_LONGEST_NAME].strip()
            is_free = all(each.name_key != name_key(name) for each in fields)
            wanted = column.wanted
            if not column.sureness and is_free:
                wanted = self._suggestion(
                    column, name, may_be_pool=name_key(name) not in pool_names
                )
            if wanted == NEW_POOL:
                pool = Pool(key=f"new {column.index}", name=name[: pools.LONGEST_NAME].strip())
                pool.kind = Pool.Kind.LASTING
                column.target = Target(f"pool:{pool.key}", pool.name, pool.name, pool=pool)
                if name_key(pool.name) in pool_names:
                    self.problems.append(f"There is already a pool called {pool}.")
                pool_names.add(name_key(pool.name))
            elif wanted:
                rows = zip(players, characters, column.cells, strict=True)
                is_theirs = any(who and not pc and not is_nothing(cell) for who, pc, cell in rows)
                field = guess_field(name, column.cells, players, is_theirs)
                field.campaign, field.name, field.name_key = self._campaign, name, name_key(name)
                field.options = []
                column.target = Target(f"field:new {column.index}", name, name, field)
                self._set_up(field, wanted, fields)
                fields.append(field)

    def _suggestion(self, column: MatchedColumn, name: str, *, may_be_pool: bool) -> str:
        if self._options.add_columns:
            return NEW_FIELD
        is_worth_keeping = any(column.cells) and plain_name(name) != "timestamp"
        if not (self._options.takes_suggestions and is_worth_keeping):
            return ""
        return NEW_POOL if may_be_pool and sounds_like_a_pool(name, column.cells) else NEW_FIELD

    def _set_up(self, field: Field, wanted: str, others: list[Field]) -> None:
        for word in filter(None, map(plain_name, wanted.partition(":")[2].split(","))):
            if word in _SETTINGS:
                setattr(field, *_SETTINGS[word])
            else:
                self.problems.append(
                    f"A new field cannot be {quote(word)}. Choose among: {', '.join(_SETTINGS)}."
                )
        try:
            require_valid(field, check_relations=False)
            check_field(field, others)
        except Refusal as refusal:
            self.problems.append(f"{quote(field.name)} cannot be a new field. {refusal.message}")

    def _names(self, key: str) -> list[str]:
        """Roughly who each row is about, for guessing."""
        columns = [each.cells for each in self.of(key)] or [[""] * len(self.all[0].cells)]
        names = (match_key(" ".join(cells)) for cells in zip(*columns, strict=True))
        return ["" if is_nothing(name) or name == "npc" else name for name in names]


def _is_about_names(heading: str) -> bool:
    words = plain_name(heading[:40])
    return words == "name" or any(each.fullmatch(words) for each in (_FIRST_NAME, _LAST_NAME))


def _fits(target: Target, cells: list[str], *, is_sure: bool) -> bool:
    """A club's own "ID" or "Status" may be about something else."""
    filled = [cell for cell in cells if not is_nothing(cell)]
    if target.key in ("id", "player id"):
        fitting = sum(map(is_id, filled))
    elif target.key == "status":
        fitting = sum(plain_name(cell[:20]) in STATUSES for cell in filled)
    elif target.key == "email":
        fitting = sum("@" in cell for cell in filled)
    elif not is_sure and (target.pool or target.key in ("bones", "mana")):
        fitting = sum(cell[0].isdigit() for cell in filled)
    else:
        return True
    return fitting * 2 >= len(filled)
