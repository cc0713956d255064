from contextlib import ExitStack
from uuid import UUID

from larp.scenes.topics import scene_topic
from tests.campaign.live.test_streams import Phone, next_event


def test_a_scene_is_followed_live_and_carries_on_after_a_power_cut(demo):
    referee = Phone(demo, demo.demo_link("referee"))
    scene = referee.call("/scenes/", {"title": "The ford", "system": "ripples"})
    path = f"/scenes/{scene['id']}/"
    with ExitStack() as stack:
        stream = referee.stream(stack, scene_topic(UUID(scene["id"])))
        assert next_event(stream) == "change"
        before = referee.call(f"{path}extras/", {"name": "Wolf", "count": 2})
        assert next_event(stream) == "change"
    offer = next(each for each in before["table_offers"] if not each["group"])
    move = {"after": before["number"], "who": "", "kind": offer["kind"]}
    after = referee.call(f"{path}actions/", move)

    demo.kill()
    demo.start()
    assert referee.call(path) == after
    undone = referee.call(f"{path}undo/", {"after": after["number"]})
    assert undone == before | {"number": after["number"] + 1}
