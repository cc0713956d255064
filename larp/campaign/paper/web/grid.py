"""The tally grid as a form: a field for each cell, and a choice where two stories differ."""

import json
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from django.http import QueryDict

from larp.base.refusals import Refusal
from larp.base.web.fragments import draw_fragment
from larp.campaign.characters.models import Character
from larp.campaign.ledger.models import Pool
from larp.campaign.ledger.web.grids import is_count, most_cells
from larp.campaign.paper.tallies import Count, objection_to
from larp.campaign.paper.usage import Usage

_CELLS_A_PAGE = 250
_TOLD = (
    *("counts", "limit", "available", "carried"),
    *("phone", "adjusted", "adjusted_by", "written_off"),
)
_TOLD_OF_A_TALLY = ("paper", "counted", "is_disputed", "may_hold_correction", "is_correction_cut")


@dataclass
class Cell:
    usage: Usage
    text: str
    stands: str
    error: str = ""

    @property
    def subject(self) -> str:
        return f"{self.usage.subject}{' left' * (self.usage.counts == 'left')}"

    @property
    def about(self) -> str:
        """What is said under it, which is the same for many."""
        usage = self.usage
        values = {name: getattr(usage, name) for name in _TOLD}
        if usage.tally:
            values |= {name: getattr(usage, name) for name in _TOLD_OF_A_TALLY}
        values |= {"since": getattr(usage, "since", 0), "is_stock": usage.stock is not None}
        return draw_fragment("paper/tally_note.html", error=self.error, **values)


@dataclass(frozen=True)
class Row:
    character: Character
    # A pool's column is empty where the character does not have it.
    columns: list[list[Cell]]


def rows_per_page(lengths: Iterable[int]) -> int:
    """As many of the longest rows as a page holds, and Django takes at two fields a cell."""
    most = min(_CELLS_A_PAGE, most_cells() // 2)
    return max(1, sum(total <= most for total in accumulate(sorted(lengths, reverse=True))))


class Grid:
    """It sends only the cells that were changed, so that two people can share a pile of cards."""

    def __init__(self, sheet: Sequence[Mapping[str, Usage]]) -> None:
        self.cells = {usage.key: _as_stored(usage) for row in sheet for usage in row.values()}
        # Something was typed for a character who has left the grid since it was drawn.
        self.has_lost_cells = False

    def read(
        self, data: QueryDict, find: Callable[[Iterable[str]], Mapping[str, Usage]]
    ) -> list[Count]:
        """Take in what was typed. What cannot be saved is left on its cell as an error.

        `find` gives cells by their keys, since a row may have moved to another page meanwhile.
        """
        opening = _parse_opening(data.get("opened_with", ""))
        moved = find(opening.keys() - self.cells.keys())
        self.cells = {key: _as_stored(usage) for key, usage in moved.items()} | self.cells
        counts = []
        for key, (was, stood) in opening.items():
            text = unicodedata.normalize("NFKC", data.get(key, was)).strip()
            stands = data.get(f"{key}.stands", stood)
            if (text, stands) == (was, stood):
                continue
            if key not in self.cells:
                self.has_lost_cells = True
                continue
            cell = self.cells[key]
            cell.text, cell.stands = text, stands
            if _is_count(text):
                counts.append(Count(key, _number(text), stands, replaces=(_number(was),)))
                cell.error = objection_to(counts[-1], cell.usage) or ""
            else:
                what = (
                    "what is left" if cell.usage.counts == "left" else "the number of crossed boxes"
                )
                cell.error = f"Type {what}, such as 7, or leave it empty."
        return counts

    def row(self, usages: Mapping[str, Usage], pools: Sequence[Pool], *, has_stocks: bool) -> Row:
        cells = {key: self.cells[usage.key] for key, usage in usages.items()}
        of_pool = {pool.key: [cells[pool.key]] if pool.key in cells else [] for pool in pools}
        columns = [of_pool[pool.key] for pool in pools if pool.is_daily]
        if has_stocks:
            columns.append([cell for cell in cells.values() if cell.usage.stock])
        columns += [of_pool[pool.key] for pool in pools if pool.is_lasting]
        return Row(next(iter(usages.values())).character, columns)

    @property
    def faulty(self) -> list[Cell]:
        return [cell for cell in self.cells.values() if cell.error]


def opening_of(cells: Sequence[Cell]) -> str:
    """What was stored when the page was drawn, in one hidden field."""
    return json.dumps({c.usage.key: [_text(c.usage.paper), c.usage.stands] for c in cells})


def _as_stored(usage: Usage) -> Cell:
    return Cell(usage, _text(usage.paper), usage.stands)


def _parse_opening(text: str) -> dict[str, tuple[str, str]]:
    try:
        opening = {key: (was, str(stood)) for key, (was, stood) in json.loads(text).items()}
        if len(opening) <= most_cells() and all(_is_count(was) for was, _ in opening.values()):
            return opening
    except (ValueError, TypeError, AttributeError, RecursionError):
        pass
    raise Refusal("invalid", "The form was damaged, so nothing was saved. Enter it again.")


def _is_count(text: str) -> bool:
    return text == "" or is_count(text)


def _number(text: str) -> int | None:
    return int(text) if text else None


def _text(paper: int | None) -> str:
    return "" if paper is None else str(paper)
