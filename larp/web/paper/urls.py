from django.urls import URLPattern, URLResolver, include, path

from larp.web.paper import printing, tallies

_campaign = [
    path("print/", printing.event_pack, name="event-pack"),
    path("print/<uuid:run_id>/", printing.print_run, name="print-run"),
    path("characters/<uuid:character_id>/print/", printing.print_character, name="print-character"),
    path("desk/swaps/", printing.swap_list, name="swaps"),
    path("tallies/", tallies.latest_tallies, name="tallies"),
    path("tallies/<uuid:day_id>/", tallies.day_tallies, name="day-tallies"),
]

urlpatterns: list[URLPattern | URLResolver] = [path("c/<slug:slug>/", include(_campaign))]
