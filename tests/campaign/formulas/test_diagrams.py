import re

import pytest

from larp.campaign.formulas.diagrams import movement_diagram


def marks(movement, kind):
    found = re.findall(rf'class="{kind}" cx="(-?\d+)" cy="(-?\d+)"', movement_diagram(movement))
    return {(int(x) // 10, -int(y) // 10) for x, y in found}


def test_forward_is_up():
    assert marks("fFbW", "both") == {(-1, 1), (1, 1), (0, -1)}


def paths(movement, kind):
    return re.findall(rf'class="{kind}" d="([^"]*)"', movement_diagram(movement))


def test_a_path_turns_where_the_piece_does():
    assert "M0 0L10 -10L10 -20" in paths("afsF", "ride")
    assert "M0 0L0 -10L10 -20" in paths("afsW", "ride")
    assert "M0 0L0 -10L10 -20L20 -30" in paths("nZ", "ride")


def test_a_rose_is_drawn_whole_with_one_circle_picked_out():
    assert len(marks("qN", "both")) == 32
    assert len(paths("qN", "ride thin")) == 15
    assert paths("qN", "ride example") == ["M0 0L10 -20L30 -30L50 -20L60 0L50 20L30 30L10 20"]


def test_a_long_leap_widens_the_diagram():
    assert 'viewBox="-55 -55 110 110"' in movement_diagram("(5,0)mR2")
    assert marks("(5,0)mR2", "both") == {(5, 0), (-5, 0), (0, 5), (0, -5)}
    assert len(marks("(5,0)mR2", "move")) == 8


@pytest.mark.parametrize(("movement", "plain_squares"), [("mRcpR", 0), ("mQcK", 8)])
def test_a_capture_that_needs_a_screen_is_not_drawn_as_a_plain_one(movement, plain_squares):
    assert len(marks(movement, "both")) == plain_squares
