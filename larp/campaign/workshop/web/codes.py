import unicodedata
from collections.abc import Iterator
from itertools import chain, combinations, product
from string import ascii_uppercase

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas import checks


def suggest_code(viewer: Viewer, name: str) -> str:
    """A free code that recalls the name. For staff, since it tells which codes are taken."""
    viewer.require(Role.STAFF)
    others = [dict(each) for each in viewer.campaign.formulas.values("code", "name")]
    # There are far more candidates than a campaign may have formulas.
    return next(code for code in _candidates(name) if not checks.clashes({"code": code}, others))


def _candidates(name: str) -> Iterator[str]:
    plain = unicodedata.normalize("NFKD", name[: checks.LONGEST_NAME]).upper()
    first, *rest = [letter for letter in plain if letter in ascii_uppercase] or list("SUM")
    for pair in chain(combinations(rest, 2), product(ascii_uppercase, repeat=2)):
        yield first + "".join(pair)
    yield from map("".join, product(ascii_uppercase, repeat=4))
