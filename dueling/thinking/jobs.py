from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar

from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from dueling.thinking.process import Question

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Job:
    """A question that was claimed from a queue in the database, and what to do afterwards.

    It should take well under a second, since a partner's reply may be waiting behind it.
    """

    question: Question[Any]
    store: Callable[[Any], None]
    # Called if the engine fails on it, where it is not enough to let its claim lapse.
    put_off: Callable[[], None] | None = None


def due(rows: QuerySet[Row], longest_wait: timedelta) -> QuerySet[Row]:
    """The rows of a queue whose `due_at` has come, oldest first."""
    now = timezone.now()
    # Further off than any wait means that the system's clock has been set back.
    is_due = Q(due_at__lte=now) | Q(due_at__gt=now + 2 * longest_wait)
    return rows.filter(is_due).order_by("due_at")
