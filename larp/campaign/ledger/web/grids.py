"""What the forms that are a grid of numbers share."""

from django.conf import settings

from larp.campaign.ledger.models import LARGEST_TOTAL

_OTHER_FIELDS = 10


def most_cells() -> int:
    """How many fields a grid may have, for Django to take it in one request."""
    return (settings.DATA_UPLOAD_MAX_NUMBER_FIELDS or 1000) - _OTHER_FIELDS


def is_count(text: str) -> bool:
    return text.isdecimal() and len(text) <= len(str(LARGEST_TOTAL))
