"""Doing one thing to many, for all of them or for none."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypeVar

from larp.base.refusals import Conflict, Forbidden, Invalid, Refusal
from larp.base.transactions import writing

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
R = TypeVar("R")


@writing()
def for_all(items: Iterable[T], action: Callable[[T], R]) -> list[R]:
    """Apply the action to each. If it refuses any, raise one refusal that gives every reason."""
    results, refusals = [], []
    for item in items:
        try:
            with writing():
                results.append(action(item))
        except (Conflict, Forbidden, Invalid) as refusal:
            refusals.append(refusal)
    if refusals:
        raise _joined(refusals)
    return results


def _joined(refusals: list[Conflict | Forbidden | Invalid]) -> Refusal:
    """One refusal made of several, with the code and the status of the first."""
    first = refusals[0]
    if all(isinstance(each, Invalid) for each in refusals):
        fields: dict[str, dict[str, None]] = {}
        for refusal in refusals:
            for name, reasons in refusal.fields.items():
                fields.setdefault(name, {}).update(dict.fromkeys(reasons))
        return Invalid({name: list(reasons) for name, reasons in fields.items()})
    first.message = " ".join(dict.fromkeys(each for one in refusals for each in _reasons(one)))
    first.args, first.fields = (first.message,), {}
    return first


def _reasons(refusal: Refusal) -> list[str]:
    return [each for reasons in refusal.fields.values() for each in reasons] or [refusal.message]


class RowsRefused(Refusal):
    """Some rows of many were refused, so none was saved. `by_key` says why, for each of them."""

    def __init__(self, refusals: Mapping[Any, Refusal]) -> None:
        self.refusals = dict(refusals)
        self.by_key = {key: " ".join(_reasons(each)) for key, each in refusals.items()}
        super().__init__("rows_refused", " ".join(dict.fromkeys(self.by_key.values())))


def by_row(rows: Mapping[K, T], action: Callable[[T], R]) -> dict[K, R]:
    """Apply the action to each row. If it refuses any, raise RowsRefused."""
    results, refusals = {}, {}
    for key, row in rows.items():
        try:
            results[key] = action(row)
        except Refusal as refusal:
            refusals[key] = refusal
    if refusals:
        raise RowsRefused(refusals)
    return results
