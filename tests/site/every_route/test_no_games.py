"""The campaign stands without any game."""

import sys
from types import ModuleType

import pytest
from django.urls import NoReverseMatch, get_resolver, reverse

from larp.campaign.backups.verification import verify
from larp.campaign.sheet.web.shell import _shell
from larp.site.reference.web import openapi
from larp.site.urls import all_patterns
from tests.cast import browser_of
from tests.site.every_route.routes import ROUTES, _routes_in


@pytest.fixture
def no_games(scene, settings, monkeypatch):
    """The rows are furnished first. After that, the games have no address and add nothing."""
    settings.GAMES = []
    urls = ModuleType("urls_without_games")
    urls.urlpatterns = all_patterns()
    monkeypatch.setitem(sys.modules, urls.__name__, urls)
    settings.ROOT_URLCONF = urls.__name__
    # The schema is made once for a process, from the addresses that it then has.
    openapi.cache_clear()
    # So is the kept sheet, with the styles of the games that it then has.
    _shell.cache_clear()
    yield
    openapi.cache_clear()
    _shell.cache_clear()


def test_every_page_and_form_of_the_campaign_works(cast, scene, no_games, rolled_back):
    with pytest.raises(NoReverseMatch):
        reverse("duels", args=["camp"])
    names, tried = _routes_in(get_resolver().url_patterns), 0
    for rank in ("player", "referee", "organiser"):
        client = browser_of(getattr(cast, rank))
        for route in (each for each in ROUTES if each.name in names and each.allows(rank)):
            if route.method == "GET" or (rank == "organiser" and route.least == "staff"):
                with rolled_back():
                    assert scene.send(client, route).status_code < 400, (rank, str(route))
                tried += 1
    assert tried > 200
    assert (verify().replayed, verify().differences) == ({}, [])
