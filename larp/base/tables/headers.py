"""Finding the row that names the columns."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

# A row's number as a spreadsheet shows it, and its cells.
Row = tuple[int, Sequence[str]]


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

    def score(self, cells: Sequence[str]) -> tuple[bool, int]:
        """Whether the row names every required column, and how many columns it names."""
        names = {self.name_of(cell) for cell in cells if cell} - {None}
        return names.issuperset(self.required), len(names)

    def best_score(self, rows: Iterable[Row]) -> tuple[bool, int]:
        return max((self.score(cells) for _, cells in rows), default=(False, 0))


def _key(heading: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", heading).casefold())
