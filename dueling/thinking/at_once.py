"""Short questions that a request waits for. They have a process to themselves."""

import atexit
import logging
import threading

from dueling.thinking.process import Answer, Question, Thinker
from larp.base.processes import ChildLost
from larp.base.refusals import Refusal

logger = logging.getLogger(__name__)

# Each holds one of the threads that serve pages.
MOST_WAITING = 4

_thinker = Thinker()
_places = threading.BoundedSemaphore(MOST_WAITING)
_turn = threading.Lock()
atexit.register(_thinker.close)


class EngineBusy(Refusal):
    status = 429

    def __init__(self) -> None:
        super().__init__("engine_busy", "The engine is busy. Try again in a moment.")


def ask(question: Question[Answer]) -> Answer:
    """Wait for the answer, which must not be done inside `writing()`. Raises `EngineBusy`."""
    if not _places.acquire(blocking=False):
        raise EngineBusy
    try:
        with _turn:
            return _thinker.ask(question)
    except ChildLost:
        logger.exception("The engine could not answer.")
        raise EngineBusy from None
    finally:
        _places.release()
