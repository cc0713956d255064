from django.urls import path

from larp.base.web.routes import Routes
from larp.campaign.learning import api
from larp.campaign.learning.web import grants

_CHARACTER = "characters/<uuid:character_id>"

pages: Routes = [
    path(f"{_CHARACTER}/grimoire/", grants.grant, name="grant"),
    path(f"{_CHARACTER}/grimoire/<slug:code>/withdraw/", grants.withdraw, name="withdraw"),
]

api_routes: Routes = [
    path(f"{_CHARACTER}/learned/", api.LearnedList.as_view(), name="api-learned"),
    path(
        f"{_CHARACTER}/learned/<uuid:ability_id>/",
        api.LearnedEntry.as_view(),
        name="api-unlearn",
    ),
]
