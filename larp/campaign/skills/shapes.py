"""The shapes of a skill's JSON fields. Each value has one spelling, with no key that says nothing.

    ranks           [{"cost": 2}, {"cost": 4, "raises": "bones", "by": 1, "uses": 1}]
    prerequisites   [{"any_of": [{"skill": ID, "rank": 2}, {"choice": ID}, {"teacher": true}]}]
    price_changes   [{"choice": ID, "by": -1}]

Each cleaner returns that spelling, or raises ValueError with the cause.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any
from uuid import UUID

MOST_RANKS = 20
MOST_PREREQUISITES = 10
MOST_ALTERNATIVES = 10
MOST_PRICE_CHANGES = 20
HIGHEST_COST = 9_999
HIGHEST_RISE = 9_999
# Of one rank. All the ranks together must fit in a stock.
MOST_USES = 40

Row = dict[str, Any]


def clean_ranks(value: object) -> list[Row]:
    rows = _rows(value, MOST_RANKS, "A skill", "ranks")
    if not rows:
        raise ValueError("A skill needs at least one rank, with its cost.")
    return [_rank(row, number) for number, row in enumerate(rows, 1)]


def clean_prerequisites(value: object) -> list[Row]:
    cleaned = []
    for row in _rows(value, MOST_PREREQUISITES, "A skill", "prerequisites"):
        _only(row, "A prerequisite", "any_of")
        needs = _rows(row.get("any_of"), MOST_ALTERNATIVES, "A prerequisite", "alternatives")
        if not needs:
            raise ValueError("A prerequisite must name a skill, a choice or a teacher.")
        cleaned.append({"any_of": _without_repeats(list(map(_need, needs)))})
    return _without_repeats(cleaned)


def clean_price_changes(value: object) -> list[Row]:
    cleaned = []
    for row in _rows(value, MOST_PRICE_CHANGES, "A skill", "price changes"):
        _only(row, "A price change", "choice", "by")
        by = _number(row.get("by"), -HIGHEST_COST, HIGHEST_COST, "A price change")
        if not by:
            raise ValueError("A price change of 0 changes nothing.")
        cleaned.append({"choice": _id(row.get("choice"), "choice"), "by": by})
    if len({row["choice"] for row in cleaned}) < len(cleaned):
        raise ValueError("A choice can change a skill's price only once.")
    return cleaned


CLEANERS: dict[str, Callable[[object], list[Row]]] = {
    "ranks": clean_ranks,
    "prerequisites": clean_prerequisites,
    "price_changes": clean_price_changes,
}


def needs_in(prerequisites: list[Row], kind: str) -> Iterator[Row]:
    """The alternatives that name a `skill`, a `choice` or a `teacher`."""
    return (need for each in prerequisites for need in each["any_of"] if kind in need)


def _rank(row: Mapping[str, Any], number: int) -> Row:
    _only(row, "A rank", "cost", "raises", "by", "uses")
    rank: Row = {"cost": _number(row.get("cost"), 0, HIGHEST_COST, f"The cost of rank {number}")}
    if row.get("raises") or row.get("by"):
        if not (row.get("raises") and isinstance(row["raises"], str)):
            raise ValueError(f"Say which pool rank {number} raises.")
        by = _number(row.get("by"), 1, HIGHEST_RISE, f"What rank {number} adds to a pool")
        rank |= {"raises": row["raises"], "by": by}
    if row.get("uses"):
        rank["uses"] = _number(row["uses"], 0, MOST_USES, f"The uses a day of rank {number}")
    return rank


def _need(row: Mapping[str, Any]) -> Row:
    if row.keys() in ({"skill"}, {"skill", "rank"}):
        rank = _number(row.get("rank", 1), 1, MOST_RANKS, "The rank that is needed")
        return {"skill": _id(row["skill"], "skill"), "rank": rank}
    if row.keys() == {"choice"}:
        return {"choice": _id(row["choice"], "choice")}
    if row == {"teacher": True}:
        return {"teacher": True}
    raise ValueError("Each alternative is just one of these: a skill, a choice or a teacher.")


def _rows(value: object, most: int, owner: str, plural: str) -> list[Mapping[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(each, Mapping) for each in value):
        raise ValueError(f"Give the {plural} as a list of objects.")
    if len(value) > most:
        raise ValueError(f"{owner} has at most {most} {plural}.")
    return value


def _only(row: Mapping[str, Any], owner: str, *keys: str) -> None:
    if row.keys() - set(keys):
        raise ValueError(f"{owner} has only these: {', '.join(keys)}.")


def _number(value: object, lowest: int, highest: int, what: str) -> int:
    if type(value) is not int or not lowest <= value <= highest:
        raise ValueError(f"{what} must be a whole number from {lowest:,} to {highest:,}.")
    return value


def _id(value: object, noun: str) -> str:
    try:
        return str(UUID(str(value)))
    except ValueError:
        raise ValueError(f"Name the {noun} by its id.") from None


def _without_repeats(rows: list[Row]) -> list[Row]:
    return [row for place, row in enumerate(rows) if row not in rows[:place]]
