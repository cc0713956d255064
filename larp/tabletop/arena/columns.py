"""The figures in a table that a campaign may change, and their limits."""

from collections.abc import Mapping
from typing import NamedTuple

from larp.tabletop.fields import Number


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
