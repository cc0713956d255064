"""Defining, ordering and changing fields loses nothing."""

import pytest

from larp.campaign.fields import definitions
from larp.campaign.fields.definitions import rename_group, update_choice, update_field
from larp.campaign.fields.display import fields_on_cards, fields_on_sheet
from larp.campaign.fields.queries import (
    choices_for_prerequisites,
    choices_held_by,
    fields_of,
    waiting_proposals,
)
from larp.campaign.fields.values import approve
from tests.cast import browser_of
from tests.fields import define, put, text_of
from tests.helpers import form_values, refused, stored_data
from tests.pages import words


def names(cast):
    return " ".join(field.name for field in fields_of(cast.campaign))


def test_a_campaign_that_defines_nothing_sees_nothing(cast):
    assert not fields_on_sheet(cast.staff, cast.ysolde)
    assert "Columns" not in words(browser_of(cast.staff).get(cast.url("characters")))


def test_a_group_stays_together_however_its_fields_are_moved(cast):
    a, _, c, d = (
        define(cast, n, group=g) for n, g in zip("ABCD", ["One", "Two", "ONE", "Two"], strict=True)
    )
    assert (names(cast), c.group) == ("A C B D", "One")
    update_field(cast.staff, a, {"position": 1})
    assert names(cast) == "C A B D"
    update_field(cast.staff, d, {"position": 0})
    assert names(cast) == "D B C A"
    update_field(cast.staff, d, {"group": "One"})
    assert names(cast) == "B C A D"
    rename_group(cast.staff, a, {"group": "two"})
    assert {field.group for field in fields_of(cast.campaign)} == {"Two"}


def test_removing_a_field_hides_it_and_restoring_brings_it_all_back(cast):
    race = define(cast, "Race", kind="choice", new_choices=["Elf"], seen_by="player", on_card=True)
    put(cast.staff, race, cast.ysolde, "Elf")
    update_field(cast.staff, race, {"is_removed": True})
    assert not fields_on_sheet(cast.player, cast.ysolde)
    assert (choices_held_by(cast.ysolde), choices_for_prerequisites(cast.campaign)) == (set(), [])
    with refused("invalid", match="It was removed: restore it"):
        define(cast, "race")
    update_field(cast.staff, race, {"is_removed": False})
    assert fields_on_cards([cast.ysolde]) == {cast.ysolde.pk: [("Race", "Elf")]}
    assert choices_held_by(cast.ysolde) == {race.options[0].uuid}


def test_a_removed_choice_is_kept_by_its_holders_and_offered_to_nobody_else(cast):
    tongues = define(cast, "Tongues", kind="choices", new_choices=["Trade", "Cant"])
    put(cast.staff, tongues, cast.ysolde, "Cant")
    update_choice(cast.staff, tongues.options[1], {"is_removed": True, "name": "Fen cant"})
    put(cast.staff, tongues, cast.ysolde, "Cant, Trade")
    assert text_of(tongues, cast.ysolde) == "Trade, Fen cant"
    with refused("invalid", match="no longer offered"):
        put(cast.staff, tongues, cast.marrow, "Cant")


@pytest.mark.parametrize(
    ("old", "text", "new"),
    [
        ("text", "12.5", "number"),
        ("text", "2031-05-02", "date"),
        ("text", "Yes", "yes_no"),
        ("number", "-3", "long_text"),
        ("text", "Elf", "choice"),
        ("text", "Elf, Orc", "choices"),
        ("choices", "Elf, Orc", "text"),
        ("choices", "Orc", "choice"),
    ],
)
def test_a_new_kind_converts_the_values_and_those_that_await_approval(cast, old, text, new):
    choices = {"new_choices": ["Elf", "Orc"]}
    settings = {"seen_by": "player", "changed_by": "approval"} | (
        choices if "choice" in old else {}
    )
    field = define(cast, "Thing", kind=old, **settings)
    put(cast.staff, field, cast.marrow, text)
    put(cast.player, field, cast.ysolde, text)
    needs_choices = "choice" in new and "choice" not in old
    update_field(cast.staff, field, {"kind": new} | (choices if needs_choices else {}))
    approve(cast.staff, waiting_proposals(cast.staff).get())
    assert [text_of(field, each) for each in (cast.marrow, cast.ysolde)] == [text, text]


@pytest.mark.parametrize(
    ("text", "kind"), [("007", "number"), ("Soon", "date"), ("a\nb", "text"), ("Troll", "choice")]
)
def test_a_new_kind_that_would_alter_a_value_is_refused(cast, text, kind):
    field = define(cast, "Thing", kind="long_text")
    put(cast.staff, field, cast.ysolde, text)
    before = stored_data()
    with refused("invalid", match="Ysolde has"):
        update_field(cast.staff, field, {"kind": kind, "new_choices": ["Elf"] * (kind == "choice")})
    assert stored_data() == before


@pytest.mark.parametrize(
    "settings",
    [
        {"is_private": True, "on_card": True},
        {"is_private": True, "seen_by": "referees"},
        {"on_card": True},
        {"changed_by": "player"},
        {"kind": "choice"},
        {"kind": "choice", "new_choices": ["Elf", "ELF"]},
        {"kind": "choice", "new_choices": list(map(str, range(301)))},
        {"new_choices": ["Elf"]},
    ],
)
def test_settings_that_make_no_sense_are_refused(cast, settings):
    with refused("invalid"):
        define(cast, "Thing", **settings)


def test_there_is_a_limit_on_fields(cast, monkeypatch):
    monkeypatch.setattr(definitions, "MOST_FIELDS", 1)
    first = update_field(cast.staff, define(cast, "First"), {"is_removed": True})
    define(cast, "Second")
    for deed in (
        lambda: define(cast, "Third"),
        lambda: update_field(cast.staff, first, {"is_removed": False}),
    ):
        with refused("too_many_fields"):
            deed()


def test_only_what_a_player_sees_can_be_a_prerequisite(cast):
    for name, settings in {"A": {}, "B": {"is_private": True}, "C": {"seen_by": "player"}}.items():
        define(cast, name, kind="choice", new_choices=[name.lower()], **settings)
    assert [each.name for each in choices_for_prerequisites(cast.campaign)] == ["c"]


def test_the_form_makes_a_field_with_its_choices(cast):
    browser, url = browser_of(cast.staff), cast.url("new-field")
    typed = {"name": "Race", "kind": "choice", "new_choices": "Elf\r\n\r\n Orc \r\n"}
    assert browser.post(url, form_values(browser.get(url)) | typed).status_code == 302
    (race,) = fields_of(cast.campaign)
    assert ([each.name for each in race.options], race.seen_by) == (["Elf", "Orc"], "staff")
