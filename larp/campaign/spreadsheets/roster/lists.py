"""How a cell lists things: `Alchemy 3; Healing draught x2; Wand (2 of 3 charges)`.

A name that could be misread is put in double quotes.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from larp.base.tables import quote
from larp.campaign.ledger.models import Stock
from larp.campaign.spreadsheets.roster.words import is_nothing, squeezed

_LONGEST_LIST = 32_000
_QUOTED = r'"(?:[^"\n]|"")*"'
# A quote mark after a letter or a digit is part of a name, as in `6" nail`.
_KEPT_WHOLE = rf"(?<![^\s;,\[]){_QUOTED}|\([^()\n;]{{0,80}}\)"
_TIMES = "[x\N{MULTIPLICATION SIGN}*]"
_ROMAN = {
    word: n
    for n, word in enumerate(["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"], 1)
}
_RANK = re.compile(
    rf"(?P<name>.+?)(?::? (?:rank |level |{_TIMES} ?)?(?P<rank>\d{{1,3}})"
    rf"| ?\((?:rank |level |{_TIMES})?(?P<aside>\d{{1,3}})\))",
    re.IGNORECASE,
)
_ITEM = re.compile(
    rf"(?:(?P<before>\d{{1,6}}) ?{_TIMES} )?(?P<name>{_QUOTED}|.+?)"
    rf"(?: {_TIMES} ?(?P<after>\d{{1,6}})| \({_TIMES}?(?P<aside>\d{{1,6}})\))?"
    r"(?: \((?:(?P<left>\d{1,6}) of )?(?P<capacity>\d{1,6}) charges?\))?"
    rf"(?P<opens> \(opens duels\))?(?: \[(?P<description>{_QUOTED}|[^\[\]]*)\])?",
    re.IGNORECASE,
)
_LONGEST_ENTRY = 1_000
_PLAIN_NAME = re.compile(r"[^\W\d](?:[\w '\u2019:.&!?-]*[^\W\d])?")


def split_list(cell: str, is_name: Callable[[str], object], marks: str = "") -> list[str]:
    """The entries of a list: between semicolons, on lines, or failing those between commas.

    `marks` part entries too, wherever they are. A whole name is never split.
    """
    if len(cell) > _LONGEST_LIST:
        raise ValueError(f"this is longer than {_LONGEST_LIST:,} characters.")
    entries = []
    for line in cell.split("\n"):
        parts = _split(line, ";\uff1b")
        further = marks + ("," if len(parts) == 1 and not line.endswith(";") else "")
        for part in parts:
            is_whole = not further or is_name(part) or is_name(read_rank(part, is_name)[0])
            entries += [part] if is_whole else _split(part, further)
    for entry in entries:
        if len(entry) > _LONGEST_ENTRY:
            raise ValueError(f"{quote(entry)} is too long for one entry of a list.")
    return [each for each in entries if not is_nothing(each) or is_name(each)]


def read_rank(entry: str, is_name: Callable[[str], object]) -> tuple[str, int]:
    """A skill's name and rank. With no number it is the first."""
    if not is_name(entry) and len(entry) <= _LONGEST_ENTRY:
        if found := _RANK.fullmatch(entry):
            return unquoted(found["name"]), int(found["rank"] or found["aside"])
        name, _, last = entry.rpartition(" ")
        if last in _ROMAN and is_name(name):
            return name, _ROMAN[last]
    return (entry if is_name(entry) else unquoted(entry)), 1


def written(name: str, *, must_quote: bool = False) -> str:
    is_plain = _PLAIN_NAME.fullmatch(name) and not is_nothing(name) and not must_quote
    return name if is_plain else '"' + name.replace('"', '""') + '"'


def unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


@dataclass(frozen=True)
class Item:
    """An item as a cell gives it. What the cell does not say is None."""

    name: str
    quantity: int | None = None
    capacity: int | None = None
    left: int | None = None
    opens_duels: bool = False
    description: str = ""

    @classmethod
    def of(cls, stock: Stock) -> "Item":
        left = stock.left  # type: ignore[attr-defined]
        return cls(
            squeezed(stock.name),
            left if stock.is_stack else None,
            stock.capacity,
            left if stock.capacity else None,
            stock.opens_duels,
            squeezed(stock.description),
        )

    @classmethod
    def read(cls, entry: str) -> "Item":
        found = _ITEM.fullmatch(entry)
        if found is None:
            raise ValueError(f"{quote(entry)} is not an item.")
        count = found["before"] or found["after"] or found["aside"]
        return cls(
            unquoted(found["name"]),
            int(count) if count else None,
            int(found["capacity"]) if found["capacity"] else None,
            int(found["left"] or found["capacity"]) if found["capacity"] else None,
            bool(found["opens"]),
            unquoted(found["description"] or ""),
        )

    def __str__(self) -> str:
        some = "" if self.left == self.capacity else f"{self.left} of "
        parts = (
            written(self.name),
            self.quantity is not None and f"x{self.quantity}",
            self.capacity and f"({some}{self.capacity} charge{'s' * (self.capacity > 1)})",
            self.opens_duels and "(opens duels)",
            self.description and f"[{written(self.description)}]",
        )
        return " ".join(str(part) for part in parts if part)


def _split(text: str, marks: str) -> list[str]:
    parts = re.findall(rf"(?:{_KEPT_WHOLE}|[^{re.escape(marks)}])+", text)
    return [entry for part in parts if (entry := squeezed(part))]
