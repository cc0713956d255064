"""An event loop for Windows that goes on listening when a connection is aborted.

Python's own closes the listener on any error in accepting, as when a phone leaves the Wi-Fi
just as it connects. Its other loop survives that, but can watch only 512 sockets there.
"""

import asyncio
import socket
import sys
from collections.abc import Callable
from typing import Any

ProtocolFactory = Callable[[], asyncio.Protocol]

# For an error that lasts, such as a lack of buffers.
_PAUSE_SECONDS = 0.02


class Acceptor:
    """Serves a listening socket until it is closed, as asyncio's own Server does."""

    def __init__(self, listener: socket.socket, make_protocol: ProtocolFactory) -> None:
        self._listener, self._make_protocol = listener, make_protocol
        self._accepting = asyncio.create_task(self._accept())

    def close(self) -> None:
        self._accepting.cancel()

    async def wait_closed(self) -> None:
        await asyncio.wait([self._accepting])
        self._listener.close()

    async def _accept(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            connection = None
            try:
                connection, _ = await loop.sock_accept(self._listener)
                await loop.connect_accepted_socket(self._make_protocol, connection)
            except OSError:
                if connection:
                    connection.close()
                await asyncio.sleep(_PAUSE_SECONDS)


class KeepsAccepting:
    """A mixin for an event loop that is given listening sockets, with no TLS."""

    async def create_server(
        self, protocol_factory: ProtocolFactory, *, sock: socket.socket, **_: Any
    ) -> Acceptor:
        sock.setblocking(False)
        return Acceptor(sock, protocol_factory)


# As uvicorn's `loop` option names it.
if sys.platform == "win32":

    class WindowsLoop(KeepsAccepting, asyncio.ProactorEventLoop):  # type: ignore[misc]  # it takes less
        pass

    LOOP = f"{__name__}:WindowsLoop"
else:
    LOOP = "auto"
