from django.urls import path

from larp.campaign.paper import api
from larp.campaign.paper.web import printing, tallies

pages = [
    path("print/", printing.event_pack, name="event-pack"),
    path("print/<uuid:run_id>/", printing.print_run, name="print-run"),
    path("characters/<uuid:character_id>/print/", printing.print_character, name="print-character"),
    path("people/<uuid:member_id>/slip/", printing.print_slip, name="print-slip"),
    path("desk/swaps/", printing.swap_list, name="swaps"),
    path("tallies/", tallies.latest_tallies, name="tallies"),
    path("tallies/<uuid:day_id>/", tallies.day_tallies, name="day-tallies"),
]

api_routes = [
    path("events/<uuid:event_id>/unprinted/", api.UnprintedPapers.as_view(), name="api-unprinted"),
    path(
        "events/<uuid:event_id>/days/<int:day_number>/tallies/",
        api.Tallies.as_view(),
        name="api-tallies",
    ),
]
