"""Counting wrong codes, in django-axes' log of failures, which every worker shares."""

from collections.abc import Sequence
from datetime import timedelta

from axes.models import AccessFailureLog
from django.utils import timezone

from larp.base.refusals import Refusal

MOST_MISSES = 10
COOL_OFF = timedelta(minutes=5)
_SOURCE = "sign-in code"


class TooManyMisses(Refusal):
    status = 429

    def __init__(self) -> None:
        super().__init__(
            "too_many_codes",
            "Too many wrong codes. Wait five minutes, or scan the QR code at the desk.",
        )


def require_tries_left(counters: Sequence[str]) -> None:
    now = timezone.now()
    # Bounded on both sides, or putting the clock back would lengthen the wait by as much.
    recent = AccessFailureLog.objects.filter(
        attempt_time__gt=now - COOL_OFF, attempt_time__lt=now + COOL_OFF
    )
    if any(recent.filter(username=counter).count() >= MOST_MISSES for counter in counters):
        raise TooManyMisses


def count_miss(counters: Sequence[str]) -> None:
    misses = AccessFailureLog.objects
    misses.filter(path_info=_SOURCE, attempt_time__lte=timezone.now() - COOL_OFF).delete()
    misses.bulk_create(AccessFailureLog(username=each, path_info=_SOURCE) for each in counters)
