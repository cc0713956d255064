"""Searching, filtering and sorting by fields, and the grid."""

import pytest
from django.conf import settings

from larp.campaign.fields.definitions import update_field
from larp.campaign.fields.models import Revision
from larp.campaign.fields.values import Cell
from larp.campaign.fields.web.forms import input_name
from tests.cast import Script, browser_of
from tests.fields import define, put, text_of
from tests.helpers import form_values
from tests.pages import words


@pytest.fixture
def fields(cast):
    made = {
        "age": define(cast, "Age", kind="number"),
        "race": define(cast, "Race", kind="choice", new_choices=["Orc", "Elf"]),
        "diet": define(cast, "Diet", belongs_to="player"),
        "born": define(cast, "Born", kind="date"),
    }
    zed = cast.character("Zed")
    for character, age in ((cast.ysolde, "9"), (cast.marrow, "100"), (zed, "-2.5")):
        put(cast.staff, made["age"], character, age)
    put(cast.staff, made["race"], cast.ysolde, "Orc")
    put(cast.staff, made["race"], zed, "Elf")
    put(cast.staff, made["born"], zed, "1999-12-31")
    put(cast.staff, made["diet"], cast.rival.member, "Végan")
    return made


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("sort={age}", "Zed Ysolde Marrow"),
        ("sort=-{age}", "Marrow Ysolde Zed"),
        ("sort={race}", "Ysolde Zed Marrow"),
        ("sort=-{race}", "Zed Ysolde Marrow"),
        ("sort=player", "Ysolde Marrow Zed"),
        ("search=vegan", "Marrow"),
        ("search=orc pat", "Ysolde"),
        ("filter={race}:{elf}", "Zed"),
        ("filter={race}:-", "Marrow"),
        ("filter={diet}:-", "Ysolde Zed"),
        ("filter={diet}:veg", "Marrow"),
        ("filter={age}:9", "Ysolde"),
        ("filter={age}:..9&filter={race}:*", "Ysolde Zed"),
        ("filter={born}:1999-01-01..", "Zed"),
    ],
)
def test_the_api_narrows_and_sorts(cast, fields, query, found):
    ids = {name: field.uuid for name, field in fields.items()} | {
        "elf": fields["race"].options[1].uuid
    }
    reply = Script(cast.staff).get(f"{cast.url('api-characters')}?{query.format_map(ids)}")
    assert " ".join(each["name"] for each in reply.json()["results"]) == found


def test_the_pages_do_the_same_and_explain_a_bad_filter(cast, fields):
    browser, age = browser_of(cast.staff), f"where.{fields['age'].uuid}"

    def found(route, query):
        return [each.name for each in browser.get(cast.url(route), query).context["page"]]

    assert found("characters", {age: ["0", ""], "sort": fields["age"].uuid}) == ["Ysolde", "Marrow"]
    assert found("people", {"q": "vegan marrow"}) == ["Riley"]
    assert "Age: Give a number" in words(browser.get(cast.url("characters"), {age: "old"}))


def test_a_filter_of_nonsense_never_crashes(cast, fields):
    script = Script(cast.staff)
    for field in fields.values():
        for text in ("\0", "..", "a..b..c", "9" * 40, "."):
            reply = script.get(cast.url("api-characters"), {"filter": f"{field.uuid}:{text}"})
            assert reply.status_code in (200, 400)


def test_the_grid_writes_what_changed_and_keeps_what_was_typed_in_a_clash(cast, fields):
    browser, url, age = browser_of(cast.staff), cast.url("field-grid"), fields["age"]
    rows = {"row": [cast.ysolde.uuid, cast.marrow.uuid]}
    opened = form_values(browser.get(url)) | rows
    put(cast.organiser, age, cast.ysolde, "10")
    put(cast.organiser, fields["race"], cast.marrow, "Elf")
    ours = {input_name(Cell(age, cast.ysolde)): "11", input_name(Cell(age, cast.marrow)): "101"}
    clash = browser.post(url, opened | ours)
    assert (clash.status_code, text_of(age, cast.marrow)) == (409, "100")
    assert "Someone changed this to “10”" in words(clash)
    assert ours.items() <= form_values(clash).items()

    before = Revision.objects.count()
    assert browser.post(url, form_values(clash) | rows).status_code == 302
    assert Revision.objects.count() == before + 2
    assert (text_of(age, cast.ysolde), text_of(fields["race"], cast.marrow)) == ("11", "Elf")


def test_the_grid_gives_back_what_was_typed_in_a_field_since_removed(cast, fields):
    browser, url = browser_of(cast.staff), cast.url("field-grid")
    typed = {
        input_name(Cell(fields["diet"], cast.player.member)): "Kosher",
        "row": cast.ysolde.uuid,
    }
    opened = form_values(browser.get(url)) | {input_name(Cell(fields["age"], cast.ysolde)): "9"}
    update_field(cast.staff, fields["diet"], {"is_removed": True})
    shown = {name: value for name, value in opened.items() if cast.ysolde.uuid.hex in name}
    assert "where you put “Kosher” has been removed" in words(browser.post(url, shown | typed))


def test_a_grid_with_every_box_ticked_can_still_be_sent(cast):
    for number in range(12):
        define(cast, f"F{number}", kind="choices", new_choices=list("ABCDEFGH"))
        cast.character(f"Extra {number}")
    page = browser_of(cast.staff).get(cast.url("field-grid"))
    boxes = page.text.count('type="checkbox" name="v-')
    assert 0 < 2 * boxes + len(page.context["rows"]) + 3 <= settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    assert page.context["page"].has_next()
