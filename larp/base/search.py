"""How every search box matches: each word that was typed must be somewhere in the text.

Capitals, accents and punctuation do not matter, "mueller" finds Müller, and "maryjane" finds
Mary-Jane. Each word becomes one regular expression, which Python, SQLite and PostgreSQL all read
alike. `static/js/names.js` does the same for lists that the browser narrows.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Any, TypeVar

from django.db.models import F, Func, Model, Q, QuerySet, Subquery
from django.db.models.expressions import RawSQL
from django.db.models.lookups import Regex

from larp.base.indexes import unindexed_in
from larp.base.names import IGNORED, SEPARATORS, plain_letters, split_words

M = TypeVar("M", bound=Model)

_LONGEST_SEARCH = 80
# A word in no more rows than this is rare.
_MOST_RARE = 2000
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
# Two letters that a name may write as one, or else any one letter.
_SOUND = re.compile("aa|ae|oe|ue|ss|th|.", re.DOTALL)
# The parts of Unicode that hold letters with capitals, accents or other forms.
_ALPHABETS = (range(0x3200), range(0xA640, 0xAC00), range(0xFB00, 0xFFF0), range(0x1D400, 0x1D800))


@dataclass(frozen=True)
class Word:
    """One word of a search, as regular expressions."""

    letters: str
    # At the start of a word of the text, from where it may run on through spaces and hyphens.
    starting: str
    # That, or inside one word.
    anywhere: str


def search_words(typed: str) -> list[Word]:
    """The words to look for. A search that is all punctuation looks for just that."""
    typed = typed.replace("\0", "")[:_LONGEST_SEARCH]
    words = [_word(each) for each in dict.fromkeys(split_words(typed)) if plain_letters(each)]
    return words or [Word(each, re.escape(each), re.escape(each)) for each in typed.split()]


def filter_by_search(rows: QuerySet[M], typed: str, *fields: str) -> QuerySet[M]:
    """The rows that have each word in one of these fields, such as "name" or "player__name"."""
    return _holding(rows, search_words(typed), fields)


def _holding(rows: QuerySet[M], words: list[Word], fields: Collection[str]) -> QuerySet[M]:
    for word in words:
        places = [holds(rows.model, field, word) for field in fields]
        rows = rows.filter(Q(*places, _connector=Q.OR))
    return rows


def filter_history_by_search(
    rows: QuerySet[M],
    typed: str,
    *fields: str,
    repeated: Collection[str] = (),
    leads: Mapping[str, Q] | None = None,
) -> QuerySet[M]:
    """As `filter_by_search`, for a table that only grows and is shown newest first.

    A rare word's rows are found through the indexes of the foreign keys, and of the `repeated`
    fields, which hold few different texts. A common word soon fills a page without them.
    For a field that is second in its index, `leads` has a filter on the column before it.
    """
    model, conditions = rows.model, []
    words = search_words(typed)
    for word in words:
        found: set[int] = set()
        places = []
        for field in fields:
            by_index, by_row = _ways_to_find(model, field, word, is_repeated=field in repeated)
            matches = model._base_manager.filter(by_index, (leads or {}).get(field, Q())).order_by()
            if some := list(matches.values_list("pk", flat=True)[: _MOST_RARE + 1]):
                found.update(some)
                places.append(by_row)
        if len(found) <= _MOST_RARE:
            others = [each for each in words if each is not word]
            return _holding(rows.filter(pk__in=found), others, fields)
        conditions.append(Q(*places, _connector=Q.OR))
    return rows.filter(*conditions)


def _ways_to_find(model: Any, field: str, word: Word, *, is_repeated: bool) -> tuple[Q, Q]:
    """Two filters that mean `holds`: one that an index may answer, and one that none will."""
    name, _, further = field.partition("__")
    column = model._meta.get_field(name)
    if further:
        related = column.related_model
        pks = Subquery(related._base_manager.filter(holds(related, further, word)).values("pk"))
        return Q((f"{name}__in", pks)), Q(unindexed_in(column, pks))
    by_row = holds(model, field, word)
    if not is_repeated:
        return by_row, by_row
    test = _Holds(RawSQL("texts.text", (), output_field=column), word)
    texts = _DistinctTexts(test, table=model._meta.db_table, column=name, output_field=column)
    return Q((f"{name}__in", texts)), by_row


class _DistinctTexts(Func):
    """A column's different texts that pass a test.

    It leaps through the index from each to the next, where DISTINCT would read every row.
    """

    template = """(
        WITH RECURSIVE texts(text) AS (
            SELECT MIN(%(column)s) FROM %(table)s
            UNION ALL
            SELECT (SELECT MIN(%(column)s) FROM %(table)s WHERE %(column)s > texts.text)
            FROM texts WHERE texts.text IS NOT NULL
        )
        SELECT text FROM texts WHERE %(expressions)s
    )"""


def holds(model: Any, field: str, word: Word) -> Q:
    """A filter for the rows that have the word in this field."""
    relation, _, further = field.partition("__")
    if not further:
        return Q(_Holds(F(field), word))
    # Each name is then read once, and not once for every row that refers to it.
    related = model._meta.get_field(relation).related_model
    return Q((f"{relation}__in", related._base_manager.filter(holds(related, further, word))))


class _Holds(Regex):
    def __init__(self, text: F | RawSQL, word: Word) -> None:
        super().__init__(text, word.anywhere)
        self.letters = word.letters

    def as_sqlite(self, compiler: Any, connection: Any) -> Any:
        """Settle what LIKE can first, since SQLite calls Python to match each row."""
        text, text_params = self.process_lhs(compiler, connection)
        matches, params = self.as_sql(compiler, connection)
        if self.letters.isalnum():
            matches = f"({text} LIKE %s OR {matches})"
            params = [*text_params, f"%{self.letters}%", *params]
        may_match = f"{text} LIKE %s OR length({text}) < length(CAST({text} AS BLOB))"
        in_order = f"%{'%'.join(self.letters)}%"
        return f"(({may_match}) AND {matches})", [*text_params, in_order, *text_params * 2, *params]


def _word(typed: str) -> Word:
    letters = plain_letters(typed)
    spellings = dict.fromkeys([letters, _spelled_out(typed)])
    running_on = "|".join(_pattern(each, f"[{IGNORED}{SEPARATORS}]*") for each in spellings)
    inside = "|".join(_pattern(each, f"[{IGNORED}]*") for each in spellings)
    starting = f"(?:^|[{SEPARATORS}])[{IGNORED}]*(?:{running_on})"
    return Word(letters, starting, f"{starting}|{inside}|{re.escape(typed)}")


def _spelled_out(text: str) -> str:
    return plain_letters(unicodedata.normalize("NFC", text).casefold().translate(_SPELLED_OUT))


def _pattern(spelling: str, gap: str) -> str:
    """Matches its letters in any of their forms, with what `gap` matches between them."""
    forms, parts = _forms(), []
    for sound in _SOUND.findall(spelling):
        apart = gap.join(f"[{re.escape(letter + forms.get(letter, ''))}]" for letter in sound)
        parts.append(apart if len(sound) == 1 else f"(?:{apart}|[{forms[sound]}])")
    return gap.join(parts)


@cache
def _forms() -> dict[str, str]:
    """Every letter that a plain one, or a pair of them, may stand for: "e" for E and é."""
    forms: defaultdict[str, str] = defaultdict(str)
    for letter in filter(str.isalnum, map(chr, chain(*_ALPHABETS))):
        for plain in {plain_letters(letter)[:1], _spelled_out(letter)} - {letter}:
            forms[plain] += letter
    return dict(forms)
