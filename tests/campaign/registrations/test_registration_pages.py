from datetime import date

from larp.campaign.desk.services import check_in
from larp.campaign.events import closing
from larp.campaign.events import services as events
from larp.campaign.fields.privacy import set_reader
from larp.campaign.fields.values import Cell
from larp.campaign.fields.web.forms import input_name
from larp.campaign.ledger.pools import add_pool
from tests.cast import Script, browser_of
from tests.effort import rows_loaded
from tests.fields import put, text_of
from tests.helpers import form_values
from tests.pages import press, words
from tests.registrations import ask, come, states
from tests.site.every_route.searching import where


def test_a_bad_answer_registers_nobody_and_keeps_what_was_typed(cast, event):
    cabin, age = ask(cast, "Cabin"), ask(cast, "Nights", kind="number")
    cabin_input, age_input = (input_name(Cell(x, cast.player.member)) for x in (cabin, age))
    phone, url = browser_of(cast.player), cast.url("edit-registration", event, cast.player.member)
    refused = phone.post(url, form_values(phone.get(url)) | {cabin_input: "Elm", age_input: "1e20"})
    assert (refused.status_code, states(event)) == (400, {})
    page = phone.post(url, form_values(refused) | {age_input: "2"}, follow=True)
    assert "You are coming Coming asYsolde You owe60 CabinElmNights2" in words(page)
    assert "You have withdrawn" in words(press(page, "Withdraw"))
    phone.post(url, form_values(phone.get(url)))
    assert (states(event), text_of(cabin, event.registrations.get())) == ({"Pat": "coming"}, "Elm")


def test_a_stale_form_does_not_undo_a_payment(cast, event):
    come(cast.player, event)
    desk, url = browser_of(cast.staff), cast.url("edit-registration", event, cast.player.member)
    opened = form_values(desk.get(url))
    press(desk.get(cast.url("registrations", event)), "Mark paid")
    assert desk.post(url, opened | {"owed": "30"}).status_code == 409
    assert desk.post(url, opened | {"part": "crew"}).status_code == 302
    assert list(event.registrations.values_list("is_crew", "owed")) == [(True, 0)]


def test_a_player_sees_who_is_coming_only_by_character(cast, event, tam):
    come(cast.rival, event)
    come(tam, event)
    come(cast.referee, event, is_crew=True)
    seen = {
        "page": words(browser_of(cast.player).get(cast.url("event", event))),
        "api": Script(cast.player).get(cast.url("api-event-overview", event)).text,
    }
    assert where(seen, "Marrow") == ["api", "page"]
    assert where(seen, "Riley", "Remy", "Tam", "Wren", "Collect") == []
    staff = words(browser_of(cast.staff).get(cast.url("event", event)))
    assert "Collect 60 from Riley" in staff
    assert "Remy (crew), Riley as Marrow" in staff


def test_a_closed_event_keeps_who_came_its_duels_and_its_awards(cast, event, tam):
    pools = [add_pool(cast.staff, "Points", "lasting")]
    pools.append(add_pool(cast.staff, "Doom", "lasting", is_hidden=True))
    come(tam, event)
    before = cast.duel()
    events.open_event(cast.staff, event)
    check_in(cast.staff, event, cast.player.member, cast.ysolde)
    during = cast.duel(white=cast.character("Ash"), black=cast.character("Oak"))
    closing.close_event(cast.staff, event, {pool.key: 5 for pool in pools})
    after = cast.duel(white=cast.character("Elm"), black=cast.character("Yew"))
    page = browser_of(cast.player).get(cast.url("event", event))
    assert [str(each.uuid) in page.text for each in (before, during, after)] == [False, True, False]
    assert "What it awarded you 5 Points3 BGAs Who came (1) Ysolde." in words(page)
    assert "Wren" not in page.text
    assert "awarded" not in words(browser_of(cast.rival).get(cast.url("event", event)))
    staff = words(browser_of(cast.staff).get(cast.url("event", event)))
    assert "5 Doom each, to 1 attendee" in staff
    assert "Registered, and did not check in (1) Tam as Wren" in staff


def test_private_and_staff_only_answers_reach_only_their_readers(cast, event):
    set_reader(cast.organiser, cast.organiser.member, True)
    own = come(cast.player, event)
    put(cast.player, ask(cast, "Medicines", is_private=True), own, "INSULIN")
    put(cast.staff, ask(cast, "Plot", seen_by="staff", changed_by="staff"), own, "DOOMED")
    urls = {
        "event": cast.url("event", event),
        "list": cast.url("registrations", event),
        "form": cast.url("edit-registration", event, cast.player.member),
        "export": cast.url("export-registrations", event, "csv"),
        "private export": cast.url("export-registrations", event, "csv") + "?private=yes",
        "api list": cast.url("api-registrations"),
        "api": cast.url("api-registration", own),
        "log": cast.url("log"),
    }

    def seen_by(viewer):
        client = browser_of(viewer)
        return {name: client.get(url).getvalue().decode() for name, url in urls.items()}

    # The player is signed in by the link that any member of staff can see.
    for viewer in (cast.player, cast.rival, cast.referee):
        assert where(seen_by(viewer), "INSULIN", "DOOMED") == []
    staff, reader = seen_by(cast.staff), seen_by(cast.organiser)
    assert where(staff, "INSULIN") == []
    assert where(staff, "DOOMED") == ["api", "api list", "export", "form", "list"]
    assert where(reader, "INSULIN") == ["api", "form", "private export"]
    assert "data-no-draft" in reader["form"]


def test_a_script_registers_changes_and_withdraws(cast, event):
    staff, url = Script(cast.staff), cast.url("api-registrations")
    body = {"name": "Cabin", "belongs_to": "registration", "only_at": [str(event.uuid)]}
    cabin = staff.post(cast.url("api-fields"), body).json()
    assert cabin["only_at"] == body["only_at"]
    come(cast.rival, event)
    body = {"event": event.uuid, "player": cast.player.member.uuid, "values": {cabin["id"]: "Elm"}}
    made = staff.post(url, body).json()
    assert (made["state"], made["place_in_line"], made["values"]) == ("waiting", 1, body["values"])
    assert made["character"] == str(cast.ysolde.uuid)
    assert staff.get(url, {"state": "waiting"}).json()["results"] == [made]
    phone, own = Script(cast.player), cast.url("api-registration", made["id"])
    assert phone.patch(own, {"values": {cabin["id"]: "Oak"}}).status_code == 400
    assert phone.patch(own, {"state": "coming"}).json()["state"] == "waiting"
    assert staff.patch(own, {"owed": 0, "seen": {"owed": 5}}).status_code == 409
    assert phone.patch(own, {"state": "withdrawn"}).json()["state"] == "withdrawn"
    assert phone.get(url).json()["count"] == 1


def test_staff_choose_the_events_of_a_field_on_its_form(cast, event):
    other = cast.event(date(2099, 8, 2), date(2099, 8, 4), name="Summer")
    desk, url = browser_of(cast.staff), cast.url("new-field") + "?belongs_to=registration"
    desk.post(url, form_values(desk.get(url)) | {"name": "Cabin", "only_at": event.uuid})
    field = cast.campaign.fields.get()
    assert (field.changed_by, list(field.events.all())) == ("player", [event])
    url = cast.url("edit-field", field)
    opened = form_values(desk.get(url))
    desk.post(url, opened | {"only_at": other.uuid})
    desk.post(url, opened | {"hint": "Or a tent"})
    assert list(field.events.all()) == [other]


def test_a_long_list_is_paged_and_searched_but_counts_everyone(cast, event, tam, monkeypatch):
    monkeypatch.setattr("larp.campaign.web.pages.PAGE_SIZE", 1)
    meals = ask(cast, "Meals", kind="yes_no")
    for viewer in (cast.player, cast.rival, tam):
        put(cast.staff, meals, come(viewer, event), "yes")
    laptop, url = browser_of(cast.staff), cast.url("registrations", event)
    with rows_loaded() as loaded:
        second = words(laptop.get(url, {"page": 2}))
    assert loaded["Registration"] == 2
    assert "Waiting list (2) 2. Tam" in second
    assert "Still owed60" in second
    assert "MealsYes (1)" in second
    assert "Coming (" not in second

    found = laptop.get(url, {"q": "ysol"})
    assert "Coming (1)" in words(found)
    assert "Waiting list (" not in words(found)
    paid = press(found, "Mark paid")
    assert paid.request["QUERY_STRING"] == "q=ysol"
    assert event.registrations.get(player=cast.player.member).owed == 0
