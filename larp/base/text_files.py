"""From the bytes of a user's file to its text. Such a file does not say how it is encoded."""

import re
from collections.abc import Sequence

_UNICODE = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"),
    *("utf-32", "utf-32-be", "utf-32-le"),
]
# What spreadsheets save. Among every encoding that there has been, a few Western names too often
# pass for an obscure one.
_CODE_PAGES = (
    *(f"cp{number}" for number in range(1250, 1259)),
    *("cp850", "cp874", "cp932", "cp949", "big5hkscs", "gb18030", "koi8-r", "mac-roman"),
)
_SAMPLE = 250_000
_NOT_ASCII = re.compile(rb"[\x80-\xff]")


class NotTextError(Exception):
    """Its message is a clause, such as "it is not text"."""


def decode(data: bytes, code_pages: Sequence[str] = _CODE_PAGES) -> tuple[str, str]:
    """The text, and the name of its encoding: Unicode, or one of the code pages."""
    # It is slow to import, and most runs read no file.
    import chardet  # noqa: PLC0415

    guess = chardet.detect(
        _sample(data), include_encodings=[*_UNICODE, *code_pages], max_bytes=2 * _SAMPLE
    )
    if (encoding := guess["encoding"]) is None:
        raise NotTextError("it is not text")
    try:
        return data.decode(encoding).lstrip("\N{BYTE ORDER MARK}"), encoding
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise NotTextError(f"it is in {encoding.upper()}, but line {line} is not") from None


def _sample(data: bytes) -> bytes:
    """The start of a long file. If that is ASCII, then also the first stretch that is not."""
    head = data[:_SAMPLE]
    if not head.isascii() or data.isascii() or not (found := _NOT_ASCII.search(data)):
        return data
    # UTF-16 and UTF-32 must not be cut inside a character.
    start = found.start() // 4 * 4
    return head + data[start : start + 2 * _SAMPLE]
