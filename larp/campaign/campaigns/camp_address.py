import re
from ipaddress import IPv4Address

from django.core.exceptions import ValidationError

_ADDRESS = re.compile(r"https?://[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:[0-9]{1,5})?")


def tidy_camp_address(typed: str) -> str:
    """Add a missing scheme to a typed address, and drop a slash at its end."""
    address = typed.strip().lower().rstrip("/")
    return address if not address or "://" in address else f"http://{address}"


def validate_camp_address(address: str) -> None:
    if not _ADDRESS.fullmatch(tidy_camp_address(address)):
        raise ValidationError("Write it like http://192.168.8.2:8000, with nothing after the port.")


def lacks_port(address: str) -> bool:
    """Whether a plain http address names no port, so that phones would try port 80."""
    return address.startswith("http://") and address.count(":") == 1


def camp_address_fault(address: str) -> str | None:
    """Why a tidy, valid address would lead a phone nowhere, if it would."""
    host, _, port = address.partition("://")[2].partition(":")
    if re.fullmatch("[0-9.]+", host):
        try:
            IPv4Address(host)
        except ValueError:
            return "Write four numbers up to 255, a colon and the port: http://192.168.8.2:8000."
    if lacks_port(address):
        return f"Add the port that the site prints as it starts, as in {address}:8000."
    if port and not 1 <= int(port) <= 65535:
        return "A port is a number from 1 to 65535, such as 8000."
    return None
