"""Keeps a name that reads from right to left from reordering the sentence around it.

Templates have <bdi> for this. Sentences that are built as plain text use Unicode's isolates.
"""

import re

_OPEN, _CLOSE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
# The blocks that Unicode sets aside for such scripts, and the right-to-left mark.
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_PAIR = re.compile(
    "[\u202a\u202b\u202d\u202e][^\u202a-\u202e\u2066-\u2069]*\u202c"
    "|[\u2066-\u2068][^\u202a-\u202e\u2066-\u2069]*\u2069"
)
UNPAIRED = "holds an invisible mark that would turn the text after it around"


def isolated(name: str) -> str:
    """The name, with marks that keep right-to-left text from reordering its sentence."""
    if name.isascii():
        return name
    name = without_controls(name)
    return f"{_OPEN}{name}{_CLOSE}" if _RIGHT_TO_LEFT.search(name) else name


def without_controls(text: str) -> str:
    return _CONTROLS.sub("", text)


def has_unpaired_control(text: str) -> bool:
    """Whether a direction mark is left open. It would reach even out of a <bdi>."""
    for _ in range(3):
        text = _PAIR.sub("", text)
    return bool(_CONTROLS.search(text))
