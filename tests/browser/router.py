import socket
import threading
from contextlib import suppress


class Router:
    """The camp's Wi-Fi, between one phone and the server. It can really cut open connections."""

    def __init__(self, server):
        self._server, self._sockets, self._is_up = server, [], True
        self._is_deaf = self._is_mute = False
        # Every byte that has passed, in either direction.
        self.traffic = bytearray()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.drop()
        _cut(self._listener)

    def drop(self):
        self._is_up = False
        _cut(*self._sockets)

    def fade(self, *, lets_requests_through=False):
        """Connections stay open, and nothing comes back."""
        self._is_deaf, self._is_mute = not lets_requests_through, True

    def restore(self):
        if self._is_mute:
            _cut(*self._sockets)
        self._is_up, self._is_deaf, self._is_mute = True, False, False

    def _accept(self):
        with suppress(OSError):
            while True:
                self._connect(self._listener.accept()[0])

    def _connect(self, phone):
        if not self._is_up:
            return _cut(phone)
        try:
            laptop = socket.create_connection(("127.0.0.1", self._server.port))
        except OSError:
            return _cut(phone)
        self._sockets += [phone, laptop]
        up, down = (phone, laptop, lambda: self._is_deaf), (laptop, phone, lambda: self._is_mute)
        for way in (up, down):
            threading.Thread(target=_relay, args=[*way, self.traffic], daemon=True).start()
        return None


def _relay(source, sink, is_lost, traffic):
    with suppress(OSError):
        while data := source.recv(65536):
            if not is_lost():
                traffic += data
                sink.sendall(data)
    if not is_lost():
        _cut(source, sink)


def _cut(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
        each.close()
