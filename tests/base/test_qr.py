import re

import pytest
import zxingcpp

from larp.base.qr import qr_for_terminal, qr_rows, qr_svg


def dark_modules(text):
    rows = qr_rows(text)
    return {(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if not each}


@pytest.mark.parametrize("text", ["http://192.168.8.2/in/#a-B_c", "WIFI:S:Zoë 灯籠;;", "12345"])
def test_a_drawn_code_scans_as_its_text(text):
    svg = qr_svg(text, "<Code>")
    assert "<title>&lt;Code&gt;</title>" in svg
    size = int(re.search(r'viewBox="0 0 (\d+)', svg)[1])
    image = bytearray(b"\xff" * size * size)
    for run in re.findall(r"M(\d+) (\d+)\.5h(\d+)", svg):
        x, y, length = map(int, run)
        assert 4 <= x <= size - 4 - length
        image[y * size + x : y * size + x + length] = bytes(length)
    picture = memoryview(image).cast("B", (size, size))
    assert zxingcpp.read_barcode(picture, is_pure=True).text == text


def test_a_terminal_shows_the_same_code():
    blocks = qr_for_terminal("hello", has_blocks=True).splitlines()
    assert dark_modules("hello") == {
        (x, 2 * y + half)
        for y, line in enumerate(blocks)
        for x, block in enumerate(line)
        for half, lit in enumerate(("▀█", "▄█"))
        if block not in lit
    }
    assert qr_for_terminal("hello", has_blocks=False).isascii()
