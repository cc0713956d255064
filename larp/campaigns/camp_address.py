import re

from django.core.exceptions import ValidationError

_ADDRESS = re.compile(r"https?://[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:[0-9]{1,5})?")


def tidy_camp_address(typed: str) -> str:
    """People copy it with a slash at the end, or type it with no scheme."""
    address = typed.strip().lower().rstrip("/")
    return address if not address or "://" in address else f"http://{address}"


def validate_camp_address(address: str) -> None:
    if not _ADDRESS.fullmatch(tidy_camp_address(address)):
        raise ValidationError("Write it like http://192.168.8.2:8000, with nothing after the port.")
