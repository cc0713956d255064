"""The listener on Windows: asyncio's own proactor loop, over a stand-in for Windows' proactor."""

import asyncio
import selectors
import socket
from asyncio.proactor_events import BaseProactorEventLoop

import pytest

from larp.site.cli import serve
from larp.site.cli.accepting import KeepsAccepting


class Proactor:
    """As Windows' does when a phone gives up just as it connects, it fails the first accept."""

    def __init__(self):
        self.waiting, self.failures = {}, [ConnectionAbortedError("The network name is gone")]

    def set_loop(self, loop):
        self.loop = loop

    def accept(self, listener):
        def take():
            connection, address = listener.accept()
            if self.failures:
                connection.close()
                raise self.failures.pop()
            return connection, address

        return self._when_readable(listener, take)

    def recv(self, connection, size):
        return self._when_readable(connection, lambda: connection.recv(size))

    def recv_into(self, connection, buffer):
        return self._when_readable(connection, lambda: connection.recv_into(buffer))

    def _when_readable(self, connection, read):
        self.waiting[future := self.loop.create_future()] = connection, read
        return future

    def select(self, timeout):
        with selectors.DefaultSelector() as selector:
            for future, (connection, read) in self.waiting.items():
                if not future.done() and connection.fileno() != -1:
                    selector.register(connection, selectors.EVENT_READ, (future, read))
            for key, _ in selector.select(timeout):
                future, read = key.data
                try:
                    future.set_result(read())
                except OSError as error:
                    future.set_exception(error)
        return []

    def close(self):
        self.waiting.clear()


class WindowsLoop(KeepsAccepting, BaseProactorEventLoop):
    pass


def test_a_phone_connects_after_another_has_aborted():
    loop = WindowsLoop(Proactor())
    heard = loop.create_future()

    class Site(asyncio.Protocol):
        def connection_made(self, transport):
            self.transport = transport

        def data_received(self, data):
            heard.set_result((bytes(data), self.transport.get_extra_info("peername")[0]))
            self.transport.close()

    async def serve_two_phones(listener):
        server, address = await loop.create_server(Site, sock=listener), listener.getsockname()
        with socket.create_connection(address), socket.create_connection(address) as phone:
            phone.sendall(b"GET")
            assert await asyncio.wait_for(heard, 20) == (b"GET", "127.0.0.1")
        server.close()
        await server.wait_closed()
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(address)

    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        asyncio.Runner(loop_factory=lambda: loop) as runner,
    ):
        runner.run(serve_two_phones(listener))


def test_the_browser_and_not_the_server_ends_an_idle_connection():
    # Chrome's five minutes are the longest that a common browser keeps one.
    assert serve._configure(workers=2).timeout_keep_alive > 300
