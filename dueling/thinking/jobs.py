from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from dueling.thinking.process import Question


@dataclass(frozen=True)
class Job:
    """A question that was claimed from a queue in the database, and what to do afterwards.

    It should take well under a second, since a partner's reply may be waiting behind it.
    """

    question: Question[Any]
    store: Callable[[Any], None]
    # Called if the engine fails on it, where it is not enough to let its claim lapse.
    put_off: Callable[[], None] | None = None
