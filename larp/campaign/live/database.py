import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import Error, connection

T = TypeVar("T")


class DatabaseThread:
    """One thread, and so one connection, on which the event loop has queries run."""

    def __init__(self) -> None:
        self._executor = ThreadPoolExecutor(1, thread_name_prefix="live")

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._executor, _reconnecting, work)


def _reconnecting(work: Callable[[], T]) -> T:
    try:
        return work()
    except Error:
        connection.close()
        raise
