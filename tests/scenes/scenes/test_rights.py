from uuid import uuid4

import pytest

from larp.campaign.campaigns.models import AuditRecord
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import visible_characters
from larp.campaign.events.closing import loose_ends
from larp.campaign.live.admission import admit
from larp.campaign.people.members import add_member
from larp.scenes.scenes import services
from larp.scenes.scenes.queries import calls_for, get_scene, possible_characters, visible_scenes
from larp.scenes.scenes.view import chances, find_offer
from larp.scenes.topics import SCENES
from larp.scenes.traits.rulesets import set_rules
from tests.cast import Script, browser_of
from tests.helpers import refused


def rulings(brawl, viewer):
    scene, after = brawl.scene, brawl.number
    return [
        lambda: services.add_characters(viewer, scene, [brawl.cast.marrow]),
        lambda: services.add_extras(viewer, scene, stock="Thug"),
        lambda: services.remove_participant(viewer, scene, "p3"),
        lambda: services.change_scene(viewer, scene, {"title": "Mine"}),
        lambda: services.undo(viewer, scene, after),
        lambda: services.close_scene(viewer, scene, after),
        lambda: services.narrate(viewer, scene, "Rocks fall.", ""),
        lambda: brawl.act("", "arrange", by=viewer),
        lambda: brawl.told(viewer, with_undone=True),
        lambda: possible_characters(viewer, get_scene(viewer, scene.uuid)),
    ]


def offered(view):
    return {seat.who: [offer.move.kind for offer in seat.offers] for seat in view.seats}


def follow(viewer, topic):
    cookie = f"bonecaster_session={browser_of(viewer).cookies['bonecaster_session'].value}"
    headers = [(b"host", b"testserver"), (b"cookie", cookie.encode())]
    scope = {"method": "GET", "path": "/", "query_string": f"topics={topic}", "headers": headers}
    return admit(scope, "camp")[1]


@pytest.mark.parametrize("role", ["referee", "staff", "organiser"])
def test_whoever_referees_is_offered_every_move_and_sees_every_secret(cast, brawl, role):
    view = brawl.view(getattr(cast, role))
    assert offered(view) == {who: ["strike", "grab", "slay"] for who in ("p1", "p2", "p3")}
    assert [offer.move.kind for offer in view.table_offers] == ["arrange", "end"]
    assert [seat.card.private[0].label for seat in view.seats] == ["LEFT-HANDED", "none", "afraid"]


def test_a_player_is_offered_only_their_own_moves_and_sees_only_their_own_secrets(cast, brawl):
    view = brawl.view(cast.player)
    assert offered(view) == {"p1": ["strike", "grab"], "p2": [], "p3": []}
    assert (view.table_offers, view.can_undo, view.last_step) == ([], False, None)
    assert [bool(seat.card.private) for seat in view.seats] == [True, False, False]
    script = Script(cast.rival)
    for route in ("api-scene", "api-scene-story", "api-scene-text"):
        text = script.get(cast.url(route, brawl.scene)).text
        assert "Ysolde" in text
        assert "LEFT-HANDED" not in text
        assert "afraid" not in text


def test_a_player_neither_acts_nor_asks_for_another_nor_rules(cast, brawl):
    for who in ("p2", "p3"):
        for attempt in (
            lambda who: brawl.act(who, "grab", by=cast.player),
            lambda who: chances(cast.player, brawl.scene, who, "strike", {}),
            lambda who: find_offer(cast.player, brawl.scene, who, "strike"),
            lambda who: services.narrate(cast.player, brawl.scene, "I yield!", who),
        ):
            with refused("not_your_character"):
                attempt(who)
    with refused("needs_referee"):
        brawl.act("p1", "slay", by=cast.player)
    with refused("wrong_mover"):
        brawl.act("p1", "arrange", by=cast.player)
    with refused("unknown_move"):
        brawl.act("p1", "@close", by=cast.player)
    with refused("forbidden"):
        services.open_scene(cast.player, "Mine", "toy")
    for ruling in rulings(brawl, cast.player):
        with refused("forbidden"):
            ruling()


@pytest.mark.parametrize("role", ["referee", "staff", "organiser"])
def test_nobody_referees_a_scene_that_they_play_in(cast, brawl, role):
    viewer = getattr(cast, role)
    brawl.referee = cast.staff if role == "referee" else cast.referee
    own = cast.character("Sunniva", viewer)
    with refused("own_scene"):
        services.add_characters(viewer, brawl.scene, [own])
    services.add_characters(brawl.referee, brawl.scene, [own])
    view = brawl.view(viewer)
    assert offered(view) == {"p1": [], "p2": [], "p3": [], "p4": ["strike", "grab"]}
    assert not any(seat.card.private for seat in view.seats[:3])
    with refused("dice_mode"):
        brawl.act("p4", "strike", [5], by=viewer)
    services.remove_participant(brawl.referee, brawl.scene, "p4")
    for ruling in rulings(brawl, viewer):
        with refused("own_scene"):
            ruling()


def test_a_scene_does_not_exist_for_those_outside_it(cast, brawl):
    stranger = Viewer.of(add_member(cast.staff, "Sam"))
    for viewer in (stranger, cast.outsider):
        assert not visible_scenes(viewer)
        for attempt in rulings(brawl, viewer):
            with refused("not_found"):
                attempt()
    assert follow(stranger, SCENES) == {SCENES}
    assert follow(cast.player, brawl.scene.topic) == {brawl.scene.topic}
    for topic in (brawl.scene.topic, f"{SCENES}-{uuid4().hex}"):
        with refused("not_found"):
            follow(stranger, topic)


def test_a_player_keeps_a_scene_that_they_left_but_not_one_that_they_never_joined(cast, brawl):
    services.remove_participant(cast.referee, brawl.scene, "p1")
    assert not brawl.view(cast.player).may_narrate
    with refused("not_present"):
        brawl.act("p1", "grab", by=cast.player)
    for _ in range(3):
        brawl.undo()
    assert not visible_scenes(cast.player)


def test_a_hidden_scene_shows_nowhere_to_its_players_even_on_the_staff(cast, brawl):
    services.add_characters(cast.referee, brawl.scene, [cast.character("Sunniva", cast.staff)])
    assert calls_for(cast.ysolde.pk) == [(brawl.scene.uuid, "The brawl", True)]
    assert calls_for(cast.marrow.pk) == [(brawl.scene.uuid, "The brawl", False)]
    brawl.change(is_hidden=True, title="THE AMBUSH")
    assert calls_for(cast.ysolde.pk) == []
    for viewer in (cast.player, cast.staff):
        assert not visible_scenes(viewer)
        with refused("not_found"):
            follow(viewer, brawl.scene.topic)
    event = cast.event()
    assert loose_ends(cast.staff, event).unfinished["scenes"] == []
    assert loose_ends(cast.organiser, event).unfinished["scenes"] == [brawl.scene]
    brawl.close()
    assert loose_ends(cast.organiser, event).unfinished["scenes"] == []
    assert not AuditRecord.objects.filter(summary__contains="AMBUSH")


def test_players_learn_of_an_npc_only_while_it_is_in_the_story(cast, brawl):
    lich = cast.character("THE LICH")
    services.add_characters(cast.referee, brawl.scene, [lich])
    assert brawl.view().seats[3].character == lich
    assert brawl.view(cast.player).seats[3].character is None
    brawl.undo()
    script = Script(cast.player)
    replies = [script.get(cast.url(each, brawl.scene)) for each in ("api-scene", "api-scene-text")]
    replies.append(script.get(cast.url("api-scenes")))
    move = {"who": "p4", "kind": "grab"}
    replies.append(script.post(cast.url("api-scene-odds", brawl.scene), move))
    assert [each.status_code for each in replies] == [200, 200, 200, 400]
    assert not any("LICH" in each.text for each in replies)


def test_referees_see_the_sheets_of_those_in_a_scene_that_they_do_not_play_in(cast, brawl):
    assert set(visible_characters(cast.referee)) == {cast.ysolde, cast.marrow}
    assert set(visible_characters(cast.player)) == {cast.ysolde}
    own = cast.character("Sunniva", cast.referee)
    services.add_characters(cast.staff, brawl.scene, [own])
    assert set(visible_characters(cast.referee)) == {own}
    brawl.referee = cast.staff
    brawl.undo()
    brawl.close()
    assert set(visible_characters(cast.referee)) == {own}


def test_switching_a_system_off_hides_its_scenes_and_loses_nothing(cast, brawl):
    told = brawl.told()
    set_rules(cast.organiser, "toy", is_on=False)
    assert (list(visible_scenes(cast.organiser)), calls_for(cast.ysolde.pk)) == ([], [])
    with refused("invalid", "does not play that system"):
        services.open_scene(cast.referee, "Another", "toy")
    set_rules(cast.organiser, "toy", is_on=True)
    assert brawl.told() == told
