import pytest

from larp.base.tabletop.illegal import Illegal
from larp.site.odds.calculator.notation import read_numbers, read_pool


def pool(text):
    return read_pool(text, "pool", sizes=(4, 6, 8, 10, 12), most=20)


def test_a_pool_is_read():
    assert pool("d10+2d8+d6") == pool("1D10 + d8 + d8 + d6") == [10, 8, 8, 6]
    assert pool("d6 d8, d10") == pool(" d6,d8  + d10, ") == [6, 8, 10]


@pytest.mark.parametrize(
    "text",
    [
        *("", "8", "d", "3d", "0d8", "03d8", "d08", "-d8", "d8-d6", "d8+", "+d8", "d8++d6"),
        *(",", "d8d6", "3 d8", "d8+2", "1,5d8", "1.5d8", "d7", "d20", "\uff13d8", "21d6"),
        *("10d6+11d4", "999999999d6", pytest.param("9" * 5000 + "d6", id="5000 digits")),
    ],
    ids=ascii,
)
def test_anything_else_is_refused(text):
    with pytest.raises(Illegal) as refused:
        pool(text)
    assert refused.value.field == "pool"


def test_a_list_is_read():
    assert read_numbers("15, 12,-3", "tns", least=-20, most=60) == [15, 12, -3]
    assert read_numbers("15 12, 13,", "tns", least=-20, most=60) == [15, 12, 13]


@pytest.mark.parametrize("text", ["", ",", "15,,12", "15 - 12", "1_5", "61", "-21", "1e1"])
def test_a_bad_list_is_refused(text):
    with pytest.raises(Illegal, match="from -20 to 60"):
        read_numbers(text, "tns", least=-20, most=60)
