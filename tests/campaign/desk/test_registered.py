"""The desk at an event that people have registered for."""

import re

import pytest

from dueling.duels.terms import Terms
from dueling.tournaments.services import create_tournament
from larp.campaign.characters.bequests import bequests_of
from larp.campaign.characters.deaths import record_death, undo_death
from larp.campaign.desk.services import check_in
from larp.campaign.downtime.answers import answer_bga, release_answers
from larp.campaign.downtime.bgas import write_bga
from larp.campaign.downtime.effects.services import add_effect
from larp.campaign.downtime.slots import grant_slots
from larp.campaign.events.days import current_day
from larp.campaign.events.services import open_event, update_event
from larp.campaign.fields.privacy import set_reader
from larp.campaign.registrations.models import Registration
from tests.cast import Script, browser_of
from tests.fields import define, put, text_of
from tests.pages import press, words

pytestmark = pytest.mark.any_database


@pytest.fixture
def event(cast):
    return cast.event()


@pytest.fixture
def pat(cast, event):
    """Pat's registration, as Ysolde. Riley has none."""
    values = {"player": cast.player.member, "character": cast.ysolde, "owed": 60}
    return Registration.objects.create(event=event, **values)


def tick_box(cast, name, belongs_to, at_desk="check_in"):
    return define(cast, name, kind="yes_no", belongs_to=belongs_to, at_desk=at_desk)


def order_draughts(cast):
    grant_slots(cast.staff, cast.ysolde, 1)
    bga = write_bga(cast.player, cast.ysolde, {"kind": "craft", "text": "I brew."})
    answer_bga(cast.staff, bga, {"verdict": "accepted", "answer": "They come out clear."})
    effect = add_effect(cast.staff, bga, {"item": "Draught", "amount": 2}, at_desk=True)
    release_answers(cast.staff)
    return effect


def screen(cast, whose=None, viewer=None):
    member = (whose or cast.player).member
    return browser_of(viewer or cast.staff).get(cast.url("desk-person", member))


def listed(cast, event, viewer, **query):
    return browser_of(viewer).get(cast.url("print-list", event), query)


def test_alerts_come_first_and_nothing_that_is_missing_blocks_a_check_in(cast, pat):
    put(cast.staff, define(cast, "Medical", belongs_to="registration", at_desk="alert"), pat, "Bee")
    tick_box(cast, "Waiver", "player")
    cast.character("Abel", cast.player)
    order_draughts(cast)
    page = screen(cast)
    order = "Medical: Bee.*Waiver Missing.*Owes 60.*Hand over Draught .2.*as Ysolde.*as Abel"
    assert re.search(order, words(page))
    page = press(page, "Check in as Ysolde")
    assert "Missing: Waiver Owes 60" in words(page.client.get(cast.url("on-site")))
    assert "Owes" not in words(press(page, "Paid 60"))


def test_two_volunteers_keep_each_others_ticks(cast, event, pat):
    waiver, bed = tick_box(cast, "Waiver", "player"), tick_box(cast, "Bed", "registration")
    first, second = screen(cast), screen(cast, viewer=cast.organiser)
    press(first, "Tick")
    press(second, "Tick")
    second.client.post(cast.url("tick", event, pat.player, bed))
    press(first, "Check in as Ysolde")
    assert (text_of(waiver, pat.player), text_of(bed, pat)) == ("Yes", "Yes")
    later = Script(cast.staff).get(cast.url("api-desk-screen", cast.event(name="Fall"), pat.player))
    assert [each["is_ticked"] for each in later.json()["ticks"]] == [True, False]


def test_paid_is_refused_if_the_amount_has_changed(cast, pat):
    page = screen(cast)
    Registration.objects.update(owed=75)
    assert "Pat now owes 75" in words(press(page, "Paid 60"))


def test_a_script_checks_in_the_registered_character(cast, event, pat):
    reply = Script(cast.staff).post(cast.url("api-attendances", event), {"member": pat.player.uuid})
    assert reply.json()["character"] == str(cast.ysolde.uuid)


def test_crew_check_in_with_no_character(cast, event):
    Registration.objects.create(event=event, player=cast.player.member, is_crew=True)
    press(screen(cast), "Check in as crew")
    assert event.attendances.get().character is None


def test_a_walk_in_is_registered_until_the_check_in_is_undone(cast, event, pat):
    page = press(screen(cast, cast.rival), "Check in as Marrow")
    assert event.registrations.get(player=cast.rival.member).character == cast.marrow
    press(page, "Undo the check-in")
    assert list(event.registrations.all()) == [pat]


def test_checking_everyone_out_shows_what_they_left_undone(cast, event, pat):
    tick_box(cast, "Card in", "registration", "check_out")
    for character in (cast.ysolde, cast.marrow):
        check_in(cast.staff, event, character.player, character)
    page = press(screen(cast), "Tick").client.get(cast.url("on-site"))
    assert "Missing" not in words(page)
    after = words(press(page, "Check out everyone"))
    assert "2 checked out" in after
    assert after.count("Missing: Card in") == 1
    assert after.index("Missing: Card in") > after.index("Riley")


def test_the_medical_list_keeps_short_answers_and_is_only_for_readers(cast, event, pat):
    settings = {"belongs_to": "player", "at_desk": "alert", "seen_by": "player"}
    allergy = define(cast, "Allergy", is_private=True, changed_by="player", **settings)
    asthma = define(cast, "Asthma", kind="yes_no", changed_by="approval", **settings)
    set_reader(cast.organiser, cast.organiser.member, True)
    put(cast.organiser, allergy, pat.player, "Nut")
    put(cast.organiser, asthma, cast.rival.member, "No")
    medical = {"alerts": "on", "filled": "on", "who": "everyone"}
    whole = words(listed(cast, event, cast.organiser, **medical))
    assert ("Pat Ysolde Nut" in whole, "Riley" in whole) == (True, False)
    put(cast.rival, asthma, cast.rival.member, "Yes")
    partial = words(listed(cast, event, cast.staff, **medical))
    assert "not complete" in partial
    assert "Yes (awaiting approval)" in partial
    assert "Pat" not in partial
    assert listed(cast, event, cast.staff, by=allergy.uuid).status_code == 400
    script, url = Script(cast.staff), cast.url("api-desk-list", event)
    assert script.get(url, {"columns": allergy.uuid}).status_code == 400
    assert script.get(url, {"alerts": "true"}).status_code == 403


def test_a_list_goes_in_the_order_of_its_field(cast, event, pat):
    cabin = define(cast, "Cabin", belongs_to="registration", kind="number")
    check_in(cast.staff, event, cast.rival.member, cast.marrow)
    put(cast.staff, cabin, pat, "10")
    put(cast.staff, cabin, cast.rival.member.registrations.get(), "9")
    assert re.search("Riley.* 9.*Pat.* 10", words(listed(cast, event, cast.staff, by=cabin.uuid)))
    assert "Pat" not in words(listed(cast, event, cast.staff, who="on_site"))


def test_paper_starts_from_those_who_are_coming(cast, event, pat):
    open_event(cast.staff, event)
    desk, day = browser_of(cast.staff), current_day(cast.campaign)
    for query, has_marrow in (("", False), ("?everyone=1", True)):
        pack = desk.post(cast.url("event-pack") + query, {"part": "all"}, follow=True)
        roster = desk.post(cast.url("event-pack") + query, {"part": "roster"}, follow=True)
        for page in (pack, roster, desk.get(cast.url("day-tallies", day) + query)):
            assert ("Ysolde" in page.text, "Marrow" in page.text) == (True, has_marrow)


def test_check_ins_alone_narrow_nothing(cast, event):
    check_in(cast.staff, event, cast.player.member, cast.ysolde)
    assert "Everything for 2 characters" in words(
        browser_of(cast.staff).get(cast.url("event-pack"))
    )


def test_only_a_player_who_is_there_is_told_which_opponents_are(cast, event, pat):
    def groups(viewer, route):
        page = browser_of(viewer).get(cast.url(route)).text
        return re.findall(r'<optgroup label="(\w+).*?<option[^>]*>\W*(\w+)', page, re.DOTALL)

    cast.character("Abel", cast.referee)
    open_event(cast.staff, event)
    assert groups(cast.rival, "new-challenge") == []
    assert groups(cast.staff, "record-challenge")[:2] == [("At", "Ysolde"), ("Everyone", "Abel")]
    check_in(cast.staff, event, cast.rival.member, cast.marrow)
    assert groups(cast.rival, "new-challenge") == [("At", "Ysolde"), ("Everyone", "Abel")]


def test_tournament_entry_folds_those_who_are_not_coming_and_still_takes_them(cast, pat):
    cup = create_tournament(cast.staff, {"name": "Cup", "format": "swiss"}, Terms())
    page = browser_of(cast.staff).get(cast.url("enter-tournament", cup))
    assert re.search("Ysolde.*Everyone else: 1 not at Spring.*Marrow", words(page))
    assert "Entered: Marrow" in words(press(page, "Enter", characters=cast.marrow.uuid))


def test_a_registration_and_waiting_goods_pass_to_the_replacement_and_back(cast, pat):
    def holders():
        return {type(row).objects.get(pk=row.pk).character.name for row in (pat, effect)}

    effect, wren = order_draughts(cast), {"name": "Wren", "bones": 9}
    goods = [each.id for each in bequests_of(cast.staff, cast.ysolde) if each.kind == "effect"]
    death = record_death(cast.staff, cast.ysolde, "dead", replacement=wren, carry_over=goods)
    assert holders() == {"Wren"}
    undo_death(cast.staff, death)
    assert holders() == {"Ysolde"}


def test_a_replaced_slip_can_be_printed_at_once(cast, event):
    page = press(screen(cast), "Lost phone or slip")
    slip = words(press(page, "Print their slip"))
    assert ("only for Pat" in slip, "Riley" in slip) == (True, False)


def test_slips_print_in_order_of_player(cast, event):
    pack = browser_of(cast.staff).post(cast.url("event-pack"), {"part": "slip"}, follow=True)
    assert re.findall(r"only for (\w+)", words(pack)) == ["Pat", "Riley"]


def test_the_desk_names_the_price_before_someone_with_no_place_checks_in(cast, event, pat):
    update_event(cast.staff, event, {"price": 75})
    Registration.objects.update(state="waiting")
    for whose, button, price in ((cast.rival, "Marrow", 75), (cast.player, "Ysolde", 60)):
        page = screen(cast, whose)
        assert f"Will owe {price}" in words(page)
        after = words(press(page, f"Check in as {button}"))
        assert (f"Owes {price}" in after, "Will owe" in after) == (True, False)
