import errno
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr
from django.core.management import CommandError

_VIRTUAL_ADAPTERS = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox"),
    *("tun", "utun", "wg", "tailscale"),
)
# Reserved for documentation, so that only the default route leads there.
_OUTSIDE = ("192.0.2.1", 9)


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
    """This computer's addresses. They are read from its adapters, as a camp may have no route."""
    found = (
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )
    return rank_addresses(found, routed=address_towards(_OUTSIDE))


def address_towards(place: tuple[str, int]) -> str | None:
    """Our address on the route to `place`, if there is one. Connecting UDP sends no packet."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(place)
            return str(probe.getsockname()[0])
    except OSError:
        return None


def rank_addresses(found: Iterable[tuple[str, str]], routed: str | None = None) -> list[str]:
    """Order the addresses of (adapter, address) pairs, the likeliest travel router first."""

    def unlikeliness(pair: tuple[str, str]) -> tuple[bool, ...]:
        name, address = pair[0].lower(), IPv4Address(pair[1])
        return (
            address.is_link_local,
            name.startswith(_VIRTUAL_ADAPTERS) or "virtual" in name,
            pair[1] != routed,
            not address.is_private,
            not pair[1].startswith("192.168."),
        )

    outward = [pair for pair in found if not IPv4Address(pair[1]).is_loopback]
    return [address for _, address in sorted(outward, key=unlikeliness)]
