import errno
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

from larp.cli.errors import CommandError

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg")


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=1024)
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise CommandError(f"Port {port} {cause}: choose another with --port.") from error
    # asyncio skips this for a socket that it is handed, and every reply would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_addresses() -> list[str]:
    """This computer's addresses, read from its adapters, as a camp has no route to ask."""
    return rank_addresses(
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def rank_addresses(found: Iterable[tuple[str, str]]) -> list[str]:
    """From (adapter, address) pairs, with the likeliest to be a travel router's Wi-Fi first."""

    def unlikeliness(pair: tuple[str, str]) -> tuple[bool, ...]:
        name, address = pair[0].lower(), IPv4Address(pair[1])
        return (
            address.is_link_local,
            name.startswith(_VIRTUAL_ADAPTERS) or "virtual" in name,
            not address.is_private,
            not pair[1].startswith("192.168."),
        )

    outward = [pair for pair in found if not IPv4Address(pair[1]).is_loopback]
    return [address for _, address in sorted(outward, key=unlikeliness)]
