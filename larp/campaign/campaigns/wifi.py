"""The camp's Wi-Fi, for the QR code that joins it."""

from django.core.exceptions import ValidationError
from segno.helpers import make_wifi_data

LONGEST_NAME_IN_BYTES = 32
SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 63


def validate_wifi_name(name: str) -> None:
    if len(name.encode(errors="replace")) > LONGEST_NAME_IN_BYTES:
        raise ValidationError("No Wi-Fi has so long a name. Copy it from the router.")


def wifi_code(name: str, password: str) -> str:
    """The text of the QR code. With no password, the network is open."""
    return make_wifi_data(name, password or None, "WPA" if password else "nopass")
