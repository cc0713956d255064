"""Names reduced to their plain letters, which is how they are sorted and searched."""

import re
import unicodedata
from typing import Any

from django.db import migrations, models

from larp.base.validation import name_key

# These two are the insides of a regular expression's brackets, for Python and PostgreSQL alike.
# What counts for nothing inside a word: apostrophes, accents, vowel points and invisible marks.
IGNORED = (
    "'`\xad\xb4\u02bb\u02bc\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\u0670"
    "\u1dc0-\u1dff\u200b-\u200f\u2018\u2019\u202a-\u202e\u2060-\u2069\u3099\u309a"
    "\ufe00-\ufe0f\uff9e\uff9f"
)
# What parts two words: spaces, hyphens and other punctuation.
SEPARATORS = (
    "\x01-&(-/:-@\\[-_{-\xa1\xab\xb7\xbb\xbf\u05be\u060c\u2000-\u200a\u2010-\u2017"
    "\u201a-\u2029\u202f-\u205f\u3000-\u3002\u30fb\uff0c"
)
# Letters that Unicode does not take apart, as people type them without the key.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ħ": "h"}
    | {"\N{LATIN SMALL LETTER DOTLESS I}": "i"}
)
_IGNORED = re.compile(f"[{IGNORED}]")
_WORD = re.compile(f"[^\0{SEPARATORS}]+")
_NUMBER = re.compile("[0-9]+")


def plain_letters(text: str) -> str:
    """The text in small letters, with no accents or apostrophes."""
    # Twice, since an acute accent that stands for an apostrophe comes apart into a space.
    letters = unicodedata.normalize("NFKD", _IGNORED.sub("", text)).casefold()
    return unicodedata.normalize("NFC", _IGNORED.sub("", letters).translate(_PLAIN_LETTERS))


def split_words(text: str) -> list[str]:
    return _WORD.findall(text)


def plain_name(name: str) -> str:
    """What two names share if they differ only in capitals, accents and punctuation."""
    return " ".join(split_words(plain_letters(name)))


def sort_key(name: str) -> str:
    """A key for sorting names, which puts Éowyn among the Es and Cultist 2 before Cultist 10.

    Names with different `name_key`s never tie, so rows that are sorted by one stay together.
    """
    padded = _NUMBER.sub(lambda number: number[0].zfill(6), plain_name(name))
    return f"{padded}\t{name_key(name)}"


class SortKeyField(models.TextField):  # type: ignore[type-arg]
    """The `sort_key` of its row's `name`. `save` and `bulk_create` fill it in."""

    def __init__(self, **options: Any) -> None:
        options.setdefault("editable", False)
        options.setdefault("default", "")
        super().__init__(**options)

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = sort_key(model_instance.name)
        setattr(model_instance, self.attname, key)
        return key

    def db_parameters(self, connection: Any) -> Any:
        # By code point, as SQLite and Python compare, whatever the server's language.
        collation = "C" if connection.vendor == "postgresql" else None
        return {**super().db_parameters(connection), "collation": collation}


def fill_sort_keys(model: str) -> migrations.RunPython:
    """The step that follows adding a `sort_key` to a model, such as "characters.Cabal"."""

    def fill(apps: Any, schema_editor: Any) -> None:
        rows = apps.get_model(model)._base_manager.using(schema_editor.connection.alias)
        for pk, name in list(rows.values_list("pk", "name")):
            rows.filter(pk=pk).update(sort_key=sort_key(name))
        # PostgreSQL alters no table that has checks waiting, and the next step may.
        schema_editor.connection.check_constraints(table_names=[rows.model._meta.db_table])

    return migrations.RunPython(fill, migrations.RunPython.noop, elidable=True)
