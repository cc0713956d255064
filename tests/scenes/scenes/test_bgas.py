import pytest

from larp.campaign.downtime.answers import answer_bga, release_answers
from larp.campaign.downtime.bgas import write_bga
from larp.campaign.downtime.slots import grant_slots
from larp.scenes.scenes import bgas as scenes
from larp.scenes.scenes import services
from larp.scenes.scenes.queries import visible_scenes
from tests.helpers import refused


def send(cast, viewer, name):
    character = cast.character(name, viewer)
    grant_slots(cast.organiser, character, 1)
    return write_bga(viewer, character, {"kind": "plot", "text": "I search the crypt."})


def release(cast, bga):
    answer_bga(cast.organiser, bga, {"verdict": "accepted", "answer": "Read on."})
    release_answers(cast.organiser)


@pytest.mark.parametrize("role", ["player", "staff"])
def test_a_hidden_scene_reaches_its_player_with_the_answer(cast, role):
    viewer = getattr(cast, role)
    bga = send(cast, viewer, "Wren")
    scene = scenes.open_scene_for(cast.organiser, bga, "The crypt", "toy", is_hidden=True)
    assert scene.cast == ["Wren"]
    assert list(scenes.bgas_of(cast.organiser, scene)) == [bga]
    assert not scenes.bgas_of(cast.referee, scene)
    assert scene not in visible_scenes(viewer)
    assert scenes.scenes_of(viewer, bga) == []
    with refused("not_found"):
        scenes.attached_story(viewer, bga, scene.uuid)
    release(cast, bga)
    assert scene in visible_scenes(viewer)
    assert scenes.attached_story(viewer, bga, scene.uuid)[-1].lines[0].text == "Wren arrives."


def test_a_bgas_player_never_referees_its_scene_even_with_nobody_in_it(cast):
    bga = send(cast, cast.staff, "Wren")
    with refused("own_bga"):
        scenes.open_scene_for(cast.staff, bga, "The crypt", "toy")
    scene = scenes.open_scene_for(cast.organiser, bga, "The crypt", "toy")
    services.undo(cast.referee, scene, scene.number)
    assert scene not in visible_scenes(cast.staff)


def test_only_what_is_attached_at_release_is_read_and_it_opens_no_table(cast, brawl):
    bga = send(cast, cast.player, "Wren")
    other = services.open_scene(cast.referee, "Far away", "toy")
    for scene in (brawl.scene, other):
        scenes.attach_scene(cast.staff, bga, scene)
    scenes.attach_scene(cast.staff, bga, brawl.scene, False)
    assert list(scenes.attachable_scenes(cast.staff, bga)) == [brawl.scene]
    with refused("forbidden"):
        scenes.attach_scene(cast.referee, bga, brawl.scene)
    release(cast, bga)
    assert [link.scene for link in scenes.scenes_of(cast.player, bga)] == [other]
    assert other not in visible_scenes(cast.player)
    with refused("not_found"):
        scenes.scenes_of(cast.rival, bga)
    with refused("already_released"):
        scenes.attach_scene(cast.staff, bga, brawl.scene)


@pytest.mark.parametrize("first", [0, 1])
def test_a_partys_hidden_scene_waits_for_the_last_of_its_answers(cast, first):
    bgas = [send(cast, cast.player, "Wren"), send(cast, cast.rival, "Finch")]
    scene = scenes.open_scene_for(cast.organiser, bgas[0], "The crypt", "toy", is_hidden=True)
    services.add_characters(cast.referee, scene, [bgas[1].character])
    scenes.attach_scene(cast.organiser, bgas[1], scene)
    for bga, is_seen in ((bgas[first], False), (bgas[1 - first], True)):
        release(cast, bga)
        assert [scene in visible_scenes(each) for each in (cast.player, cast.rival)] == [
            is_seen
        ] * 2
