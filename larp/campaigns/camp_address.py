import re

from django.core.exceptions import ValidationError

_ADDRESS = re.compile(r"https?://[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:[0-9]{1,5})?")


def validate_camp_address(address: str) -> None:
    if not _ADDRESS.fullmatch(address):
        raise ValidationError("Write it like http://192.168.8.2:8000, with nothing after the port.")
