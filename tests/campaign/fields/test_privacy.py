"""Private fields: who reads them, the desk's alerts, erasing, and the side doors."""

import pytest
from django.test import Client

from larp.campaign.campaigns.models import AuditRecord
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.roster import edit_character
from larp.campaign.desk.access import issue_code
from larp.campaign.desk.codes import text_of as code_text
from larp.campaign.fields.access import is_reader
from larp.campaign.fields.definitions import update_field
from larp.campaign.fields.privacy import erase, set_email, set_reader
from larp.campaign.fields.queries import waiting_proposals
from larp.campaign.people.members import update_member
from larp.campaign.spreadsheets.roster.export import RosterExport
from tests.cast import Script, browser_of
from tests.fields import define, put, text_of
from tests.helpers import refused, stored_data
from tests.pages import words


@pytest.fixture
def allergy(cast):
    """Olive reads private fields, and Stan does not."""
    set_reader(cast.organiser, cast.organiser.member, True)
    settings = {"is_private": True, "at_desk": "alert", "changed_by": "player"}
    field = define(cast, "Allergies", belongs_to="player", **settings)
    put(cast.player, field, cast.player.member, "Nut")
    return field


def phone_with_link(cast, giver, member):
    url = Script(giver).post(cast.url("api-link", member)).json()["url"]
    phone = Client()
    assert phone.post("/in/", {"secret": url.partition("#")[2]}).status_code == 302
    return phone


def desk(cast, viewer, member=None):
    return words(browser_of(viewer).get(cast.url("desk-person", member or cast.player.member)))


def test_only_an_organiser_names_readers_and_is_not_one_until_named(cast):
    assert not is_reader(cast.organiser)
    with refused("forbidden"):
        set_reader(cast.staff, cast.staff.member, True)
    with refused("not_staff"):
        set_reader(cast.organiser, cast.referee.member, True)
    set_reader(cast.organiser, cast.staff.member, True)
    assert AuditRecord.objects.latest("id").summary == "Let Stan read private fields"
    for role in ("referee", "staff"):
        member = update_member(cast.organiser, cast.staff.member, role=role)
    assert not is_reader(Viewer.of(member))


def test_the_desk_shows_an_alert_or_whom_to_fetch(cast, allergy):
    assert "Allergies: Nut" in desk(cast, cast.organiser)
    shown = desk(cast, cast.staff)
    assert "They have a private alert. Fetch Olive" in shown
    assert "Nut" not in shown
    assert "Allergies" not in shown
    assert "alert" not in desk(cast, cast.staff, cast.rival.member)


def test_a_no_raises_no_alert_and_a_change_that_waits_does(cast):
    settings = {"seen_by": "player", "changed_by": "approval", "at_desk": "alert"}
    pen = define(cast, "Carries adrenaline", kind="yes_no", **settings)
    put(cast.staff, pen, cast.ysolde, "No")
    put(cast.player, pen, cast.ysolde, "Yes")
    reply = Script(cast.staff).get(cast.url("api-desk-fields", cast.player.member)).json()
    assert [(each["text"], each["is_waiting"]) for each in reply["alerts"]] == [("Yes", True)]


def test_a_players_link_opens_private_fields_only_if_a_reader_gave_it(cast, allergy):
    pat, key = cast.player.member, str(allergy.uuid)
    url, typed = cast.url("api-player-fields", pat), Client()
    typed.post("/sign-in/code/", {"code": code_text(issue_code(cast.organiser, pat))})
    assert phone_with_link(cast, cast.organiser, pat).get(url).json()["values"] == {key: "Nut"}
    for phone in (phone_with_link(cast, cast.staff, pat), typed):
        assert phone.get(url).json()["values"] == {}


def test_a_shared_link_can_fill_a_private_field_in_but_not_test_a_guess(cast, allergy):
    phone, key = browser_of(cast.player), str(allergy.uuid)
    set_email(cast.player, cast.player.member, {"email": "pat@example.org"})
    for route, body in (
        ("api-player-fields", {"values": {key: "Bees"}, "seen": {"values": {key: "Wrong"}}}),
        ("api-email", {"email": "new@example.org", "seen": {"email": "wrong@example.org"}}),
    ):
        reply = phone.patch(cast.url(route, cast.player.member), body, "application/json")
        assert reply.status_code == 200
    assert text_of(allergy, cast.player.member) == "Bees"


def test_a_readers_own_link_reads_nobody_elses(cast, allergy):
    phone = phone_with_link(cast, cast.organiser, cast.organiser.member)
    assert phone.get(cast.url("api-player-fields", cast.player.member)).status_code == 404


def test_other_staff_cannot_take_over_a_character_to_read_its_private_fields(cast, allergy):
    put(cast.organiser, define(cast, "Fear", is_private=True), cast.ysolde, "Dogs")
    with refused("not_a_reader"):
        edit_character(cast.staff, cast.ysolde, {"player": cast.staff.member})
    edit_character(cast.staff, cast.marrow, {"player": cast.staff.member})


@pytest.mark.parametrize(
    "changes",
    [{"is_private": False}, {"kind": "number"}, {"at_desk": "shown"}, {"seen_by": "staff"}],
)
def test_other_staff_cannot_change_what_would_tell_of_its_values(cast, allergy, changes):
    with refused("not_a_reader"):
        update_field(cast.staff, allergy, changes)


def test_a_reader_can_make_it_public(cast, allergy):
    update_field(cast.organiser, allergy, {"is_private": False})
    assert "Allergies: Nut" in desk(cast, cast.staff)


def test_no_count_or_order_tells_of_a_field_that_is_not_yours(cast, allergy):
    hook = define(cast, "Hook")
    put(cast.staff, hook, cast.ysolde, "Traitor")
    url = cast.url("api-characters")
    assert Script(cast.organiser).get(url, {"search": "nut"}).json()["count"] == 1
    for client, field, word in (
        (Script(cast.staff), allergy, "nut"),
        (browser_of(cast.player), hook, "traitor"),
    ):
        assert client.get(url, {"search": word}).json()["count"] == 0
        for name, ending in (("sort", ""), ("filter", ":*")):
            real, made_up = (
                client.get(url, {name: f"{each}{ending}"}) for each in (field.uuid, "x")
            )
            assert (real.status_code, real.json()) == (400, made_up.json())


def test_other_staff_cannot_write_or_approve_one(cast, allergy):
    update_field(cast.organiser, allergy, {"changed_by": "approval"})
    put(cast.player, allergy, cast.player.member, "Bees")
    assert (waiting_proposals(cast.staff).count(), waiting_proposals(cast.organiser).count()) == (
        0,
        1,
    )
    for guess in ("Nut", "Wrong"):
        with refused("forbidden"):
            put(cast.staff, allergy, cast.player.member, "", seen=guess)


def test_erasing_leaves_no_trace_of_one_player_or_of_all(cast, allergy):
    put(cast.player, allergy, cast.player.member, "Peanut")
    put(cast.rival, allergy, cast.rival.member, "Wasps")
    update_field(cast.organiser, allergy, {"changed_by": "approval"})
    put(cast.player, allergy, cast.player.member, "Walnut")
    with refused("not_a_reader"):
        erase(cast.staff, allergy, None)
    with refused("not_private"):
        erase(cast.organiser, define(cast, "Motto"), None)
    erase(cast.organiser, allergy, cast.player.member)
    assert [word in str(stored_data()) for word in ("'Nut", "Peanut", "Walnut", "Wasps")] == [
        False
    ] * 3 + [True]
    erase(cast.organiser, allergy, None)
    assert "Wasps" not in str(stored_data())


def test_an_export_has_private_columns_only_when_a_reader_asks(cast, allergy):
    set_email(cast.organiser, cast.player.member, {"email": "pat@example.org"})
    put(cast.staff, define(cast, "Hook"), cast.ysolde, "Traitor")

    def row(viewer, with_private):
        export = RosterExport(viewer, with_private=with_private)
        cells = dict(zip(export.header, list(export.rows())[-1], strict=True))
        return {name: cells[name] for name in ("email", "Allergies", "Hook") if name in cells}

    assert row(cast.organiser, False) == row(cast.staff, False) == {"Hook": "Traitor"}
    assert row(cast.organiser, True) == {
        "email": "pat@example.org",
        "Allergies": "Nut",
        "Hook": "Traitor",
    }
    with refused("not_a_reader"):
        row(cast.staff, True)


def test_no_form_with_a_private_value_keeps_a_draft(cast, allergy):
    browser, pat = browser_of(cast.organiser), cast.player.member
    for url in (
        cast.url("player-private-fields", pat),
        cast.url("edit-email", pat),
        f"{cast.url('field-grid')}?show={allergy.uuid}",
    ):
        page = browser.get(url).text
        assert page.count('method="post"') == page.count("data-no-draft") == 1


def test_an_email_address_is_checked_and_guarded(cast, allergy):
    script, url = Script(cast.organiser), cast.url("api-email", cast.player.member)
    assert script.patch(url, {"email": "pat"}).status_code == 400
    assert script.patch(url, {"email": "a@example.org"}).json() == {"email": "a@example.org"}
    assert script.patch(url, {"email": "b@example.org", "seen": {"email": ""}}).status_code == 409
    assert Script(cast.staff).get(url).json()["code"] == "not_a_reader"
