"""Every address, gathered from the `urls` of each subject.

A subject lists a campaign's own addresses as `pages` and `api_routes`, and any outside a campaign
as `site_pages` and `site_api_routes`.
"""

from importlib import import_module

from django.urls import include, path
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from larp.base.web.routes import Routes
from larp.campaign.games import games
from larp.campaign.web import errors
from larp.site.health import health
from larp.site.reference import web as reference

_SUBJECTS = (
    *("sheet", "outbox", "ledger", "characters", "campaigns", "people", "events", "desk"),
    *("rituals", "notices", "npcs", "formulas", "workshop", "paper", "spreadsheets", "downtime"),
    *("learning", "spells", "skills", "fields", "merging", "navigation", "backups"),
    *("registrations", "joining", "mail", "camp", "jobs"),
)
# Addresses are tried in order, and these take most of a camp's requests.
_BUSIEST = ("larp.campaign.sheet.urls", "larp.campaign.outbox.urls", "dueling.duels.urls")


def all_patterns() -> Routes:
    """Those of the campaign, and of each game in the settings."""
    names = [f"larp.campaign.{subject}.urls" for subject in _SUBJECTS]
    names += [name for game in games() for name in game.urls]
    modules = [import_module(name) for name in sorted(names, key=lambda name: name not in _BUSIEST)]

    def gathered(kind: str) -> Routes:
        return [route for module in modules for route in getattr(module, kind, ())]

    api: Routes = [
        path("campaigns/<slug:slug>/", include(gathered("api_routes"))),
        *gathered("site_api_routes"),
        path("", require_safe(RedirectView.as_view(pattern_name="api-docs")), name="api-root"),
        path("schema/", reference.schema, name="api-schema"),
        path("docs/", reference.docs, name="api-docs"),
    ]
    return [
        path("c/<slug:slug>/", include(gathered("pages"))),
        path("api/v1/", include(api)),
        *gathered("site_pages"),
        path("healthz", health, name="health"),
    ]


urlpatterns = all_patterns()

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
