"""QR codes."""

import re
from typing import cast

from django.utils.html import format_html
from django.utils.safestring import SafeString

_DARK_RUN = re.compile(b"\0+")


def qr_rows(text: str) -> list[bytes]:
    """The code with its light margin, a byte to a module. A dark one is 0."""
    # Most processes draw none.
    import zxingcpp  # noqa: PLC0415

    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    image = code.to_image()
    # Its stubs leave out that it is a buffer.
    modules, width = bytes(cast(bytes, image)), image.shape[1]
    return [modules[start : start + width] for start in range(0, len(modules), width)]


def qr_svg(text: str, title: str) -> SafeString:
    """Black on white in either theme, which is what cameras read best."""
    rows = qr_rows(text)
    lines = (
        f"M{run.start()} {y}.5h{len(run[0])}"
        for y, row in enumerate(rows)
        for run in _DARK_RUN.finditer(row)
    )
    return format_html(
        '<svg viewBox="0 0 {0} {0}" class="qr"><title>{1}</title>'
        '<path fill="#fff" d="M0 0h{0}v{0}H0z"/><path stroke="#000" d="{2}"/></svg>',
        len(rows),
        title,
        "".join(lines),
    )


def qr_for_terminal(text: str, *, has_blocks: bool) -> str:
    """The light modules, as half blocks or else as spaces in reverse video."""
    rows = qr_rows(text)
    if not has_blocks:
        light = "\x1b[7m  \x1b[0m"
        return "\n".join("".join(light if each else "  " for each in row) for row in rows)
    # Every code has an odd number of rows, and the last is margin.
    pairs = (zip(*pair, strict=True) for pair in zip(rows[::2], rows[1::2], strict=False))
    return "\n".join("".join(" ▄▀█"[2 * bool(a) + bool(b)] for a, b in line) for line in pairs)
