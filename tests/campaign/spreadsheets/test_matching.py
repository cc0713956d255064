"""Columns, words and lists, and what a campaign remembers of them."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from larp.campaign.fields.definitions import create_field, update_field
from larp.campaign.fields.privacy import set_reader
from larp.campaign.spreadsheets.files import Options
from larp.campaign.spreadsheets.roster.file import MOST_ROSTER_ROWS, read_roster
from larp.campaign.spreadsheets.roster.lists import Item, read_rank, split_list
from tests.campaign.spreadsheets.rosters import FOLDER
from tests.campaign.spreadsheets.test_importing import commit, plan, row_of
from tests.campaign.spreadsheets.test_pages import upload
from tests.cast import Script, browser_of
from tests.helpers import form_values, refused
from tests.pages import words

CLUB = (FOLDER / "club.csv").read_text(encoding="utf-8")
SUGGESTED = Options(takes_suggestions=True)


def places(viewer, text, options=SUGGESTED):
    return [each.spelling for each in plan(viewer, text, options).columns.all]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Player's name,PC,Bones (10-28)\nA,B,12", "player character bones"),
        ("Name,Character name,How many bones do you have?\nA,B,1", "player character bones"),
        ("Character,Bones,Bones (spent)\nA,1,2", "character bones new field"),
        ("Character,ID,Status,Email\nA,17,paid,no", "character new field new field new field"),
        ("Character,Skills,Skill\nA,B,C", "character skills skills"),
        ("Character,Timestamp,Empty,Gold\nA,9:15,,4", "character nowhere nowhere new pool"),
    ],
)
def test_headings_are_guessed(cast, text, expected):
    assert " ".join(places(cast.staff, text)) == expected


def test_a_new_fields_settings_are_guessed_and_can_be_given(cast):
    columns = {x.heading: x.settings for x in plan(cast.staff, CLUB, SUGGESTED).columns.all}
    assert columns["Member no"] == "player, text, not private"
    assert columns["Emergency Contact"] == "player, text, private"
    assert columns["Allergies / Medical"] == "player, long text, private"
    assert columns["Waiver Signed"] == "player, yes or no, not private"
    assert columns["Race"] == "character, one choice, not private"
    assert columns["Deaths"] == "character, number, not private"
    chosen = Options(columns={"Gifts": "new field: several choices, private"})
    commit(cast.staff, "character,Gifts\nYsolde,Rich; Lucky\nMarrow,lucky", chosen)
    field = cast.campaign.fields.get()
    assert (field.is_private, field.seen_by) == (True, "staff")
    assert [each.name for each in field.options] == ["Rich", "Lucky"]


def test_two_columns_for_one_number_are_refused_and_for_one_name_are_joined(cast):
    with refused("unreadable_file", "both mean “bones”"):
        commit(cast.staff, "character,Bones,bones\nA,1,2")
    [change] = plan(cast.staff, "Surname,First name,Character\nTest,Ada,Wren").changes
    assert change.player == "Ada Test"
    chosen = Options(columns={"Epithet": "character"})
    assert (
        plan(cast.staff, "Character,Epithet\nWren,the Red", chosen).changes[0].name
        == "Wren the Red"
    )


def test_columns_and_words_are_remembered_by_their_own_campaign(cast):
    text = "Held,Caster,Volk\nWren,Celestial,Elf"
    chosen = Options(
        columns={"Held": "character"}, answers={"caster: celestial": "mana"}, add_columns=True
    )
    commit(cast.staff, text, chosen)
    update_field(cast.staff, cast.campaign.fields.get(), {"name": "Race"})
    commit(cast.staff, text.replace("Wren", "Tam"))
    assert [row_of(cast, "Tam")[each] for each in ("caster", "Race")] == ["mana", "Elf"]
    assert plan(cast.outsider, text).problems


def test_what_is_remembered_does_not_move_the_columns_of_an_export(cast):
    commit(cast.staff, "character,notes\nYsolde,Tall", Options(columns={"notes": "player notes"}))
    assert places(cast.staff, "character,notes\nYsolde,")[1] == "player notes"
    assert places(cast.staff, f"character,notes,id\nYsolde,,{cast.ysolde.uuid}")[1] == "notes"


def test_what_the_campaign_lacks_is_created_only_when_asked_and_is_secret(cast):
    create_field(cast.staff, {"name": "Race", "kind": "choice", "new_choices": ["Elf"]})
    text = "character,skills,spells,Race\nYsolde,Alchemy 3,Zap,Orc\nMarrow,alchemy,,elf"
    assert len(plan(cast.staff, text).open_questions) == 3
    commit(cast.staff, text, Options(create_missing=True))
    skill = cast.campaign.skills.get()
    assert (skill.is_secret, len(skill.ranks)) == (True, 3)
    assert [row_of(cast, "Ysolde")[x] for x in ("skills", "spells", "Race")] == [
        "Alchemy 3",
        "Zap",
        "Orc",
    ]
    [slip] = plan(
        cast.staff, "character,skills\nMarrow,Alchemey 2", Options(create_missing=True)
    ).open_questions
    assert slip.suggested == "Alchemy"
    assert "has 3 ranks" in plan(cast.staff, "character,skills\nMarrow,Alchemy 4").errors[2][0]


@pytest.mark.parametrize(
    ("kind", "cells", "expected"),
    [
        ("date", ("3/1/2026", "25/1/2026"), "2026-01-03"),
        ("date", ("3/1/2026", "1/25/2026"), "2026-03-01"),
        ("date", ("3/1/2026", "4/1/2026"), None),
        ("number", ("1,5", ""), "1.5"),
        ("number", ("6.1E+01", ""), "61"),
        ("number", ("50,00", ""), "50"),
        ("number", ("\uff16\uff11", ""), "61"),
        ("number", ("1 250", ""), "1250"),
        ("number", ("1.250", ""), None),
        ("yes_no", ("x", ""), "Yes"),
        ("yes_no", ("maybe", ""), None),
    ],
)
def test_a_value_is_read_or_asked_about(cast, kind, cells, expected):
    create_field(cast.staff, {"name": "It", "kind": kind})
    read = plan(cast.staff, "character;It\nYsolde;{}\nMarrow;{}".format(*cells))
    assert bool(read.open_questions) == (expected is None)
    if expected:
        assert read.changes[0].differences[0].new == expected


def test_lists_are_read_as_people_write_them():
    is_name = {"Area 51", "Sword, Long", "Alchemy"}.__contains__
    assert split_list("A, B (2, old)\nSword, Long 2", is_name) == [
        "A",
        "B (2, old)",
        "Sword, Long 2",
    ]
    assert split_list('6" nail; 3" pin; None; "a; b"', is_name) == ['6" nail', '3" pin', '"a; b"']
    entries = "Area 51", "Area 51 2", "Alchemy III", "Alchemy (2)", "Alchemy x4"
    assert [read_rank(each, is_name)[1] for each in entries] == [1, 2, 3, 2, 4]
    assert {Item.read(x) for x in ("Rope x2", "2x Rope", "Rope (2)", "Rope \xd72")} == {
        Item("Rope", 2)
    }
    assert Item.read("Wand (1 of 3 charges) [Oak]") == Item("Wand", None, 3, 1, False, "Oak")


def test_a_preview_writes_nothing_and_a_long_roster_is_refused(cast):
    with CaptureQueriesContext(connection) as queries:
        assert plan(cast.staff, CLUB, SUGGESTED).added == 5
    assert {each["sql"].split()[0] for each in queries} == {"SELECT"}
    with refused("too_large"):
        read_roster(cast.staff, b"character,bones\n" + b"A,1\n" * (MOST_ROSTER_ROWS + 1))


def test_the_api_lists_its_questions_and_takes_their_answers(cast):
    script, body = (
        Script(cast.staff),
        {"csv": CLUB, "columns": ["Silver=new pool"], "add_columns": True},
    )
    refusal = script.post(cast.url("api-import-preview"), body).json()
    assert refusal["code"] == "bad_rows"
    body["answers"] = [f"{each['key']}={each['suggested']}" for each in refusal["questions"]]
    preview = script.post(cast.url("api-import-preview"), body).json()
    assert {"heading": "Summons", "target": "formulas"} in preview["columns"]
    assert preview["additions"]["private fields"] == ["Emergency Contact", "Allergies / Medical"]
    saved = script.post(cast.url("api-import"), body | {"previewed": preview["fingerprint"]})
    assert "5 new" in saved.json()["summary"]


def test_a_changed_menu_is_previewed_before_anything_is_saved(cast):
    client = browser_of(cast.staff)
    page = upload(client, cast, b"character,Height,Caster\nWren,Tall,Fighter")
    address = page.request["PATH_INFO"]
    page = client.post(address, form_values(page) | {"column_1": "notes"}, follow=True)
    assert "Nothing is saved yet" in page.text
    assert not cast.campaign.characters.filter(name="Wren")
    for _ in range(2):
        assert client.post(address, form_values(page)).url == cast.url("characters")
    assert [row_of(cast, "Wren")[each] for each in ("notes", "caster")] == ["Tall", "none"]


def test_a_row_that_a_service_refuses_is_named_and_nothing_is_saved(cast):
    client = browser_of(cast.staff)
    text = f"player,character,player id\nAl,Wren,\nOlivia,,{cast.organiser.member.uuid}"
    page = upload(client, cast, text.encode())
    page = client.post(page.request["PATH_INFO"], form_values(page))
    assert list(page.context["errors"]) == [3]
    assert "This is for an organiser" in words(page)
    assert not cast.campaign.members.filter(name="Al")


def test_a_catalogues_header_row_can_be_chosen(cast):
    client, file = browser_of(cast.staff), b"name,ranks\nold,1\nname,cost\nShield,2"
    sent = {"file": SimpleUploadedFile("s.csv", file)}
    page = client.post(cast.url("import-skills"), sent, follow=True)
    address = page.request["PATH_INFO"]
    refusal = client.post(address, form_values(page) | {"header_row": "9"})
    assert "Row 9 is empty" in refusal.text
    page = client.post(address, form_values(page) | {"header_row": "3"}, follow=True)
    client.post(address, form_values(page))
    assert cast.campaign.skills.get().name == "Shield"


def test_private_values_reach_only_their_uploader_and_readers(cast):
    text = "player,character,email,Allergies\nAl,Wren,{}@example.org,{}"
    page = upload(browser_of(cast.staff), cast, text.format("al", "Peanuts").encode())
    address = page.request["PATH_INFO"]
    assert "private, even from you" in page.text
    assert browser_of(cast.organiser).get(address).status_code == 404
    set_reader(cast.organiser, cast.organiser.member, True)
    assert "Peanuts" in browser_of(cast.organiser).get(address).text
    browser_of(cast.staff).post(address, form_values(page))

    guesses = text.format("al", "Peanuts"), text.format("bo", "Bees"), text.format("al", "")
    replies = [Script(cast.staff).post(cast.url("api-import-preview"), {"csv": x}) for x in guesses]
    assert [each.json()["changes"] for each in replies] == [[], [], []]
    assert replies[0].json() == replies[1].json()
    [change] = plan(cast.organiser, guesses[1]).changes
    assert [each.old for each in change.differences] == ["al@example.org", "Peanuts"]
    export = cast.url("export", "characters", "csv")
    assert b"Peanuts" not in browser_of(cast.organiser).get(export).getvalue()
    assert b"Peanuts" in browser_of(cast.organiser).get(f"{export}?private=yes").getvalue()
    assert browser_of(cast.staff).get(f"{export}?private=yes").status_code == 403


def test_what_a_spreadsheet_does_to_a_cell_changes_nothing(cast):
    text = 'player,character,Buttons,status,cabal\n"Al\nRoe","Wren of\nAsh",5.0,Dead.,"The\tFen"'
    [change] = plan(cast.staff, text, SUGGESTED).changes
    shown = {each.column: each.new for each in change.differences}
    assert (change.player, change.name) == ("Al Roe", "Wren of Ash")
    assert shown == {"caster": "ritualist", "Buttons": "5", "status": "dead", "cabal": "The Fen"}


def test_too_many_values_are_refused_before_any_is_compared(cast):
    rows = "".join(f"Hero {n},{'a;' * 99}a\n" for n in range(2_000))
    read = plan(cast.staff, f"character,skills\n{rows}")
    assert read.problems[0].startswith("The file has 202,000 values")
    assert (read.changes, read.questions) == ([], [])
