"""The rules' tables: the figures that a campaign may change, and refusing an unknown key."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from larp.base.tabletop.fields import Number
from larp.base.tabletop.illegal import Illegal


class Column(NamedTuple):
    label: str
    least: int
    most: int

    def ask(self, name: str, owner: str, default: int) -> Number:
        return Number(name, f"{owner}: {self.label}", self.least, self.most, default, group=owner)


Columns = Mapping[str, Column]

# With runes, Defend or a shield on top, these stay within what `odds` counts.
ATTACK = Column("Attack dice", 1, 8)
DEFENCE = Column("Defence dice", 1, 8)
DAMAGE = Column("Damage dice", 1, 8)
RANGE = Column("Range", 1, 20)


def require_known(key: object, known: Collection[str], field: str, noun: str = "") -> str:
    if not isinstance(key, str) or key not in known:
        message = f"There is no such {noun or field}. Choose from {', '.join(known)}."
        raise Illegal.value(field, message)
    return key
