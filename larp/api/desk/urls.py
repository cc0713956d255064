from django.urls import URLPattern, URLResolver, include, path

from larp.api.desk import attendance, codes

_event = [
    path("attendance/", attendance.AttendanceList.as_view(), name="api-attendances"),
    path("walk-ins/", attendance.WalkIn.as_view(), name="api-walk-in"),
    path("papers/<uuid:member_id>/", attendance.PapersDue.as_view(), name="api-papers-due"),
]

_attendance = [
    path("", attendance.AttendanceDetail.as_view(), name="api-attendance"),
    path("papers/", attendance.HandOver.as_view(), name="api-hand-over"),
]

_campaign: list[URLPattern | URLResolver] = [
    path("events/<uuid:event_id>/", include(_event)),
    path("attendance/<uuid:attendance_id>/", include(_attendance)),
    path("members/<uuid:member_id>/code/", codes.MemberCode.as_view(), name="api-code"),
]

urlpatterns = [path("campaigns/<slug:slug>/", include(_campaign))]
