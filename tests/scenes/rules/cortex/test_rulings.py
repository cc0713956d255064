"""The referee's rulings, and what is refused."""

import pytest

from larp.base.tabletop.moves import TABLE
from tests.scenes.rules.cortex.playing import complications, duel, points, refused, rolling


def test_plot_points_are_awarded():
    scene = duel()
    scene.do("ann", "award", points=2)
    assert (points(scene), "for courting danger" in scene.told) == (3, True)


def test_a_complication_an_asset_and_a_limit_are_removed_one_by_one():
    scene = duel(rolling(8, 8, limit="backfire"))
    scene.do("ann", "limit")
    scene.do("ann", "grant", name="Webbed")
    scene.do("ann", "grant", what="asset", name="Rope")
    scene.do("ann", "remove", what="1")
    assert (complications(scene, "ann"), scene.state.actor("ann").hindrances) == ({"Webbed": 8}, [])
    scene.do("ann", "remove", what="2")
    assert (complications(scene, "ann"), len(scene.state.actor("ann").assets)) == ({}, 1)
    scene.do("ann", "remove")
    assert scene.state.actor("ann").assets == []


def test_a_declined_limit_can_be_let_go():
    scene = duel()
    scene.do("ann", "press_limit")
    scene.do("ann", "answer_limit", answer="decline")
    scene.do(TABLE, "force_limit", answer="drop")
    assert (scene.state.doom, scene.state.actor("ann").hindrances) == ([6, 6], [])


@pytest.mark.parametrize(
    ("who", "kind", "reason"),
    [
        ("orc", "award", "NPCs have no plot points"),
        ("orc", "press_limit", "directly"),
        ("orc", "react", "no action to react to"),
        ("ann", "remove", "none of those"),
        ("ann", "grandstand", "Only the referee's"),
        ("ann", "keep_hold", "hold of nobody"),
        ("ann", "keep_asset", "no asset"),
        ("ann", "recover", "Nobody has anything"),
        ("ann", "tackle", "No timed action"),
        ("ann", "chase", "in no chase"),
        ("ann", "place", "no effect die"),
        ("ann", "next", "yet to finish"),
        ("ann", "wake", "no dormant"),
        ("ann", "allow_story", "who are out"),
        ("ann", "end", "no trauma past d12"),
        ("ann", "answer_limit", "No Limit has been called"),
        (TABLE, "call_off", "No action"),
        (TABLE, "buy_ones", "No player has a 1"),
        (TABLE, "doom_counter", "no winning reaction"),
    ],
)
def test_a_move_out_of_place_is_refused_with_its_reason(who, kind, reason):
    with refused(reason):
        duel().do(who, kind)
