from datetime import UTC, date, datetime

import pytest
import time_machine

from larp.base.edits import Edit
from larp.base.refusals import Refusal
from larp.campaign.characters.roster import edit_character
from larp.campaign.desk.services import check_in, undo_check_in
from larp.campaign.events import services as events
from larp.campaign.fields.models import Revision
from larp.campaign.fields.privacy import erase
from larp.campaign.fields.queries import fields_of, registration_fields
from larp.campaign.registrations import queries
from larp.campaign.registrations.services import register, update_registration
from tests.cast import browser_of
from tests.fields import define, put, text_of
from tests.files import export_registrations
from tests.helpers import form_values
from tests.pages import words
from tests.registrations import ask, come, states, withdraw


def code_of(service, *args, **kwargs):
    """The refusal's first field, or else its code."""
    with pytest.raises(Refusal) as raised:
        service(*args, **kwargs)
    return next(iter(raised.value.fields), raised.value.code)


def test_freed_and_added_places_go_down_the_waiting_list(cast, event, tam, emailed):
    first = come(cast.player, event)
    assert (first.character, first.owed) == (cast.ysolde, 60)
    come(tam, event)
    come(cast.rival, event)
    assert come(cast.referee, event, is_crew=True).owed == 0
    assert come(tam, event).state == "waiting"
    withdraw(cast.player, first)
    assert emailed == ["Tam"]
    come(cast.player, event, state="coming")
    assert [each.player.name for each in queries.waiting_list(event)] == ["Riley", "Pat"]
    events.update_event(cast.staff, event, {"capacity": 2})
    assert states(event) == {"Pat": "waiting", "Tam": "coming", "Riley": "coming", "Remy": "coming"}
    events.update_event(cast.staff, event, {"capacity": 1})
    assert states(event)["Riley"] == "coming"
    events.update_event(cast.staff, event, {"capacity": None})
    assert emailed == ["Tam", "Riley", "Pat"]


def test_turning_crew_frees_a_place_and_turning_back_joins_the_line(cast, event, emailed):
    come(cast.player, event)
    come(cast.rival, event)
    crew = come(cast.player, event, is_crew=True)
    assert (crew.character, crew.owed, emailed) == (None, 0, ["Riley"])
    back = come(cast.player, event, character=cast.ysolde)
    assert (back.state, back.owed, back.is_crew) == ("waiting", 60, False)


def test_staff_give_a_place_beyond_the_capacity(cast, event, emailed):
    own = come(cast.player, event)
    assert code_of(update_registration, cast.staff, own, {"state": "waiting"}) == "state"
    update_registration(cast.staff, come(cast.rival, event), {"state": "coming"})
    assert (set(states(event).values()), emailed) == ({"coming"}, ["Riley"])


def test_what_was_paid_is_not_owed_again(cast, event):
    own = come(cast.player, event)
    assert code_of(update_registration, cast.player, own, {"owed": 0}) == "forbidden"
    assert code_of(update_registration, cast.staff, own, {"owed": -1}) == "owed"
    assert code_of(update_registration, cast.staff, own, Edit({"owed": 0}, {"owed": 5})) == "owed"
    update_registration(cast.staff, own, {"owed": 0})
    withdraw(cast.player, own)
    assert come(cast.player, event).owed == 0


def test_only_a_first_price_reaches_those_who_have_registered(cast, event):
    events.update_event(cast.staff, event, {"price": None})
    come(cast.player, event)
    for price in (40, 55):
        events.update_event(cast.staff, event, {"price": price})
    assert event.registrations.get().owed == 40


def test_players_register_only_themselves_and_their_own_characters(cast, event):
    assert code_of(register, cast.player, event, cast.rival.member, {}) == "forbidden"
    assert code_of(come, cast.player, event, character=cast.marrow) == "character"
    assert code_of(come, cast.player, event, character=cast.ysolde, is_crew=True) == "is_crew"
    assert code_of(register, cast.staff, event, cast.outsider.member, {}) == "not_found"
    assert states(event) == {}


def test_the_deadline_ends_at_midnight_where_the_event_is(cast, event):
    with time_machine.travel(datetime(2099, 4, 25, 22, 59, tzinfo=UTC), tick=False):
        own = come(cast.player, event)
        assert queries.events_closing_by(date(2099, 4, 25)) == [event]
        assert list(queries.yet_to_answer(event)) == [cast.rival.member]
    with time_machine.travel(datetime(2099, 4, 25, 23, 1, tzinfo=UTC), tick=False):
        assert code_of(withdraw, cast.player, own) == "registration_closed"
        assert queries.events_closing_by(date(2099, 4, 30)) == []
        assert withdraw(cast.staff, own).is_withdrawn
    late = {"register_by": date(2099, 5, 5)}
    assert code_of(events.update_event, cast.staff, event, late) == "register_by"


def test_a_cancelled_event_keeps_its_registrations_and_gives_no_place(cast, event, emailed):
    own = come(cast.player, event)
    come(cast.rival, event)
    events.cancel_event(cast.staff, event)
    assert code_of(come, cast.referee, event) == "registration_closed"
    assert code_of(come, cast.staff, event) == "event_cancelled"
    withdraw(cast.staff, own)
    assert emailed == []
    events.reinstate_event(cast.staff, event)
    assert emailed == ["Riley"]


def test_an_event_is_announced_unless_it_is_past(cast, monkeypatch):
    news = []
    monkeypatch.setattr(events, "queue_news", lambda campaign, text: news.append(text))
    cast.event(date(2001, 5, 2), date(2001, 5, 4))
    events.cancel_event(cast.staff, cast.event(date(2099, 5, 2), date(2099, 5, 2)))
    assert news == ["Spring is coming: 2 May 2099.", "Spring is called off: 2 May 2099."]


@pytest.mark.parametrize("fate", ["death", "new player"])
def test_a_player_keeps_their_place_without_their_character(cast, event, fate):
    come(cast.player, event)
    changes = {"status": "dead"} if fate == "death" else {"player": cast.rival.member}
    edit_character(cast.staff, cast.ysolde, changes)
    own = event.registrations.get()
    assert (own.state, own.part) == ("coming", "No character yet")
    assert list(queries.expected_characters(event)) == []
    heir = cast.character("Heir", cast.player)
    assert list(queries.expected_characters(event)) == [heir]


def test_walk_ins_alone_leave_an_event_without_registrations(cast, event):
    check_in(cast.staff, event, cast.player.member, cast.ysolde)
    assert event.registrations.get().owed == 60
    assert queries.expected_members(event) is queries.expected_characters(event) is None
    undo_check_in(cast.staff, event.attendances.get().uuid)
    assert states(event) == {}


def test_checking_in_passes_the_waiting_list_until_it_is_undone(cast, event):
    come(cast.player, event)
    waiting = come(cast.rival, event)
    check_in(cast.staff, event, cast.rival.member, cast.marrow)
    assert set(queries.expected_characters(event)) == {cast.ysolde, cast.marrow}
    assert code_of(withdraw, cast.rival, waiting) == "checked_in"
    undo_check_in(cast.staff, event.attendances.get().uuid)
    assert states(event) == {"Pat": "coming", "Riley": "waiting"}


def test_a_field_is_asked_only_at_its_events(cast, event):
    other = cast.event(date(2099, 8, 2), date(2099, 8, 4), name="Summer")
    meals, cabin = ask(cast, "Meals"), ask(cast, "Cabin", only_at=[event])
    assert registration_fields(cast.campaign, event) == [meals, cabin]
    assert fields_of(cast.campaign) == []
    here, there = come(cast.player, event), come(cast.player, other)
    put(cast.player, meals, here, "Vegan")
    assert text_of(meals, there) == ""
    assert code_of(put, cast.player, cabin, there, "Heron") == "no_such_field"
    assert code_of(put, cast.rival, meals, here, "Nothing") == "no_such_field"


def test_settings_that_cannot_work_are_refused(cast, event):
    assert code_of(ask, cast, "A", changed_by="approval") == "changed_by"
    assert code_of(ask, cast, "A", on_card=True) == "on_card"
    assert code_of(ask, cast, "A", at_desk="check_in") == "at_desk"
    assert code_of(define, cast, "A", kind="yes_no", at_desk="check_out") == "at_desk"
    assert code_of(define, cast, "A", only_at=[event]) == "only_at"


def test_erasing_takes_a_players_private_answers_and_leaves_their_place(cast, event):
    pills = ask(cast, "Medicines", is_private=True)
    ours, theirs = come(cast.player, event), come(cast.rival, event)
    put(cast.player, pills, ours, "Insulin")
    put(cast.rival, pills, theirs, "Aspirin")
    erase(cast.organiser, pills, cast.player.member)
    assert [text_of(pills, each) for each in (ours, theirs)] == ["", "Aspirin"]
    assert [each.new for each in Revision.objects.all()] == ["Aspirin"]
    assert states(event)["Pat"] == "coming"


def test_crew_checked_in_as_a_player_by_mistake_are_crew_again_once_it_is_undone(cast, event):
    come(cast.player, event, is_crew=True)
    check_in(cast.staff, event, cast.player.member, cast.ysolde)
    assert come(cast.rival, event).state == "waiting"
    undo_check_in(cast.staff, event.attendances.get().uuid)
    own = event.registrations.get(player=cast.player.member)
    assert (own.part, own.owed) == ("Crew", 0)
    assert states(event) == {"Pat": "coming", "Riley": "coming"}


def test_staff_are_told_whom_a_first_price_charges(cast, event):
    events.update_event(cast.staff, event, {"price": None})
    come(cast.player, event)
    come(cast.referee, event, is_crew=True)
    desk, url = browser_of(cast.staff), cast.url("edit-event", event)
    typed = {"price": 40, "time_zone": event.time_zone}
    page = desk.post(url, form_values(desk.get(url)) | typed, follow=True)
    assert "Charged 40 to 1 player who had registered." in words(page)


def test_a_price_noted_after_the_event_charges_nobody(cast):
    event = events.open_event(cast.staff, cast.event())
    check_in(cast.staff, event, cast.player.member, cast.ysolde)
    events.update_event(cast.staff, events.close_event(cast.staff, event), {"price": 40})
    assert event.registrations.get().owed == 0


def test_the_export_of_a_past_event_names_a_character_who_has_died_since(cast):
    event = events.open_event(cast.staff, cast.event())
    check_in(cast.staff, event, cast.player.member, cast.ysolde)
    events.close_event(cast.staff, event)
    edit_character(cast.staff, cast.ysolde, {"status": "dead"})
    assert b"Pat,Ysolde,no" in export_registrations(cast.staff, event, "csv")
