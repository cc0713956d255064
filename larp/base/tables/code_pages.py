"""Which code page a file that is not Unicode was saved in.

A list of names is too little text for statistics alone, which take Japanese for Korean and Greek
for Russian. So a code page must first give words that its own users could have written.
"""

import re
from collections.abc import Sequence
from importlib import import_module
from itertools import islice

FOREIGN_WORD = re.compile(r"(?<![A-Za-z])[A-Za-z]*+(?:[^\x00-\x7f\xa0][A-Za-z]*+)++")

# A few accented names cannot tell these apart, so the commonest that fits wins.
_LATIN = ("cp1252", "cp1250", "mac_roman", "cp850")
# The letters that make up most of any text in each alphabet.
_COMMON_LETTERS = {
    "cp1251": "оеаинтсрвлкмя",
    "koi8_r": "оеаинтсрвлкмя",
    "cp1253": "αάοόιίεέτσςνηήρκ",
    "cp1255": "יוהלארתמבשנדםן",
    "cp1256": "اليمونرتبةعدهح",
}
# The first bytes of punctuation and of the everyday characters.
_COMMON_LEADS = {
    "cp932": range(0x81, 0x99),
    "gb2312": (0xA1, 0xA3, *range(0xB0, 0xD8)),
    "euc_kr": (0xA1, 0xA3, *range(0xB0, 0xC9)),
    "big5": range(0xA1, 0xC7),
}
_PUNCTUATION = re.compile(r"^[“\u2018„«¿¡]|[”“»°…®™]$|[\u2019\u2013—]|^[£€§•·\xd7½]$")
_SAMPLE = 200
_CLEAR_LEAD = 0.1


def guess_code_page(data: bytes) -> str | None:
    """An encoding that decodes all of the data, or None if none stands out."""
    for encoding in _LATIN:
        if _mostly([_is_latin_word(word) for word in _words(data, encoding)]):
            return encoding
    fitting = [each for each in _COMMON_LETTERS if _fits_alphabet(_words(data, each), each)]
    fitting += [each for each in _COMMON_LEADS if _fits_double_bytes(_words(data, each), each)]
    if len(fitting) < 2:
        return next(iter(fitting), None)
    # The English header and the separators would drown the evidence.
    sample = " ".join(_words(data, fitting[0])).encode(fitting[0])
    # Few files get this far, so the site starts without it.
    matches = import_module("charset_normalizer").from_bytes(sample, cp_isolation=fitting)
    ranked = sorted(matches, key=lambda match: match.coherence, reverse=True)
    runner_up = ranked[1].coherence if len(ranked) > 1 else 0
    return ranked[0].encoding if ranked and ranked[0].coherence - runner_up > _CLEAR_LEAD else None


def _words(data: bytes, encoding: str) -> list[str]:
    """The first words that are not plain ASCII. None at all if the data does not decode."""
    try:
        matches = islice(FOREIGN_WORD.finditer(data.decode(encoding)), _SAMPLE)
    except UnicodeDecodeError:
        return []
    return [match[0][:_SAMPLE] for match in matches]


def _mostly(verdicts: Sequence[bool], share: float = 0.9) -> bool:
    return bool(verdicts) and sum(verdicts) >= share * len(verdicts)


def _parts(word: str) -> list[str]:
    return [part for part in _PUNCTUATION.split(word) if not part.isascii()]


def _is_spelled_as_usual(word: str) -> bool:
    rest = re.sub("^Ma?c", "", word)[1:]
    return word.isalpha() and (word.isupper() or rest == rest.lower())


def _is_latin_word(word: str) -> bool:
    return all(
        _is_spelled_as_usual(part)
        and (len(part) == 1 or re.search("[A-Za-z]", part))
        and not re.search(r"[^\x00-\x7f]{4}", part)
        for part in _parts(word)
    )


def _fits_alphabet(words: Sequence[str], encoding: str) -> bool:
    parts = [part for word in words for part in _parts(word)]
    letters = "".join(parts)
    return (
        _mostly([_is_spelled_as_usual(part) and not re.search("[A-Za-z]", part) for part in parts])
        and _mostly([letter in _COMMON_LETTERS[encoding] for letter in letters.lower()], 0.6)
        # Read in the wrong one, lower case often turns into capitals.
        and _mostly([not letter.isupper() for letter in letters], 0.5)
    )


def _fits_double_bytes(words: Sequence[str], encoding: str) -> bool:
    letters = [letter for letter in "".join(words) if not letter.isascii()]
    leads = [letter.encode(encoding)[0] for letter in letters]
    return len(leads) > 3 and _mostly([lead in _COMMON_LEADS[encoding] for lead in leads])
