from django.urls import include, path

from larp.base.web.routes import Routes
from larp.campaign.desk.api import attendance, codes, screens
from larp.campaign.desk.web import lists, on_site, person, search, walk_in

_member = [
    path("", person.person, name="desk-person"),
    path("check-ins/<uuid:attendance_id>/undo/", person.undo_check_in, name="undo-check-in"),
    path("check-ins/<uuid:attendance_id>/papers/", person.hand_over, name="hand-over"),
    path(
        "check-ins/<uuid:attendance_id>/as/<uuid:character_id>/",
        person.switch,
        name="switch-character",
    ),
    path(
        "check-ins/<uuid:attendance_id>/out/",
        person.set_on_site,
        {"on_site": False},
        name="check-out",
    ),
    path(
        "check-ins/<uuid:attendance_id>/back/",
        person.set_on_site,
        {"on_site": True},
        name="come-back",
    ),
]

_member_at_event = [
    path("ticks/<uuid:field_id>/", person.set_tick, {"is_ticked": True}, name="tick"),
    path("ticks/<uuid:field_id>/undo/", person.set_tick, {"is_ticked": False}, name="untick"),
    path("paid/", person.mark_paid, name="mark-paid"),
]

pages: Routes = [
    path("desk/", search.desk, name="desk"),
    path("desk/on-site/", on_site.on_site, name="on-site"),
    path("desk/events/<uuid:event_id>/check-in/", person.check_in, name="check-in"),
    path("desk/events/<uuid:event_id>/walk-in/", walk_in.walk_in, name="walk-in"),
    path(
        "desk/events/<uuid:event_id>/check-out/",
        on_site.check_out_everyone,
        name="check-out-everyone",
    ),
    path("desk/events/<uuid:event_id>/people/<uuid:member_id>/", include(_member_at_event)),
    path("lists/", lists.choose_list, name="desk-lists"),
    path("lists/<uuid:event_id>/", lists.choose_list, name="event-lists"),
    path("lists/<uuid:event_id>/print/", lists.print_list, name="print-list"),
    path("desk/people/<uuid:member_id>/", include(_member)),
]

_event_api = [
    path("attendance/", attendance.AttendanceList.as_view(), name="api-attendances"),
    path("check-out/", attendance.CheckOutEveryone.as_view(), name="api-check-out-everyone"),
    path("desk/", screens.DeskListRows.as_view(), name="api-desk-list"),
    path("desk/<uuid:member_id>/", screens.DeskScreen.as_view(), name="api-desk-screen"),
    path(
        "desk/<uuid:member_id>/ticks/<uuid:field_id>/", screens.DeskTick.as_view(), name="api-tick"
    ),
    path("desk/<uuid:member_id>/paid/", screens.DeskPaid.as_view(), name="api-mark-paid"),
    path("walk-ins/", attendance.WalkIn.as_view(), name="api-walk-in"),
    path("papers/<uuid:member_id>/", attendance.PapersDue.as_view(), name="api-papers-due"),
]

api_routes: Routes = [
    path("events/<uuid:event_id>/", include(_event_api)),
    path(
        "attendance/<uuid:attendance_id>/",
        attendance.AttendanceDetail.as_view(),
        name="api-attendance",
    ),
    path(
        "attendance/<uuid:attendance_id>/papers/",
        attendance.HandOver.as_view(),
        name="api-hand-over",
    ),
    path("members/<uuid:member_id>/code/", codes.MemberCode.as_view(), name="api-code"),
]

site_pages = [
    path("b/<uuid:character_id>/", search.badge, name="badge"),
]
