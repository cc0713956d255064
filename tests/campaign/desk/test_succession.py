"""A character dies or retires, and their player goes on with another."""

import pytest

from larp.campaign.characters.roster import edit_character
from larp.campaign.desk.services import check_in
from larp.campaign.downtime.bgas import write_bga
from larp.campaign.events.closing import close_event
from larp.campaign.events.days import current_day
from larp.campaign.events.services import open_event, start_new_day
from larp.campaign.paper.tallies import missing_tallies, on_sheet
from larp.campaign.spreadsheets.roster.file import read_roster
from larp.campaign.spreadsheets.roster.saving import import_roster
from tests.cast import Script, browser_of
from tests.helpers import form_values
from tests.pages import press, words

pytestmark = pytest.mark.any_database


@pytest.fixture
def event(cast):
    """On its second day, with Pat playing Ysolde since the first."""
    event = open_event(cast.staff, cast.event())
    check_in(cast.staff, event, cast.player.member, cast.ysolde)
    new_day(cast)
    return event


def new_day(cast):
    today = current_day(cast.campaign)
    start_new_day(cast.staff, today.event, today.number)


def mark(cast, character, status):
    edit_character(cast.staff, character, {"status": status})


def owed(cast, event):
    """The names whose tallies are missing, on each day that lacks any."""
    return [[each.name for each in names] for _, names in missing_tallies(cast.staff, event)]


def slots(cast):
    mine = cast.player.member.characters.all()
    return {each.name: count for each in mine if (count := each.slots.filter(bga=None).count())}


def at_the_desk(cast, event):
    desk, url = browser_of(cast.staff), cast.url("walk-in", event)
    typed = {"name": "Wren", "player": cast.player.member.uuid, "bones": 12}
    assert desk.post(url, form_values(desk.get(url)) | typed).status_code == 302


def by_script(cast, event):
    body = {"name": "Wren", "player": cast.player.member.uuid, "bones": 12}
    assert Script(cast.staff).post(cast.url("api-characters"), body).status_code == 201


def by_import(cast, event):
    import_roster(cast.staff, read_roster(cast.staff, b"character,player,bones\nWren,Pat,12\n"))


def from_an_npc(cast, event):
    edit_character(cast.staff, cast.character("Wren"), {"player": cast.player.member})


@pytest.mark.parametrize("make_wren", [at_the_desk, by_script, by_import, from_an_npc])
@pytest.mark.parametrize("is_death_first", [True, False])
def test_the_replacement_owes_the_later_tallies_and_gets_the_bgas(
    cast, event, make_wren, is_death_first
):
    if is_death_first:
        mark(cast, cast.ysolde, "dead")
    make_wren(cast, event)
    mark(cast, cast.ysolde, "dead")
    new_day(cast)
    assert owed(cast, event) == [["Ysolde"], ["Wren", "Ysolde"], ["Wren"]]
    assert cast.ysolde in on_sheet(cast.staff, event.days.first())
    close_event(cast.staff, event)
    assert slots(cast) == {"Wren": 3}


def test_a_second_character_takes_nothing_from_one_who_lives(cast, event):
    at_the_desk(cast, event)
    close_event(cast.staff, event)
    assert (owed(cast, event), slots(cast)) == ([["Ysolde"], ["Ysolde"]], {"Ysolde": 3})


def test_a_replacement_made_after_the_event_inherits_its_bgas(cast, event):
    mark(cast, cast.ysolde, "retired")
    new_day(cast)
    close_event(cast.staff, event)
    wren = cast.character("Wren", cast.player)
    assert (owed(cast, event), slots(cast)) == ([["Ysolde"], ["Ysolde"]], {"Wren": 3})
    assert wren.notices.get().text == "Wren takes over 3 BGAs from Ysolde."


def test_a_death_recorded_late_passes_on_what_is_unused_and_can_be_undone(cast, event):
    cast.character("Wren", cast.player)
    close_event(cast.staff, event)
    write_bga(cast.player, cast.ysolde, {"kind": "plot", "text": "I write my will."})
    mark(cast, cast.ysolde, "dead")
    assert slots(cast) == {"Wren": 2}
    mark(cast, cast.ysolde, "active")
    assert slots(cast) == {"Ysolde": 2}


def test_undoing_a_mistaken_death_gives_the_check_in_back(cast, event):
    cast.character("Wren", cast.player)
    mark(cast, cast.ysolde, "dead")
    mark(cast, cast.ysolde, "active")
    new_day(cast)
    close_event(cast.staff, event)
    assert (owed(cast, event), slots(cast)) == ([["Ysolde"]] * 3, {"Ysolde": 3})


def test_a_new_character_comes_before_an_old_one_that_was_only_presumed(cast, event):
    cast.character("Old", cast.player)
    mark(cast, cast.ysolde, "dead")
    at_the_desk(cast, event)
    cast.character("Spare", cast.player)
    close_event(cast.staff, event)
    assert (owed(cast, event), slots(cast)) == ([["Ysolde"], ["Wren", "Ysolde"]], {"Wren": 3})


def test_the_desk_shows_who_is_played_and_can_choose_another(cast, event):
    cast.character("Old", cast.player)
    cast.character("Newer", cast.player)
    mark(cast, cast.ysolde, "dead")
    page = browser_of(cast.staff).get(cast.url("desk-person", cast.player.member))
    assert "As Newer" in words(page)
    assert "Pat is playing Old" in words(press(page, "Now playing Old"))
    close_event(cast.staff, event)
    assert (owed(cast, event), slots(cast)) == ([["Ysolde"], ["Old", "Ysolde"]], {"Old": 3})


def test_a_script_switches_only_to_an_active_character_of_that_player(cast, event):
    wren, script = cast.character("Wren", cast.player), Script(cast.staff)
    url = cast.url("api-attendance", event.attendances.get())
    assert (
        script.patch(url, {"character": cast.marrow.uuid}).json()["code"] == "not_their_character"
    )
    stale = {"character": wren.uuid, "seen": {"character": None}}
    assert script.patch(url, stale).json()["code"] == "stale"
    assert script.patch(url, {"character": wren.uuid}).json()["character"] == str(wren.uuid)
