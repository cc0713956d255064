"""From bytes to text. A CSV file does not say how it is encoded."""

import codecs
import re

import charset_normalizer

from larp.tabular.cells import quote
from larp.tabular.errors import TableError

_SAVE_AGAIN = "save it as XLSX or as “CSV UTF-8”"
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Statistics cannot tell these apart from a few accented names, so the commonest that fits wins.
_LATIN = ("cp1252", "cp1250", "mac_roman", "cp850")
_OTHER_SCRIPTS = [
    *("cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp874"),
    *("cp932", "gb18030", "big5", "cp949"),
]
_FOREIGN_WORD = re.compile(r"(?<![A-Za-z])[A-Za-z]*(?:[^\x00-\x7f\xa0][A-Za-z]*)+")
_PUNCTUATION = re.compile(r"^[“\u2018„«¿¡]|[”“»°…®™]$|[\u2019\u2013—]|^[£€§•·\xd7½]$")
_SAMPLE = 200


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, and a notice if its encoding had to be guessed."""
    encoding = _unicode_encoding(data)
    try:
        return data.decode(encoding).lstrip("\N{BYTE ORDER MARK}"), []
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise TableError(f"The file is cut short or is not text: {_SAVE_AGAIN}.") from None
        if data.startswith(codecs.BOM_UTF8) or _is_mostly_utf8(data):
            line = data.count(b"\n", 0, error.start) + 1
            raise TableError(
                f"The file is in UTF-8, but line {line} is in another encoding. "
                f"Retype its accented letters, and {_SAVE_AGAIN}."
            ) from None
    return _guess(data)


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > len(data[:2000]) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _is_mostly_utf8(data: bytes) -> bool:
    text = data.decode(errors="replace")
    broken = text.count("\N{REPLACEMENT CHARACTER}")
    return len(text) - len(text.encode("ascii", "ignore")) - broken >= broken


def _guess(data: bytes) -> tuple[str, list[str]]:
    encoding = next((each for each in _LATIN if _reads_as_latin(data, each)), None)
    if encoding is None:
        # The English header and the separators would drown the evidence.
        words = re.findall(rb"[\x80-\xff][\x40-\xff]*", data[:200_000])
        sample = b" ".join(words) or data
        match = charset_normalizer.from_bytes(sample, cp_isolation=_OTHER_SCRIPTS).best()
        encoding = match.encoding if match else "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise TableError(f"Cannot tell how the file's text is encoded: {_SAVE_AGAIN}.") from None
    example = _FOREIGN_WORD.search(text)
    return text, [
        f"The file is not in UTF-8, and was read as {encoding}. If letters look wrong"
        f"{f', as in {quote(example[0])}' if example else ''}, {_SAVE_AGAIN}."
    ]


def _reads_as_latin(data: bytes, encoding: str) -> bool:
    try:
        words = _FOREIGN_WORD.findall(data.decode(encoding))[:_SAMPLE]
    except UnicodeDecodeError:
        return False
    parts = [part for word in words for part in _PUNCTUATION.split(word) if not part.isascii()]
    return sum(not _is_latin_word(part) for part in parts) <= len(words) // 10


def _is_latin_word(word: str) -> bool:
    has_plain_letters = len(word) == 1 or re.search("[A-Za-z]", word)
    is_cased_as_usual = word.isupper() or word[1:].islower()
    is_crowded = re.search(r"[^\x00-\x7f]{4}", word)
    return bool(word.isalpha() and has_plain_letters and is_cased_as_usual and not is_crowded)
