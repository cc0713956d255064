from django.urls import path

from larp.base.web.routes import Routes
from larp.campaign.learning.api import catalogue_endpoints
from larp.campaign.learning.web.catalogue import catalogue_pages
from larp.campaign.spells import api, web

pages: Routes = [
    path("spells/", web.spell_list, name="spells"),
    *catalogue_pages(web.SpellForm),
    path("characters/<uuid:character_id>/cast/", web.cast, name="cast-spell"),
]

api_routes: Routes = [
    *catalogue_endpoints(api.SpellSerializer),
    path("characters/<uuid:character_id>/casts/", api.SpellCasts.as_view(), name="api-cast-spell"),
]
