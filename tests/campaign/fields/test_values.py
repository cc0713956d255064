"""Filling fields in, approving changes, and their history."""

import pytest

from larp.campaign.campaigns.feed import news_after, position
from larp.campaign.fields.display import fields_on_sheet
from larp.campaign.fields.queries import history_of, waiting_proposals
from larp.campaign.fields.values import Cell, approve, refuse
from larp.campaign.fields.web.forms import input_name
from tests.cast import Script, browser_of
from tests.fields import define, put, text_of
from tests.helpers import form_values, refused
from tests.pages import words


@pytest.fixture
def homeland(cast):
    return define(cast, "Homeland", seen_by="player", changed_by="approval")


@pytest.mark.parametrize(
    ("kind", "sent", "kept"),
    [
        ("text", " Nut ", "Nut"),
        ("long_text", "One\r\nTwo", "One\nTwo"),
        ("number", "1200.50", 1200.5),
        ("number", 0, 0),
        ("number", 100, 100),
        ("yes_no", False, False),
        ("date", "2031-05-02", "2031-05-02"),
    ],
)
def test_the_api_keeps_each_kind(cast, kind, sent, kept):
    key, script = str(define(cast, "Thing", kind=kind).uuid), Script(cast.staff)
    url = cast.url("api-character-fields", cast.ysolde)
    assert script.patch(url, {"values": {key: sent}}).json()["values"] == {key: kept}
    assert script.get(cast.url("api-character", cast.ysolde)).json()["field_values"] == {key: kept}
    assert script.patch(url, {"values": {key: None}}).json()["values"] == {}


@pytest.mark.parametrize(
    "kind", ["text", "long_text", "number", "yes_no", "date", "choice", "choices"]
)
def test_a_value_that_does_not_fit_is_refused_by_its_field(cast, kind):
    key = str(define(cast, "Thing", kind=kind, new_choices=["Elf"] * ("choice" in kind)).uuid)
    script, url = Script(cast.staff), cast.url("api-character-fields", cast.ysolde)
    for bad in ("x" * 10_001, "a\0b", {"a": 1}, [None], 1e300, "\u202eab"):
        reply = script.patch(url, {"values": {key: bad}})
        assert reply.status_code == 400, bad
        assert "\0" in str(bad) or list(reply.json()["fields"]) == [key]


def test_a_patch_replaces_only_what_it_says_it_saw(cast):
    key = str(define(cast, "Diet", belongs_to="player").uuid)
    script, url = Script(cast.staff), cast.url("api-player-fields", cast.player.member)
    assert script.patch(url, {"values": {key: "Vegan"}, "seen": {"values": {}}}).status_code == 200
    assert script.patch(url, {"values": {key: "Halal"}, "seen": {"values": {}}}).status_code == 409
    guarded = {"values": {key: "Halal"}, "seen": {"values": {key: "Vegan"}}}
    assert script.patch(url, guarded).json()["values"] == {key: "Halal"}


def test_a_player_changes_only_their_own_and_only_what_they_may(cast):
    rank, motto = (
        define(cast, "Rank", seen_by="player"),
        define(cast, "Motto", seen_by="referees", changed_by="player"),
    )
    put(cast.player, motto, cast.ysolde, "Onward")
    for viewer, field in ((cast.player, rank), (cast.rival, motto), (cast.referee, motto)):
        with refused("forbidden"):
            put(viewer, field, cast.ysolde, "Mine")
    assert fields_on_sheet(cast.referee, cast.ysolde).groups == {"": [("Motto", "Onward")]}


def test_a_change_waits_for_approval_every_time(cast, homeland):
    for old, new in (("", "The fen"), ("The fen", "The throne")):
        put(cast.player, homeland, cast.ysolde, new)
        assert text_of(homeland, cast.ysolde) == old
        assert fields_on_sheet(cast.player, cast.ysolde).waiting == ["Homeland"]
        approve(cast.staff, waiting_proposals(cast.staff).get())
        latest = history_of(cast.player, cast.ysolde)[0]
        assert (latest.old, latest.new, str(latest.author), str(latest.approver)) == (
            old,
            new,
            "Pat",
            "Stan",
        )
    assert cast.ysolde.notices.filter(text="Stan approved your change to Homeland.").count() == 2


def test_staff_approve_only_what_they_saw(cast, homeland):
    put(cast.player, homeland, cast.ysolde, "The fen")
    seen = waiting_proposals(cast.staff).get()
    put(cast.player, homeland, cast.ysolde, "The throne")
    with refused("replaced"):
        approve(cast.staff, seen)
    put(cast.player, homeland, cast.ysolde, "")
    assert not waiting_proposals(cast.staff)


def test_the_player_reads_why_a_change_was_refused_until_they_try_again(cast, homeland):
    phone, url = browser_of(cast.player), cast.url("character-fields", cast.ysolde)
    name = input_name(Cell(homeland, cast.ysolde))
    phone.post(url, form_values(phone.get(url)) | {name: "The throne"})
    assert "“The throne” awaits approval" in words(phone.get(url))
    proposal = waiting_proposals(cast.staff).get()
    with refused("invalid"):
        refuse(cast.staff, proposal, " ")
    refuse(cast.staff, proposal, "It is taken.")
    with refused("decided"):
        approve(cast.organiser, proposal)
    assert "“The throne” was refused: It is taken." in words(phone.get(url))
    phone.post(url, form_values(phone.get(url)) | {name: "The fen"})
    assert "refused" not in words(phone.get(url))


def test_a_players_field_wakes_the_sheets_of_their_characters(cast):
    diet, before = define(cast, "Diet", belongs_to="player"), position()
    put(cast.staff, diet, cast.player.member, "Vegan")
    assert str(cast.ysolde.uuid) in [topic for *_, topic in news_after(before)]
    assert fields_on_sheet(cast.staff, cast.ysolde).groups == {"": [("Diet (staff only)", "Vegan")]}


def test_a_sheet_takes_two_queries(cast, homeland, django_assert_num_queries):
    define(cast, "Allergies", is_private=True)
    with django_assert_num_queries(2):
        assert fields_on_sheet(cast.staff, cast.ysolde).has_private


def test_a_form_that_is_sent_back_untouched_changes_nothing(cast):
    values = {
        "text": "A",
        "long_text": "A\nB",
        "number": "1.5",
        "yes_no": "No",
        "date": "2031-05-02",
    }
    for kind, text in (values | {"choice": "Elf", "choices": "Elf, Orc"}).items():
        field = define(cast, kind, kind=kind, new_choices=["Elf", "Orc"] * ("choice" in kind))
        put(cast.staff, field, cast.ysolde, text)
    browser, url = browser_of(cast.staff), cast.url("character-fields", cast.ysolde)
    assert "Nothing was changed" in words(
        browser.post(url, form_values(browser.get(url)), follow=True)
    )
    assert history_of(cast.staff, cast.ysolde).count() == 7
