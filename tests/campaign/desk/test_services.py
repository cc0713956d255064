from datetime import timedelta

from django.utils import timezone

from larp.base.refusals import Refusal
from larp.campaign.characters.roster import edit_character
from larp.campaign.desk.models import Attendance
from larp.campaign.desk.queries import Headcount, desk_event, headcount
from larp.campaign.desk.services import check_in, set_on_site, undo_check_in
from larp.campaign.events import services as events
from tests.helpers import race, refused


def check_pat_in(cast, event):
    check_in(cast.staff, event, cast.player.member, cast.ysolde)
    return Attendance.objects.get(event=event).uuid


def test_only_their_own_active_character_checks_in_and_not_to_a_closed_event(cast):
    event = cast.event()
    with refused("not_their_character"):
        check_in(cast.staff, event, cast.player.member, cast.marrow)
    with refused("forbidden"):
        check_in(cast.player, event, cast.player.member, cast.ysolde)
    edit_character(cast.staff, cast.ysolde, {"status": "dead"})
    with refused("inactive_character", "Ysolde is dead"):
        check_pat_in(cast, event)
    events.close_event(cast.staff, events.open_event(cast.staff, event))
    with refused("event_closed"):
        check_in(cast.staff, event, cast.rival.member, cast.marrow)


def test_a_stale_button_touches_no_later_check_in(cast):
    event = cast.event()
    first = check_pat_in(cast, event)
    undo_check_in(cast.organiser, first)
    second = check_pat_in(cast, event)
    with refused("not_found", "undone since"):
        undo_check_in(cast.staff, first)
    with refused("not_found"):
        set_on_site(cast.staff, first, on_site=False)
    set_on_site(cast.organiser, second, on_site=False)
    with refused("checked_out"):
        undo_check_in(cast.staff, second)
    assert Attendance.objects.get().uuid == second


def test_checking_out_twice_keeps_the_first_time_and_people_may_come_back(cast):
    event = cast.event()
    pat = check_pat_in(cast, event)
    set_on_site(cast.staff, pat, on_site=False)
    left_at = Attendance.objects.get().checked_out_at
    set_on_site(cast.staff, pat, on_site=False)
    assert Attendance.objects.get().checked_out_at == left_at
    assert headcount(cast.staff, event) == Headcount(on_site=0, left=1, expected=1)
    set_on_site(cast.staff, pat, on_site=True)
    assert headcount(cast.staff, event) == Headcount(on_site=1, left=0, expected=1)


def test_an_event_just_closed_keeps_the_desk_until_it_is_empty_or_past(cast, time_machine):
    today, following = timezone.localdate(), cast.event()
    event = events.open_event(cast.staff, cast.event(today, today))
    pat = check_pat_in(cast, event)
    events.close_event(cast.staff, event)
    assert desk_event(cast.staff) == event
    set_on_site(cast.staff, pat, on_site=False)
    assert desk_event(cast.staff) == following
    set_on_site(cast.staff, pat, on_site=True)
    time_machine.move_to(timezone.now() + timedelta(days=2))
    assert desk_event(cast.staff) == following


def test_two_volunteers_check_a_player_in_once(racing_cast):
    event = racing_cast.event()
    results = race(*[lambda: check_pat_in(racing_cast, event)] * 2)
    assert [each.code for each in results if isinstance(each, Refusal)] == ["already_checked_in"]
    assert Attendance.objects.count() == 1
