from datetime import time
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from django.db import InternalError, OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape
from psycopg import errors

from larp.base.operations import once
from larp.campaign.campaigns.models import AuditRecord
from larp.campaign.characters.models import Character
from larp.campaign.characters.roster import edit_character
from larp.campaign.formulas.services import grant_formulas
from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.services import adjust, reverse, spend
from tests.cast import PASSWORD, browser_of
from tests.helpers import form_values


def submit(client, url, **typed):
    body = urlencode(form_values(client.get(url)) | typed, doseq=True)
    return client.post(url, body, "application/x-www-form-urlencoded")


def queries_for(client, url):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return len(queries)


def test_a_double_tap_makes_one_character_and_one_player(cast):
    desk, url = browser_of(cast.staff), cast.url("new-character")
    values = form_values(desk.get(url)) | {"name": "Wren", "new_player": "Alex", "bones": "12"}
    assert desk.post(url, values).url == desk.post(url, values).url
    wren = Character.objects.get(name="Wren")
    assert (wren.player.name, cast.total("bones", wren)) == ("Alex", 12)


def test_a_double_tap_adds_one_member_of_staff(cast):
    laptop, url = browser_of(cast.organiser), cast.url("add-person")
    values = form_values(laptop.get(url)) | {"name": "Ann", "username": "ann", "password": PASSWORD}
    assert [laptop.post(url, values).status_code for _ in range(2)] == [302, 302]
    assert cast.campaign.members.get(name="Ann").role == "staff"


def test_a_failed_form_keeps_what_was_typed_and_saves_none_of_it(cast):
    typed = {"name": "Wren", "new_player": "pat", "bones": "12", "staff_notes": "A long story"}
    page = submit(browser_of(cast.staff), cast.url("new-character"), **typed)
    assert "Pat is already in this campaign" in page.text
    assert typed.items() <= form_values(page).items()
    assert not Character.objects.filter(name="Wren").exists()


def test_a_stale_form_undoes_nobody_elses_change(cast):
    desk, url = browser_of(cast.staff), cast.url("edit-character", cast.ysolde)
    opened = form_values(desk.get(url))
    adjust(cast.organiser, cast.ysolde, "bones", 2, "Found")
    edit_character(cast.player, cast.ysolde, {"player_notes": "Written meanwhile"})
    edit_character(cast.organiser, cast.ysolde, {"player": cast.rival.member})
    assert desk.post(url, opened | {"name": "Ysolde Varrow"}).status_code == 302
    ysolde = Character.objects.get(name="Ysolde Varrow")
    assert (ysolde.player_notes, ysolde.player) == ("Written meanwhile", cast.rival.member)
    assert cast.total("bones") == 22


def test_editing_bones_goes_through_the_ledger(cast):
    desk, url = browser_of(cast.staff), cast.url("edit-character", cast.ysolde)
    spend(cast.player, cast.ysolde, "fatigue", 15)
    assert "Correct the Fatigue first" in submit(desk, url, bones="14").text
    submit(desk, url, bones="15")
    assert str(Entry.objects.latest("id")) == "-5 Bones"


def test_events_and_settings_save_only_what_changed(cast):
    laptop, event = browser_of(cast.organiser), cast.event()
    submit(laptop, cast.url("edit-event", event), day_starts_at="06:30")
    event.refresh_from_db()
    assert event.day_starts_at == time(6, 30)
    assert AuditRecord.objects.latest("id").summary == "Changed day_starts_at of Spring"
    submit(laptop, cast.url("settings"), undo_minutes="3")
    assert AuditRecord.objects.latest("id").summary == "Set undo_minutes to 3"


def test_a_double_tap_on_the_pad_spends_once(cast):
    phone, url = browser_of(cast.player), cast.url("sheet", cast.ysolde)
    tap = {"pool": "fatigue", "amount": "3", "operation_id": uuid4()}
    pages = [phone.post(url, tap, follow=True) for _ in range(2)]
    assert all("Recorded +3 Fatigue" in page.text for page in pages)
    assert cast.total("fatigue") == 3


def test_a_refused_spend_says_why_and_keeps_its_note(cast):
    tap = {"pool": "mana", "amount": "9", "reason": "The big one"}
    page = browser_of(cast.player).post(cast.url("sheet", cast.ysolde), tap)
    assert page.status_code == 409
    assert "Ysolde has only 8 Mana" in page.text
    assert 'value="The big one"' in page.text


def test_staff_award_take_away_grant_and_withdraw(cast):
    desk = browser_of(cast.staff)
    submit(
        desk, cast.url("adjust", cast.ysolde), pool="bones", sign="-1", amount="2", reason="Lost"
    )
    assert cast.total("bones") == 18
    desk.post(cast.url("grant", cast.ysolde), {"codes": ["ROC", "CAT"], "source": "A barrow"})
    desk.post(cast.url("withdraw", cast.ysolde, "SAL"))
    grants = cast.ysolde.grants.order_by("formula__code").values_list("formula__code", "source")
    assert list(grants) == [("CAT", "A barrow"), ("ROC", "A barrow")]


def test_search_takes_either_name_in_any_case(cast):
    cast.character("Éowa", cast.rival)
    desk = browser_of(cast.staff)

    def found(text):
        return [each.name for each in desk.get(cast.url("characters"), {"q": text}).context["page"]]

    assert (found("éOW"), found("ril"), found("%")) == (["Éowa"], ["Éowa", "Marrow"], [])


def test_a_full_disk_is_explained_and_the_form_is_kept(cast, monkeypatch):
    def fail(*_, **__):
        raise OperationalError("database or disk is full")

    desk = browser_of(cast.staff)
    monkeypatch.setattr("larp.base.bulk.insert_all", fail)
    page = submit(desk, cast.url("new-character"), name="Wren", bones="9")
    assert (page.status_code, form_values(page)["name"]) == (503, "Wren")
    assert "disk is full" in page.text


@pytest.mark.parametrize(
    ("wrapper", "cause", "saying"),
    [
        (OperationalError, errors.LockNotAvailable, "Nothing was saved. The database is busy"),
        (OperationalError, errors.DiskFull, "disk is full. Ask whoever hosts"),
        (InternalError, errors.ReadOnlySqlTransaction, "Nothing was saved. The database is read"),
        (OperationalError, errors.AdminShutdown, "may or may not have been saved"),
        (OperationalError, errors.ConnectionTimeout, "may or may not have been saved"),
    ],
)
def test_postgresqls_faults_are_explained(cast, monkeypatch, wrapper, cause, saying):
    def fail(*_, **__):
        raise wrapper("In another language") from cause()

    desk = browser_of(cast.staff)
    monkeypatch.setattr("larp.base.bulk.insert_all", fail)
    page = submit(desk, cast.url("new-character"), name="Wren", bones="9")
    assert (page.status_code, form_values(page)["name"]) == (503, "Wren")
    assert saying in page.text


def test_a_form_whose_commit_got_no_answer_counts_once_when_sent_again(cast, monkeypatch):
    def save_and_lose_the_connection(*args, **kwargs):
        once(*args, **kwargs)
        raise OperationalError from errors.OperationalError("server closed the connection")

    desk, url, before = browser_of(cast.staff), cast.url("adjust", cast.ysolde), cast.total("bones")
    with monkeypatch.context() as patch:
        patch.setattr("larp.campaign.web.pages.once", save_and_lose_the_connection)
        page = submit(desk, url, pool="bones", sign="-1", amount="2", reason="Lost")
    assert page.status_code == 503
    assert desk.post(url, form_values(page)).status_code == 302
    assert cast.total("bones") == before - 2


@pytest.mark.parametrize("name", ["sheet", "history", "api-character", "api-entries"])
def test_queries_do_not_grow_with_history_or_grimoire(cast, name):
    phone, url = browser_of(cast.player), cast.url(name, cast.ysolde)
    before = queries_for(phone, url)
    for _ in range(40):
        reverse(cast.player, spend(cast.player, cast.ysolde, "fatigue", 1))
    grant_formulas(cast.staff, cast.ysolde, ["ROC", "CAT", "DJI"])
    assert queries_for(phone, url) == before


@pytest.mark.parametrize(
    "name", ["characters", "people", "duels", "new-duel", "api-characters", "api-duels"]
)
def test_queries_do_not_grow_with_the_roster(cast, name):
    desk = browser_of(cast.staff)
    cast.duel()
    before = queries_for(desk, cast.url(name))
    for number in range(5):
        cast.duel(white=cast.character(f"Extra {number}", new_player=f"Player {number}"))
    assert queries_for(desk, cast.url(name)) == before


def test_names_stay_text_on_every_page(cast):
    name = '<b>"O\'Hara"</b> & {{7}} 🦴'
    edit_character(cast.staff, cast.ysolde, {"name": name, "player_notes": name})
    edit_character(cast.staff, cast.marrow, {"player": None, "new_player": name})
    spend(cast.player, cast.ysolde, "fatigue", 1, name)
    pages = [("characters",), ("people",), ("duels",), ("new-duel",), ("duel", cast.duel())]
    pages += [(each, cast.ysolde) for each in ("sheet", "history", "edit-character", "grant")]
    desk = browser_of(cast.staff)
    for page in pages:
        text = desk.get(cast.url(*page)).text
        assert escape(name) in text, page
        assert '<b>"' not in text, page


def test_an_events_dates_are_in_the_form_that_a_date_field_reads(cast):
    values = form_values(browser_of(cast.staff).get(cast.url("edit-event", cast.event())))
    assert (values["starts_on"], values["day_starts_at"]) == ("2031-05-02", "10:00")


def test_a_character_leaves_its_player_only_on_purpose(cast):
    url = cast.url("edit-character", cast.ysolde)
    assert "but not both" in submit(browser_of(cast.staff), url, new_player="Pat Smith").text


def test_a_caster_needs_the_pool_that_they_cast_from(cast):
    typed = {"name": "Wren", "caster": "mana", "bones": "14"}
    page = submit(browser_of(cast.staff), cast.url("new-character"), **typed)
    assert list(page.context["form"].errors) == ["bones", "full_mana"]


def test_notes_written_meanwhile_are_shown_before_they_are_replaced(cast):
    desk, url = browser_of(cast.staff), cast.url("edit-notes", cast.ysolde)
    opened = form_values(desk.get(url))
    edit_character(cast.player, cast.ysolde, {"player_notes": "The player wrote this"})
    page = desk.post(url, opened | {"player_notes": "Staff wrote this"})
    assert "changed this to “The player wrote this”" in page.text
    assert desk.post(url, form_values(page)).status_code == 302
    assert Character.objects.get(name="Ysolde").player_notes == "Staff wrote this"
