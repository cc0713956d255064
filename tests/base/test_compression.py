import gzip

import pytest
from django.http import HttpResponse

from larp.base.server.compression import compression
from tests.cast import browser_of

PAGE = b"<p>A secret, among words that repeat.</p>" * 50


def reply_to(request, content_type="text/html"):
    request.META["HTTP_ACCEPT_ENCODING"] = "gzip"
    return compression(lambda _: HttpResponse(PAGE, content_type))(request)


def test_the_site_compresses_a_sheet(cast):
    url = f"/c/{cast.campaign.slug}/characters/{cast.ysolde.uuid}/"
    response = browser_of(cast.player).get(url, headers={"Accept-Encoding": "gzip"})
    assert b"Ysolde" in gzip.decompress(response.content)


def test_the_same_page_comes_in_many_lengths(rf):
    replies = [reply_to(rf.get("/")).content for _ in range(20)]
    assert {gzip.decompress(each) for each in replies} == {PAGE}
    assert len({len(each) for each in replies}) > 5


@pytest.mark.parametrize("cause", ["cross-site", "same-site"])
def test_no_other_site_can_have_a_page_compressed(rf, cause):
    assert reply_to(rf.get("/", headers={"Sec-Fetch-Site": cause})).content == PAGE


def test_replies_to_forms_and_files_are_left_alone(rf):
    assert reply_to(rf.post("/")).content == PAGE
    assert reply_to(rf.get("/"), "application/zip").content == PAGE
