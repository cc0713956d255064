import pytest

from larp.base.tabletop.fields import (
    Choice,
    Choices,
    Flag,
    Number,
    Option,
    Rows,
    Spread,
    Text,
    clean,
)
from larp.base.tabletop.illegal import Illegal

OPTIONS = [Option("arm", "Arm", most=2), Option("leg", "Leg", cost=2)]
FIELDS = {
    "number": Number("x", "X", -10, 10, 0, 5),
    "needed number": Number("x", "X"),
    "text": Text("x", "X", "usual", longest=6),
    "needed text": Text("x", "X", is_required=True),
    "flag": Flag("x", "X", True),
    "choice": Choice("x", "X", OPTIONS),
    "usual choice": Choice("x", "X", OPTIONS, "leg"),
    "empty choice": Choice("x", "X"),
    "choices": Choices("x", "X", OPTIONS, 1, 2, ["leg"]),
    "spread": Spread("x", "X", OPTIONS, 4),
    "loose spread": Spread("x", "X", OPTIONS, 4, must_use_all=False),
    "rows": Rows("x", "X", [Number("n", "N", default=1)], most=2),
}


@pytest.mark.parametrize(
    ("field", "given", "value"),
    [
        ("number", None, 0),
        ("number", -10, -10),
        ("text", None, "usual"),
        ("text", "", ""),
        ("text", " <Þ> ", "<Þ>"),
        ("flag", None, True),
        ("flag", False, False),
        ("choice", None, "arm"),
        ("usual choice", None, "leg"),
        ("choices", None, ["leg"]),
        ("choices", ["leg", "arm"], ["leg", "arm"]),
        ("spread", {"arm": 0, "leg": 2}, {"leg": 2}),
        ("loose spread", None, {}),
        ("rows", [{}, {"n": 3}], [{"n": 1}, {"n": 3}]),
    ],
)
def test_a_value_is_cleaned(field, given, value):
    assert clean([FIELDS[field]], {"x": given}) == {"x": value}


@pytest.mark.parametrize(
    ("field", "given", "reason"),
    [
        ("number", 15, "from -10 to 10"),
        ("number", 3, "multiple of 5"),
        ("number", False, "whole number"),
        ("number", 5.0, "whole number"),
        ("number", "5", "whole number"),
        ("needed number", None, "whole number"),
        ("text", 5, "give text"),
        ("text", "a\nb", "one line"),
        ("text", "a\0b", "control characters"),
        ("text", "seventh", "6 characters, not 7"),
        ("needed text", "  ", "required"),
        ("flag", 1, "true or false"),
        ("choice", ["arm"], "choose from arm, leg"),
        ("empty choice", None, "nothing to choose"),
        ("choices", "arm", "give a list"),
        ("choices", [], "at least 1"),
        ("choices", ["arm", "leg", "arm"], "at most 2"),
        ("choices", ["arm", "arm"], "only once"),
        ("choices", [{}], "choose from"),
        ("spread", [], "a count for each"),
        ("spread", {"arm": 4}, "Arm takes 0 to 2"),
        ("spread", {"arm": -2, "leg": 3}, "Arm takes 0 to 2"),
        ("spread", {"leg": 1}, "uses 2, and there are 4"),
        ("loose spread", {"leg": 3}, "uses 6, and there are 4"),
        ("rows", [{}] * 3, "at most 2"),
        ("rows", [{}, {"n": -1}], "row 2. N: give a whole number"),
    ],
)
def test_a_bad_value_is_refused_by_field_and_cause(field, given, reason):
    with pytest.raises(Illegal, match=reason) as caught:
        clean([FIELDS[field]], {"x": given})
    assert (caught.value.code, caught.value.field) == ("invalid", "x")


@pytest.mark.parametrize(("given", "reason"), [([], "by name"), ({"y": 1}, "'y' is not asked")])
def test_values_come_by_known_names(given, reason):
    with pytest.raises(Illegal, match=reason):
        clean([FIELDS["flag"]], given)
