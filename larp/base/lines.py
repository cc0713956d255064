"""What is wrong with a line of text that someone typed."""

import unicodedata

from larp.base.bidi import UNPAIRED, has_unpaired_control


def line_problem(text: str, longest: int | None = None) -> str | None:
    """Why the text cannot be kept as one line, or None if it can."""
    if longest is not None and len(text) > longest:
        return f"Keep this to {longest} characters."
    if any(unicodedata.category(letter) in ("Cc", "Zl", "Zp") for letter in text):
        return "Keep this to one line, with no tabs or control characters."
    if has_unpaired_control(text):
        return f"This {UNPAIRED}. Type it again."
    return None
