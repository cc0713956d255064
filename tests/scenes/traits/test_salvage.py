import pytest

from larp.base.tabletop.fields import Choice, Choices, Number, Option, Rows, Text
from larp.base.tabletop.stored_values import salvage

OPTIONS = [Option("a", "A"), Option("b", "B")]
NUMBER = Number("it", "It", least=2, most=10, default=4, step=2)
ROWS = Rows("it", "It", [Text("name", "Name", is_required=True), NUMBER], most=2)


@pytest.mark.parametrize(
    ("field", "stored", "opened"),
    [
        (NUMBER, 8, 8),
        (NUMBER, None, 4),
        (NUMBER, 30, 10),
        (NUMBER, 0, 2),
        (NUMBER, 7, 6),
        (NUMBER, "d8", 4),
        (Text("it", "It", longest=3), "Ysolde", "Yso"),
        (Choice("it", "It", OPTIONS, "b"), "gone", "b"),
        (Choices("it", "It", OPTIONS), ["gone", "b"], ["b"]),
        (ROWS, [{"name": "Lore", "it": 12, "gone": 1}, {}], [{"name": "Lore", "it": 10}]),
        (ROWS, [{"name": "Lore"}] * 3, [{"name": "Lore", "it": 4}] * 2),
    ],
)
def test_a_stored_value_opens_as_the_nearest_that_fits(field, stored, opened):
    assert salvage([field], {"it": stored, "no longer asked": 1}) == {"it": opened}
