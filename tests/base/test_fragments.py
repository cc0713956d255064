import pytest
from django.utils.safestring import mark_safe

from larp.base.web.fragments import draw_fragment
from larp.campaign.ledger.models import Pool


def brief_of(value):
    return draw_fragment("traits/brief.html", brief=(("", (("Might", value),)),))


def test_a_fragment_is_drawn_once_for_each_content_and_escapes_it():
    assert brief_of("<weak>") is brief_of("<weak>")
    assert "&lt;weak&gt;" in brief_of("<weak>")
    assert "&lt;strong&gt;" in brief_of("<strong>")


@pytest.mark.parametrize("value", [Pool(pk=1), mark_safe("<b>Bold</b>")])
def test_what_could_equal_something_that_looks_different_is_refused(value):
    with pytest.raises(TypeError, match="cannot be kept"):
        brief_of(value)
