"""Work that goes on beside the server's requests."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread


@contextmanager
def in_background(name: str, work: Callable[[Event], None]) -> Iterator[None]:
    """Run `work` in a thread. The end of the block sets its event, and waits for it to return."""
    stopping = Event()
    thread = Thread(target=work, args=[stopping], name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
