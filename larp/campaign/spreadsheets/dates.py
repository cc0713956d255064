"""Dates as people type them in a cell."""

import re
from collections.abc import Callable, Iterable

DAY_FIRST, MONTH_FIRST = "day first", "month first"

_MIDNIGHT = re.compile(r"[ T]00:00(:00)?$")
_YEAR_FIRST = re.compile(r"(\d{4})[/.-](\d\d?)[/.-](\d\d?)")
_YEAR_LAST = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-](\d{4})")
_MONTHS = 12


def iso_date(cell: str, order_of: Callable[[str], str | None]) -> str:
    """The date as year, month and day. Any other text is left as it is.

    If its year is last, `order_of` is asked whether it is DAY_FIRST or MONTH_FIRST.
    """
    cell = _MIDNIGHT.sub("", cell)
    if found := _YEAR_FIRST.fullmatch(cell):
        year, month, day = found.groups()
    elif found := _YEAR_LAST.fullmatch(cell):
        day, month, year = found.groups()
        if order_of(cell) == MONTH_FIRST:
            day, month = month, day
    else:
        return cell
    return f"{year}-{int(month):02}-{int(day):02}"


def evident_order(cells: Iterable[str]) -> str:
    """The order that a column's dates show by a number over 12. Empty for none, or both."""
    shown = {
        order
        for date in filter(None, map(_YEAR_LAST.match, cells))
        for order, part in zip((DAY_FIRST, MONTH_FIRST), date.groups(), strict=False)
        if int(part) > _MONTHS
    }
    return shown.pop() if len(shown) == 1 else ""
