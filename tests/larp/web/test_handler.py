import pytest
from django.test import RequestFactory
from django.urls import Resolver404

from larp.web.handler import Handler


@pytest.mark.parametrize("slug", ["camp", "c" * 500])
def test_an_address_leads_to_the_same_place_each_time(slug):
    handler = Handler()
    for each in (slug, "other", slug):
        request = RequestFactory().get(f"/c/{each}/me/")
        match = handler.resolve_request(request)
        assert (match.url_name, match.kwargs) == ("my-sheet", {"slug": each})
        assert request.resolver_match is match
    with pytest.raises(Resolver404):
        handler.resolve_request(RequestFactory().get(f"/c/{slug}/nowhere/"))
