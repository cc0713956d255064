"""What keeps a stranger from filling the disk or the queue."""

from django.http import HttpRequest

from larp.base.rate_limits import Allowance, address_of

MOST_DRAFTS = 500
# That have been sent, and are not decided.
MOST_OPEN = 200
# In all the answers of one application.
MOST_CHARACTERS = 50_000

# A club may apply together over one Wi-Fi, so each allows a burst.
VISITS = Allowance(600, 2, "That is too much at once from your address. Try again in a minute.")
STARTS = Allowance(
    30, 1 / 600, "Too many applications were started from your address. Try again in ten minutes."
)


def count_visit(request: HttpRequest) -> None:
    VISITS.require_some(address_of(request))
    VISITS.charge(address_of(request), 1)
