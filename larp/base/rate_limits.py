"""How much of the server one caller may use. Each process counts for itself, in memory."""

import math
import threading
import time
from collections.abc import Hashable
from ipaddress import IPv6Address, IPv6Network

from django.http import HttpRequest

from larp.base.refusals import TooMany

# A request that needs less processor time than this is never held against anyone.
COSTLY_SECONDS = 0.25
_MOST_CALLERS = 10_000


class Allowance:
    """A bucket for each caller, which holds `most` and refills at `per_second`."""

    def __init__(self, most: float, per_second: float, refusal: str) -> None:
        self.most, self.per_second, self.refusal = most, per_second, refusal
        self._used: dict[Hashable, tuple[float, float]] = {}
        self._lock = threading.Lock()

    def require_some(self, caller: Hashable) -> None:
        excess = self._used_by(caller, time.monotonic()) - (self.most - 1)
        if excess > 0:
            raise TooMany(self.refusal, math.ceil(excess / self.per_second))

    def charge(self, caller: Hashable, amount: float) -> None:
        with self._lock:
            now = time.monotonic()
            used = self._used_by(caller, now) + amount
            # Put last, so that the first is whoever has been quiet longest.
            self._used.pop(caller, None)
            self._used[caller] = used, now
            if len(self._used) > _MOST_CALLERS:
                del self._used[next(iter(self._used))]

    def forget(self) -> None:
        self._used.clear()

    def _used_by(self, caller: Hashable, now: float) -> float:
        used, then = self._used.get(caller, (0, now))
        return max(0, used - (now - then) * self.per_second)


WRITES = Allowance(1000, 100, "Nothing was saved: that is too much at once. Try again in a moment.")
COSTLY_WORK = Allowance(60, 0.25, "That has kept the server busy. Wait a minute, and ask again.")


class Meter:
    """One request's use. Slow work uses up only its own route, so the rest of the site stays."""

    def __init__(self) -> None:
        self._account: Hashable = None
        self._started = time.thread_time()

    def admit(self, caller: Hashable, route: Hashable, *, is_write: bool) -> None:
        COSTLY_WORK.require_some((caller, route))
        if is_write:
            WRITES.require_some(caller)
            WRITES.charge(caller, 1)
        self._account = caller, route

    def add(self, seconds: float) -> None:
        """Count processor time that another process spent on the request."""
        self._started -= seconds

    def stop(self) -> None:
        seconds = time.thread_time() - self._started
        if self._account and seconds >= COSTLY_SECONDS:
            COSTLY_WORK.charge(self._account, seconds)


def address_of(request: HttpRequest) -> str:
    """The address that limits count by. On IPv6 one home has a whole /64 to choose from."""
    address: str = request.META.get("REMOTE_ADDR", "")
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False).network_address)


def meter_request(request: HttpRequest, caller: Hashable) -> None:
    """Count the request against `caller`, or refuse it."""
    if meter := getattr(request, "meter", None):
        route = request.resolver_match and request.resolver_match.view_name
        meter.admit(caller, route, is_write=request.method not in ("GET", "HEAD"))
