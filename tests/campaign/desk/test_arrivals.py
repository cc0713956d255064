from datetime import date

import pytest

from larp.campaign.campaigns.models import AuditRecord
from larp.campaign.characters.roster import edit_character
from larp.campaign.desk.arrivals import check_in, hand_over, walk_in
from larp.campaign.desk.exchanges import exchanges_for
from larp.campaign.desk.models import Attendance
from larp.campaign.desk.services import set_on_site, undo_check_in
from larp.campaign.formulas.services import grant_formulas, withdraw_formula
from larp.campaign.people import keys
from tests.desk import due, ids_due, mark_printed
from tests.helpers import refused, stored_data

EVERYTHING = ["Hand over Character card", "Hand over Badge", "Hand over Salamander card"]


@pytest.fixture
def event(cast):
    return cast.event()


def arrive(cast, event, papers=None):
    papers = ids_due(cast, event) if papers is None else papers
    check_in(cast.staff, event, cast.player.member, cast.ysolde, papers)
    return Attendance.objects.get(event=event).uuid


def test_a_paper_needs_printing_until_its_present_version_is_printed(cast, event):
    def unprinted():
        exchanges = exchanges_for(cast.staff, event, cast.player.member)
        return [each.paper.label for each in exchanges if each.needs_printing]

    assert len(unprinted()) == 3
    mark_printed(cast, event, cast.ysolde)
    assert unprinted() == []
    edit_character(cast.staff, cast.ysolde, {"bones": 21})
    assert unprinted() == ["Character card"]


def test_changes_after_check_in_are_handed_over_too(cast, event):
    assert due(cast, event) == EVERYTHING
    pat = arrive(cast, event)
    assert due(cast, event) == []
    withdraw_formula(cast.staff, grant_formulas(cast.staff, cast.ysolde, ["DRA"]), "SAL")
    changes = ["Swap Character card", "Hand over Dragon card", "Take back Salamander card"]
    assert due(cast, event) == changes
    hand_over(cast.staff, pat, ids_due(cast, event))
    assert due(cast, event) == []
    assert not AuditRecord.objects.filter(action__startswith="desk", summary__contains="Dragon")


def test_a_returning_player_swaps_only_what_changed_and_undo_restores_what_they_came_with(
    cast, event
):
    arrive(cast, event)
    summer = cast.event(date(2031, 7, 4), date(2031, 7, 6), name="Summer")
    cast.campaign.formulas.filter(code="SAL").update(cost=9)
    changes = ["Hand over Character card", "Swap Salamander card"]
    assert due(cast, summer) == changes
    pat = arrive(cast, summer)
    assert due(cast, summer) == []
    undo_check_in(cast.staff, pat)
    assert due(cast, summer) == changes


def test_a_stale_screen_records_only_the_versions_that_it_showed(cast, event):
    shown = ids_due(cast, event)
    grant_formulas(cast.staff, cast.ysolde, ["DRA"])
    arrive(cast, event, shown)
    assert due(cast, event) == ["Hand over Character card", "Hand over Dragon card"]


@pytest.mark.parametrize("change", [{"status": "dead"}, {"player": None}], ids=str)
def test_the_papers_of_a_former_character_are_taken_back(cast, event, change):
    arrive(cast, event)
    edit_character(cast.staff, cast.ysolde, change)
    assert due(cast, event) == [each.replace("Hand over", "Take back") for each in EVERYTHING]


def test_a_rival_on_the_staff_neither_sees_nor_records_papers(cast, event):
    papers = ids_due(cast, event)
    cast.duel(black=cast.character("Sunniva", cast.staff))
    assert due(cast, event) == []
    arrive(cast, event, papers)
    assert due(cast, event, cast.organiser) == EVERYTHING


def test_a_walk_in_is_created_checked_in_and_given_a_link_or_else_nothing_is(cast, event):
    before = stored_data()
    with refused("invalid", "Type the player's name"):
        walk_in(cast.staff, event, {"name": "Wren"})
    with refused("invalid", "Pat is already"):
        walk_in(cast.staff, event, {"name": "Wren", "new_player": "pat"})
    assert stored_data() == before
    wren = walk_in(cast.staff, event, {"name": "Wren", "new_player": "Alex", "bones": 12})
    assert Attendance.objects.get(member=wren.player).character == wren
    assert cast.total("bones", wren) == 12
    assert keys.current_link(cast.staff, wren.player)


def test_a_second_character_keeps_the_first_check_in(cast, event):
    pat = arrive(cast, event)
    set_on_site(cast.staff, pat, on_site=False)
    walk_in(cast.staff, event, {"name": "Wren", "player": cast.player.member})
    attendance = Attendance.objects.get()
    assert (attendance.uuid, attendance.character, attendance.is_on_site) == (
        pat,
        cast.ysolde,
        True,
    )
