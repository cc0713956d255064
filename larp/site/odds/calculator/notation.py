"""Reads pools such as d10+2d8+d6 or d10 d8, d6, and lists such as 15,12,13. It never guesses."""

import re
from collections.abc import Sequence

from larp.base.tabletop.illegal import Illegal

_DICE = re.compile(r"([1-9][0-9]{0,8})?[dD]([1-9][0-9]{0,8})")
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")


def whole_number(text: str) -> int | None:
    found = _NUMBER.fullmatch(text.strip())
    return int(found[0]) if found else None


def read_pool(text: str, field: str, *, sizes: Sequence[int], most: int) -> list[int]:
    """The size of each die."""
    groups = []
    for part in _parts(text, "+,"):
        found = _DICE.fullmatch(part)
        if found is None:
            fault = (
                f"{part[:20]!a} is not dice" if part else "Dice are missing beside a + or a comma"
            )
            raise Illegal.value(field, f"{fault}. Write a pool like d10+2d8+d6.")
        count, sides = int(found[1] or 1), int(found[2])
        if sides not in sizes:
            known = ", ".join(f"d{size}" for size in sizes)
            raise Illegal.value(field, f"There is no d{sides} here. The dice are {known}.")
        groups.append((count, sides))
    if (dice := sum(count for count, _ in groups)) > most:
        message = f"Exact odds stop at {most} dice in a pool, and this has {dice}."
        raise Illegal("too_many_dice", message, field=field)
    return [sides for count, sides in groups for _ in range(count)]


def read_numbers(text: str, field: str, *, least: int, most: int) -> list[int]:
    numbers = []
    for part in _parts(text, ","):
        number = whole_number(part)
        if number is None or not least <= number <= most:
            raise Illegal.value(
                field,
                f"{part[:20]!a} is not a whole number from {least} to {most}. "
                "Write a list like 15,12,13.",
            )
        numbers.append(number)
    return numbers


def _parts(text: str, marks: str) -> list[str]:
    """What lies between spaces or `marks`. A mark with nothing beside it gives an empty part."""
    pieces = re.split(f"[{marks}]", text.strip().removesuffix(","))
    return [part for piece in pieces for part in piece.split() or [""]]
