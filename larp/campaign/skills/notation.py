"""A skill's terms as plain text, for a spreadsheet's cells and the editor's boxes.

    Ranks           2, 4 (+1 Bones), 6 (+1 Bones, 2 uses a day)
    Prerequisites   Alchemy 2 or teacher; Race: Elf
    Price changes   Race: Elf -1; Race: Dwarf +2

A name that could be misread goes in double quotes, with any quote inside it doubled. Each reader
takes a member of staff's `Names`, and raises ValueError with the cause.
"""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import NamedTuple, TypeVar

from larp.base.validation import name_key
from larp.base.words import counted, quoted
from larp.campaign.skills.names import Names
from larp.campaign.skills.shapes import Row, clean_prerequisites, clean_price_changes, clean_ranks

T = TypeVar("T")

TEACHER = "teacher"
LONGEST_TEXT = 20_000
_TEACHER_WORDS = (TEACHER, "a teacher")
_QUOTED = re.compile('"(?:[^"]|"")*"')
_BRACKETED = re.compile(r"\([^()]*\)")
_MISREADABLE = re.compile(r'[;:,"()]|(^|\s)or(\s|$)|\d$', re.IGNORECASE)
_RANK = re.compile(r"(\d{1,9}) ?(?:\((.*)\))?")
_RISE = re.compile(r"\+ ?(\d{1,9}) (.+)")
_USES = re.compile(r"(\d{1,9}) uses?(?: (?:a|per) day)?", re.IGNORECASE)
_AT_RANK = re.compile(r"(.+) (\d{1,9})")
_CHANGE = re.compile(r"(.+?) ?([-+\N{MINUS SIGN}]) ?(\d{1,9})")


class Column(NamedTuple):
    heading: str
    write: Callable[[list[Row], Names], str]
    read: Callable[[str, Names], list[Row]]


def write_ranks(ranks: list[Row], names: Names) -> str:
    def written(rank: Row) -> str:
        effects = []
        if "raises" in rank:
            effects.append(f"+{rank['by']} {_spelt(names.pools[rank['raises']].name)}")
        if "uses" in rank:
            effects.append(f"{counted(rank['uses'], 'use')} a day")
        return f"{rank['cost']} ({', '.join(effects)})" if effects else str(rank["cost"])

    return ", ".join(map(written, ranks))


def read_ranks(text: str, names: Names) -> list[Row]:
    return clean_ranks([_read_rank(each, names) for each in _split(text, "[,;\n]")])


def write_prerequisites(prerequisites: list[Row], names: Names) -> str:
    return "; ".join(
        " or ".join(write_need(need, names) for need in each["any_of"]) for each in prerequisites
    )


def read_prerequisites(text: str, names: Names) -> list[Row]:
    parts = _split(text, "[;\n]")
    return clean_prerequisites([{"any_of": read_needs(each, names)} for each in parts])


def write_need(need: Row, names: Names) -> str:
    if "skill" in need:
        name = _spelt(names.skills[need["skill"]].name)
        return f"{name} {need['rank']}" if need["rank"] > 1 else name
    return _write_choice(need["choice"], names) if "choice" in need else TEACHER


def read_needs(text: str, names: Names) -> list[Row]:
    """The alternatives of one prerequisite."""
    return [_read_need(each, names) for each in _split(text, r"(?<=\s)or(?=\s)")]


def write_price_changes(changes: list[Row], names: Names) -> str:
    return "; ".join(f"{_write_choice(row['choice'], names)} {row['by']:+}" for row in changes)


def read_price_changes(text: str, names: Names) -> list[Row]:
    changes = []
    for part in _split(text, "[;\n]"):
        if not (match := _CHANGE.fullmatch(part)):
            raise _unreadable(part, "a price change", "Race: Elf -1")
        by = int(match[3]) if match[2] == "+" else -int(match[3])
        changes.append({"choice": _read_choice(match[1], names), "by": by})
    return clean_price_changes(changes)


COLUMNS = {
    "ranks": Column("Ranks", write_ranks, read_ranks),
    "prerequisites": Column("Prerequisites", write_prerequisites, read_prerequisites),
    "price_changes": Column("Price changes", write_price_changes, read_price_changes),
}


def _read_rank(text: str, names: Names) -> Row:
    if not (match := _RANK.fullmatch(text)):
        raise _unreadable(text, "a rank", "4, or 4 (+1 Bones, 2 uses a day)")
    rank: Row = {"cost": int(match[1])}
    for effect in _split(match[2] or "", ","):
        if (uses := _USES.fullmatch(effect)) and "uses" not in rank:
            rank["uses"] = int(uses[1])
        elif (rise := _RISE.fullmatch(effect)) and "raises" not in rank:
            pools = {pool.name: key for key, pool in names.pools.items()}
            rank |= {"raises": _find(rise[2], pools, "pool"), "by": int(rise[1])}
        elif uses or rise:
            raise ValueError(f"A rank raises one pool and adds uses once, unlike {_cited(text)}.")
        else:
            raise _unreadable(effect, "what a rank gives", "+1 Bones, or 2 uses a day")
    return rank


def _read_need(text: str, names: Names) -> Row:
    if name_key(text) in _TEACHER_WORDS:
        return {"teacher": True}
    match = _AT_RANK.fullmatch(text)
    readings = [(match[1], int(match[2])), (text, 1)] if match else [(text, 1)]
    if ":" in _masked(text):
        # It may yet be a skill whose name was typed with no quotes.
        try:
            return {"choice": _read_choice(text, names)}
        except ValueError:
            if not any(name_key(name) in names.skills_by_name for name, _ in readings):
                raise
    for name, rank in readings:
        if skill := names.skills_by_name.get(name_key(_unquoted(name))):
            return {"skill": skill.reference, "rank": rank}
    raise _unknown(readings[0][0], [each.name for each in names.skills.values()], "skill")


def _write_choice(choice_id: str, names: Names) -> str:
    choice = names.choices[choice_id]
    return f"{_spelt(choice.field.name)}: {_spelt(choice.name)}"


def _read_choice(text: str, names: Names) -> str:
    colon = _masked(text).find(":")
    if colon < 0:
        raise _unreadable(text, "a field and its choice", "Race: Elf")
    fields = {choice.field.name: choice.field for choice in names.choices.values()}
    field = _find(text[:colon], fields, "field with choices")
    choices = {each.name: key for key, each in names.choices.items() if each.field_id == field.pk}
    return _find(text[colon + 1 :], choices, f"choice of {field}")


def _find(text: str, by_name: Mapping[str, T], noun: str) -> T:
    wanted = name_key(_unquoted(text))
    for name, found in by_name.items():
        if name_key(name) == wanted:
            return found
    raise _unknown(text, list(by_name), noun)


def _unknown(text: str, known: list[str], noun: str) -> ValueError:
    name, spellings = _unquoted(text), {name_key(each): each for each in known}
    close = get_close_matches(name_key(name)[:80], spellings, n=1)
    hint = f" Did you mean {_cited(spellings[close[0]])}?" if close else ""
    return ValueError(f"There is no {noun} called {_cited(name)}.{hint}")


def _unreadable(text: str, what: str, example: str) -> ValueError:
    return ValueError(f"{_cited(text)} cannot be read as {what}. Write it like this: {example}.")


def _cited(text: str) -> str:
    return quoted(text if len(text) <= 80 else f"{text[:79]}…")


def _spelt(name: str) -> str:
    name = " ".join(name.split())
    if _MISREADABLE.search(name) or name_key(name) in _TEACHER_WORDS:
        return '"{}"'.format(name.replace('"', '""'))
    return name


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].replace('""', '"') if _QUOTED.fullmatch(text) else text


def _masked(text: str) -> str:
    """The text at the same length, with whatever is in quotes or brackets blanked out."""
    for enclosed in (_QUOTED, _BRACKETED):
        text = enclosed.sub(lambda match: "_" * len(match[0]), text)
    return text


def _split(text: str, separator: str) -> list[str]:
    """The parts that are not blank, each with single spaces."""
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"Keep this to {LONGEST_TEXT:,} characters.")
    parts, start = [], 0
    for gap in re.finditer(rf"{separator}|\Z", _masked(text), re.IGNORECASE):
        parts.append(" ".join(text[start : gap.start()].split()))
        start = gap.end()
    return [part for part in parts if part]
