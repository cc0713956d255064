"""The camp's Wi-Fi, for the QR code that joins it."""

import re

from django.core.exceptions import ValidationError

LONGEST_NAME_IN_BYTES = 32
SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 63


def validate_wifi_name(name: str) -> None:
    if len(name.encode(errors="replace")) > LONGEST_NAME_IN_BYTES:
        raise ValidationError("No Wi-Fi has so long a name. Copy it from the router.")


def wifi_code(name: str, password: str) -> str:
    """The text of the QR code. With no password, the network is open."""
    if not password:
        return f"WIFI:T:nopass;S:{_escaped(name)};;"
    return f"WIFI:T:WPA;S:{_escaped(name)};P:{_escaped(password)};;"


def _escaped(text: str) -> str:
    """As ZXing defines it."""
    return re.sub(r'([\\;,:"])', r"\\\1", text)
