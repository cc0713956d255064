from django.urls import include, path

from larp.base.web.routes import Routes
from larp.campaign.learning.api import catalogue_endpoints
from larp.campaign.learning.web.catalogue import catalogue_pages
from larp.campaign.rituals import api, web

_casting = [
    path("consent/<uuid:character_id>/", web.consent, name="consent"),
    path("record/", web.record, name="record-casting"),
    path("cancel/", web.cancel, name="cancel-casting"),
    path("undo/", web.undo, name="undo-casting"),
]

pages: Routes = [
    path("rituals/", web.ritual_list, name="rituals"),
    *catalogue_pages(web.RitualForm),
    path("rituals/<uuid:ritual_id>/cast/", web.cast, name="cast"),
    path("castings/<uuid:casting_id>/", include(_casting)),
]

_casting_api = [
    path("consent/", api.CastingConsent.as_view(), name="api-consent"),
    path("record/", api.CastingRecord.as_view(), name="api-record-casting"),
    path("cancel/", api.CastingCancellation.as_view(), name="api-cancel-casting"),
    path("undo/", api.CastingReversal.as_view(), name="api-undo-casting"),
]

api_routes: Routes = [
    *catalogue_endpoints(api.RitualSerializer),
    path("ritualists/", api.RitualistList.as_view(), name="api-ritualists"),
    path("castings/", api.CastingList.as_view(), name="api-castings"),
    path("castings/<uuid:casting_id>/", include(_casting_api)),
]
