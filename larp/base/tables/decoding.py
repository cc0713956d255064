"""From bytes to text. A CSV file does not say how it is encoded."""

import codecs

from larp.base.tables.cells import quote
from larp.base.tables.code_pages import FOREIGN_WORD, guess_code_page
from larp.base.tables.limits import TableError

_SAVE_AGAIN = "save it as XLSX or as “CSV UTF-8”"
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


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
    encoding = guess_code_page(data)
    if encoding is None:
        raise TableError(f"The file is not in UTF-8, and its encoding is unclear: {_SAVE_AGAIN}.")
    text = data.decode(encoding)
    example = FOREIGN_WORD.search(text)
    return text, [
        f"The file is not in UTF-8, and was read as {encoding}. If letters look wrong"
        f"{f', as in {quote(example[0])}' if example else ''}, {_SAVE_AGAIN}."
    ]
