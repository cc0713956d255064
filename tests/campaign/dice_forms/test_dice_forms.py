"""Drawing and reading what the dice systems ask for. No database is needed."""

from html.parser import HTMLParser
from urllib.parse import urlencode

import pytest
from django.http import QueryDict
from django.template.loader import render_to_string

from larp.base.refusals import Conflict, Invalid
from larp.base.tabletop.dice import Dice, Die
from larp.base.tabletop.display import Face, Fact, Line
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
from larp.base.tabletop.refusals import refusing
from larp.campaign.dice_forms.questions import Questions
from larp.campaign.dice_forms.real_dice import with_real_dice
from larp.campaign.dice_forms.tags import die

HOSTILE = "<b>\"Ash\" & 'Oak'"
OPTIONS = [Option("a", "Arm", sides=6), Option("b:1", HOSTILE, cost=2), Option("c", "Chest")]
MANY = [Option(str(n), f"Option {n}", group=f"Group {n // 7}") for n in range(14)]
COLUMNS = [Text("name", "Name"), Number("rank", "Rank", default=1), Flag("keen", "Keen")]
ROWS = [{"name": HOSTILE, "rank": 3, "keen": True}, {"name": "", "rank": 0, "keen": False}]
CASES = {
    "number": (Number("x", "X", -5, 5, 2), -3),
    "zero": (Number("x", "X", default=2), 0),
    "text": (Text("x", "X", "plain"), HOSTILE),
    "no text": (Text("x", "X", "plain"), ""),
    "flag on": (Flag("x", "X"), True),
    "flag off": (Flag("x", "X", True), False),
    "chips": (Choice("x", "X", OPTIONS), "b:1"),
    "none chosen": (Choice("x", "X", [*OPTIONS, Option("", "None")]), ""),
    "menu": (Choice("x", "X", MANY), "13"),
    "choices": (Choices("x", "X", OPTIONS), ["a", "c"]),
    "no choices": (Choices("x", "X", OPTIONS, default=["a"]), []),
    "spread": (Spread("x", "X", OPTIONS, 5, default={"c": 5}), {"a": 1, "b:1": 2}),
    "rows": (Rows("x", "X", COLUMNS), ROWS),
    "no rows": (Rows("x", "X", COLUMNS, default=ROWS), []),
    "advanced": (Number("x", "X", default=2, is_advanced=True), 7),
}


def query(pairs):
    return QueryDict(urlencode(pairs))


class Browser(HTMLParser):
    """Sends a form untouched, with every value of a name."""

    def __init__(self, html):
        super().__init__()
        self.pairs = []
        self.feed(str(html))

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and "selected" in given:
            self.pairs.append((self.select, given["value"]))
        elif tag == "input" and ("checked" in given or given["type"] not in ("radio", "checkbox")):
            self.pairs.append((given["name"], given.get("value", "on")))


@pytest.mark.parametrize(("field", "value"), CASES.values(), ids=CASES)
def test_a_value_comes_back_as_it_was_drawn(field, value):
    drawn = Questions([field], initial={"x": value})
    assert HOSTILE not in str(drawn)
    assert Questions([field], query(Browser(drawn).pairs)).values == {"x": value}


@pytest.mark.parametrize("field", [field for field, _ in CASES.values()], ids=CASES)
def test_an_untouched_form_sends_the_defaults(field):
    sent = Questions([field], query(Browser(Questions([field])).pairs))
    assert sent.values == clean([field], {})


def test_what_a_form_did_not_hold_keeps_its_value():
    fields = [Flag("a", "A"), Flag("b", "B"), Flag("c", "C")]
    sent = Questions(fields, query({"v-a": ""}), {"a": True, "b": True, "gone": 1})
    assert sent.values == {"a": False, "b": True}


@pytest.mark.parametrize("typed", ["", "1.5", "ten", "9" * 5000], ids=["", "1.5", "ten", "long"])
def test_every_fault_is_marked_and_what_was_typed_is_kept(typed):
    fields = [Number("n", "Bonus", default=1, is_advanced=True), Text("t", "Why", is_required=True)]
    sent = Questions(fields, query({"v-n": typed, "v-t": " "}))
    assert not sent.is_valid()
    assert set(sent.errors) == {"n", "t"}
    assert ("v-n", typed) in Browser(sent).pairs
    assert 'id="ask-v-more" open' in str(sent)


def test_the_spare_row_counts_only_when_ticked():
    field, typed = Rows("x", "X", COLUMNS[:1]), {"v-x": "", "v-x:new:name": "Lore"}
    assert Questions([field], query(typed)).values == {"x": []}
    assert Questions([field], query(typed | {"v-x:new": "on"})).values == {"x": [{"name": "Lore"}]}


def test_a_field_that_does_not_apply_is_hidden_unless_it_is_at_fault():
    fields = [Flag("f", "F"), Number("n", "N", default=1, shown_if=("f", (True,)))]
    assert "moot" in str(Questions(fields))
    assert "moot" not in str(Questions(fields, initial={"f": True}))
    faulty = Questions(fields)
    assert faulty.refuse(Invalid({"n": ["Too many."], "other": ["Also this."]})) == 400
    assert "moot" not in str(faulty)
    assert (faulty.errors, faulty.general_errors) == ({"n": ["Too many."]}, ["Also this."])


@refusing()
def two_handfuls(faces):
    dice = Dice(faces)
    dice.roll("Attack", [Die(6), Die(10, lowest=0)])
    dice.roll_one("Damage", 8)
    return dice.faces


def test_real_dice_are_asked_for_one_handful_at_a_time():
    first = with_real_dice(query([("v-x", "a"), ("v-x", "c")]), two_handfuls)
    second = with_real_dice(query([*first.carried, ("face", 6), ("face", 10)]), two_handfuls)
    assert (first.wanted.label, second.wanted.label) == ("Attack", "Damage")
    assert second.carried == [("v-x", "a"), ("v-x", "c"), ("rolled", 6), ("rolled", 0)]
    assert with_real_dice(query([*second.carried, ("face", 8)]), two_handfuls) == [6, 0, 8]


@pytest.mark.parametrize(("typed", "reason"), [("9", "1 to 8, not 9"), ("", "each die shows")])
def test_a_wrong_face_is_asked_for_again(typed, reason):
    again = with_real_dice(query([("rolled", 1), ("rolled", 2), ("face", typed)]), two_handfuls)
    assert (again.wanted.label, again.typed, again.status) == ("Damage", [typed], 400)
    assert reason in again.error


def test_other_refusals_pass_through_the_dice():
    def stale(faces):
        raise Conflict("stale", "Too late.")

    with pytest.raises(Conflict):
        with_real_dice(query({"face": 1}), stale)


def test_dice_facts_and_lines_are_told_in_words_and_stay_text():
    assert 'aria-label="d10 showing 0, set aside"' in die(Face(10, 0, use="spoiled"))
    facts = render_to_string("dice_forms/facts.html", {"facts": [Fact(HOSTILE, meter=(3, 10))]})
    line = Line(HOSTILE, HOSTILE, (Face(8, 5, HOSTILE),))
    assert "3 of 10" in facts
    assert HOSTILE not in facts + render_to_string("dice_forms/lines.html", {"lines": [line]})
