from django.urls import URLPattern, URLResolver, include, path

from larp.web import keys, sign_in
from larp.web.desk import finding, on_site, person, walk_in

_check_in = [
    path("undo/", person.undo_check_in, name="undo-check-in"),
    path("papers/", person.hand_over, name="hand-over"),
    path("as/<uuid:character_id>/", person.switch, name="switch-character"),
    path("out/", person.set_on_site, {"on_site": False}, name="check-out"),
    path("back/", person.set_on_site, {"on_site": True}, name="come-back"),
]

_desk: list[URLPattern | URLResolver] = [
    path("", finding.desk, name="desk"),
    path("on-site/", on_site.on_site, name="on-site"),
    path("events/<uuid:event_id>/check-in/", person.check_in, name="check-in"),
    path("events/<uuid:event_id>/walk-in/", walk_in.walk_in, name="walk-in"),
    path("people/<uuid:member_id>/", person.person, name="desk-person"),
    path("people/<uuid:member_id>/lost/", keys.replace_link, name="replace-link"),
    path("people/<uuid:member_id>/check-ins/<uuid:attendance_id>/", include(_check_in)),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("b/<uuid:character_id>/", finding.badge, name="badge"),
    path("sign-in/code/", sign_in.sign_in_by_code, name="sign-in-code"),
    path("c/<slug:slug>/desk/", include(_desk)),
]
