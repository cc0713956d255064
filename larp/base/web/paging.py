"""Pages of a long list. Counting all of its rows would cost more than showing one page."""

from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)

PAGES_COUNTED = 10
# Keeps an offset within the database's integers.
_FURTHEST_PAGE = 10**9


class CappedPaginator(Paginator[M]):
    """Counts the first ten pages, or as far as the one that is asked for.

    Counting a million rows costs several times as much as showing a hundred.
    """

    object_list: QuerySet[M]
    # Set if there are more rows than this. `count` is then one more, so that there is a next page.
    capped_at: int | None = None

    def get_page(self, number: int | float | str | None) -> Page[M]:
        """As Django's: the first page for what is no number, and the last for one out of range."""
        try:
            wanted = int(number or 1)
        except ValueError:
            wanted = 1
        if not 1 <= wanted <= _FURTHEST_PAGE:
            return super().get_page(wanted)
        start = (wanted - 1) * self.per_page
        rows = list(self.object_list[start : start + self.per_page + 1])
        if not rows and wanted > 1:
            return super().get_page(wanted)
        self.count = start + len(rows)
        if len(rows) > self.per_page:
            self._count_on(max(wanted, PAGES_COUNTED) * self.per_page)
        return Page(rows[: self.per_page], wanted, self)

    def _count_on(self, cap: int) -> None:
        if self.count <= cap:
            self.count = self.object_list[: cap + 1].count()
        if self.count > cap:
            self.capped_at = cap
