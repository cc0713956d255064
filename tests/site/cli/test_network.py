"""Which of the laptop's addresses phones are given. No test leaves loopback."""

import errno
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from larp.site.cli import network

MAC = {"lo0": "127.0.0.1", "bridge100": "192.168.64.1", "en0": "10.0.0.7"}


@pytest.mark.parametrize(
    ("adapters", "routed", "best"),
    [
        (MAC, "10.0.0.7", "10.0.0.7"),
        (MAC, None, "10.0.0.7"),
        ({"Ethernet 3": "192.168.56.1", "Wi-Fi": "172.20.10.2"}, "172.20.10.2", "172.20.10.2"),
        ({"utun4": "10.8.0.2", "en0": "192.168.8.2"}, "10.8.0.2", "192.168.8.2"),
        ({"eth0": "10.0.0.7", "wlan0": "192.168.8.2"}, None, "192.168.8.2"),
    ],
    ids=["a bridge", "a bridge and no route", "an unknown adapter", "a VPN", "no route"],
)
def test_the_real_adapter_with_the_route_comes_first(monkeypatch, adapters, routed, best):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in adapters.items()
    ]
    probe = MagicMock(spec=["connect", "getsockname", "__enter__", "__exit__"])
    probe.__enter__.return_value = probe
    probe.__exit__.return_value = False
    probe.getsockname.return_value = (routed, 50_000)
    probe.connect.side_effect = None if routed else OSError(errno.ENETUNREACH, "No route")
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(network.socket, "socket", lambda *_: probe)
    assert network.lan_addresses()[0] == best


def test_asking_for_the_route_sends_nothing():
    with network.socket.socket(type=network.socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.setblocking(False)
        assert network.address_towards(listener.getsockname()) == "127.0.0.1"
        with pytest.raises(BlockingIOError):
            listener.recv(1)
