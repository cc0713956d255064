"""How far long work has come, for whoever is listening: a page's progress bar, or a terminal's."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Listener = Callable[[int, int, str], None]

_listener: ContextVar[Listener | None] = ContextVar("progress", default=None)


def report_progress(done: int, total: int, doing: str) -> None:
    """Say that `done` of `total` are finished. `doing` is shown, as in "Writing rows"."""
    if listener := _listener.get():
        listener(done, total, doing)


def with_progress(items: Iterable[T], total: int, doing: str) -> Iterator[T]:
    """Yield the items, and report about every hundredth of the way."""
    step = max(total // 100, 1)
    for done, item in enumerate(items):
        if done % step == 0:
            report_progress(done, total, doing)
        yield item


@contextmanager
def hearing_progress(listener: Listener) -> Iterator[None]:
    """Pass what the block reports to `listener`, which may raise to stop the work."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
