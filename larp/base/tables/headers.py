"""Knowing columns by their headings, and finding the row that has them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from larp.base.tables.cells import Row
from larp.base.tables.limits import HEADER_WITHIN

_LONGEST_HEADING = 300


@dataclass(frozen=True)
class Column:
    name: str
    aliases: Sequence[str] = ()
    is_required: bool = False


class Headings:
    """Knows the columns by any of their names, whatever the case, spacing and punctuation."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self.required = [column.name for column in columns if column.is_required]
        self._names = {_key(alias): column.name for column in columns for alias in column.aliases}
        self._names |= {_key(column.name): column.name for column in columns}
        self._names.pop("", None)

    def name_of(self, cell: str) -> str | None:
        return self._names.get(_key(cell[:100]))

    def knows(self, cell: str) -> bool:
        return self.name_of(cell) is not None

    def has_required(self, cells: Sequence[str]) -> bool:
        return {self.name_of(cell) for cell in cells if cell}.issuperset(self.required)


def _key(heading: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", heading).casefold())


class Likelihood(NamedTuple):
    """How much a row looks like the header. The greater is the likelier."""

    is_enough: bool
    is_no_title: bool
    known: int
    is_wide: bool


@dataclass(frozen=True)
class HeaderFinder:
    is_known: Callable[[str], bool]
    is_enough: Callable[[Sequence[str]], bool]

    def find(self, rows: Sequence[Row]) -> tuple[Row, Likelihood]:
        """The likeliest header among the first rows, of which there must be one."""
        head = rows[:HEADER_WITHIN]
        scores = self._scores(head)
        best = scores.index(max(scores))
        # A title can read like the header of a table with one column.
        is_lone = scores[best].known == 1 == width(head[best])
        if is_lone and scores[best + 1 : best + 2] == [scores[best]]:
            best += 1
        return head[best], scores[best]

    def _scores(self, head: Sequence[Row]) -> list[Likelihood]:
        widths = [width(row) for row in head]
        usual = sorted(widths)[len(widths) * 3 // 4]
        first_wide = next(index for index, each in enumerate(widths) if each * 2 > usual)
        distinct = {tuple(cells) for _, cells in head}
        uses = Counter(place for cells in distinct for place in enumerate(cells))
        scores = []
        for index, (number, cells) in enumerate(head):
            # Data can read like a heading, as the role "Player" does. So inside what looks like a
            # table, one such cell counts for nothing, nor does any that its column repeats.
            is_inside = (
                index > first_wide
                and head[index - 1][0] == number - 1
                and widths[index - 1] > 1
                and widths[index] <= max(widths[:index])
            )
            known = {
                cell
                for column, cell in enumerate(cells)
                if 0 < len(cell) <= _LONGEST_HEADING
                and not (is_inside and uses[column, cell] > 1)
                and self.is_known(cell)
            }
            below = widths[index + 1 :]
            is_title = widths[index] == 1 and sum(each > 1 for each in below) * 2 > len(below)
            is_top = max(widths[: index + 1]) == 1
            scores.append(
                Likelihood(
                    is_enough=self.is_enough(cells),
                    is_no_title=not is_title and (widths[index] > 1 or is_top),
                    known=0 if is_inside and len(known) == 1 else len(known),
                    is_wide=widths[index] * 2 > usual,
                )
            )
        return scores


def width(row: Row) -> int:
    """How many of the row's cells hold anything."""
    return sum(map(bool, row[1]))
