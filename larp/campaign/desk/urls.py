from django.urls import include, path

from larp.base.web.routes import Routes
from larp.campaign.desk.api import attendance, codes
from larp.campaign.desk.web import on_site, person, search, walk_in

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

pages: Routes = [
    path("desk/", search.desk, name="desk"),
    path("desk/on-site/", on_site.on_site, name="on-site"),
    path("desk/events/<uuid:event_id>/check-in/", person.check_in, name="check-in"),
    path("desk/events/<uuid:event_id>/walk-in/", walk_in.walk_in, name="walk-in"),
    path("desk/people/<uuid:member_id>/", include(_member)),
]

_event_api = [
    path("attendance/", attendance.AttendanceList.as_view(), name="api-attendances"),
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
