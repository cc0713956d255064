import re
from uuid import uuid4

import pytest

from larp.campaign.downtime.answers import answer_bga, release_answers
from larp.campaign.downtime.bgas import write_bga
from larp.campaign.downtime.slots import grant_slots
from larp.campaign.npcs.models import Template
from larp.scenes.scenes.models import Scene
from larp.scenes.scenes.services import open_scene
from larp.scenes.traits.rulesets import set_rules
from tests.cast import browser_of
from tests.helpers import form_values

pytestmark = pytest.mark.any_database


@pytest.fixture
def table(brawl, cast):
    return cast.url("scene", brawl.scene)


def offered(response):
    return re.findall(r'class="move" id="move-(\w*-\w+)"', response.text)


def move(brawl, kind="strike", who="p1", **values):
    sent = {"operation_id": uuid4(), "after": brawl.number, "who": who, "kind": kind}
    return sent | {f"v-{name}": value for name, value in values.items()}


def test_each_is_offered_their_own_moves_and_sees_their_own_secrets(cast, table):
    mine, rivals = browser_of(cast.player).get(table), browser_of(cast.rival).get(table + "?as=p1")
    assert offered(mine) == ["p1-strike", "p1-grab"]
    assert offered(rivals) == ["p2-strike", "p2-grab"]
    assert "Your move" in mine.text
    assert "LEFT-HANDED" in mine.text
    assert "<bdi>Ysolde</bdi> to move" in rivals.text
    assert "LEFT-HANDED" not in rivals.text


@pytest.mark.parametrize(
    ("query", "who"),
    [("", "p1"), ("as=p3", "p3"), ("keep=p2+grab", "p2"), ("keep=p2+gone", "p1"), ("as=x", "p1")],
)
def test_the_referee_acts_for_whom_play_awaits_unless_busy_with_another(cast, table, query, who):
    page = browser_of(cast.referee).get(f"{table}?{query}")
    assert offered(page) == [f"{who}-strike", f"{who}-grab", f"{who}-slay", "-arrange", "-end"]


def test_odds_show_before_the_roll_and_follow_the_values(brawl, cast, table):
    client, odds = browser_of(cast.player), cast.url("scene-odds", brawl.scene)
    assert re.search(r"50\.0%.*1/2", client.get(table).text)
    assert re.search(r"83\.3%.*5/6", client.get(odds, move(brawl, bonus=2)).text)
    assert "from 0 to 3" in client.get(odds, move(brawl, bonus=9)).text
    assert "%" not in client.get(odds, move(brawl, who="p3")).text
    before = brawl.number
    assert "5/6" in client.post(table, move(brawl, bonus=2) | {"preview": ""}).text
    assert brawl.number == before


def test_a_refusal_gives_its_reason_and_keeps_the_values(brawl, cast, table):
    client, sent = browser_of(cast.player), move(brawl, target="p3", bonus=9)
    page = client.post(table, sent)
    assert page.status_code == 400
    assert "Bonus: give a whole number from 0 to 3." in page.text
    assert {"v-target": "p3", "v-bonus": "9"}.items() <= form_values(page).items()

    brawl.act("p1", "grab")
    stale = client.post(table, sent | {"v-bonus": 2})
    assert stale.status_code == 409
    assert {"v-bonus": "2", "after": str(brawl.number)}.items() <= form_values(stale).items()

    brawl.act("", "arrange", sides=0)
    lapsed = client.post(table, sent | {"v-bonus": 3})
    assert "It is too dark to strike." in lapsed.text
    assert {"v-target": "p3", "v-bonus": "3"}.items() <= form_values(lapsed).items()
    assert f'name="after" value="{sent["after"]}"' in lapsed.text
    for forged in ({"who": "p2"}, {"who": "p9"}, {"after": 0}, {"after": -1}, {"after": 99}):
        assert 'id="lapsed"' not in client.post(table, sent | forged).text


def test_a_lapsed_move_tells_a_player_nothing_of_what_was_undone(brawl, cast, table):
    brawl.act("", "arrange", sides=0)
    brawl.act("", "arrange", sides=6)
    sent, referee = move(brawl, bonus=3), browser_of(cast.referee)
    referee.post(cast.url("undo-scene", brawl.scene), {"after": brawl.number})
    assert 'name="v-target"' in referee.post(table, sent).text
    assert 'name="v-target"' not in browser_of(cast.player).post(table, sent).text


def test_real_dice_are_offered_only_beside_a_move_that_rolls(cast, table):
    forms = browser_of(cast.referee).get(table).text.split('class="move"')[1:]
    assert ["Real dice" in form for form in forms] == [True, False, False, False, False]


@pytest.mark.parametrize(("who", "kind"), [("p1", "grab"), ("", "end")])
def test_a_doubled_tap_counts_once_even_if_the_move_is_then_gone(brawl, cast, table, who, kind):
    client, sent = browser_of(cast.referee), move(brawl, kind, who)
    assert [client.post(table, sent).status_code for _ in range(2)] == [302, 302]
    assert brawl.number == sent["after"] + 1


def test_real_dice_are_asked_for_until_the_move_is_whole(brawl, cast, table):
    brawl.change(dice="real")
    client, before = browser_of(cast.player), brawl.number
    first = client.post(table, move(brawl, target="p3", bonus=1))
    wrong = client.post(table, form_values(first) | {"face": 7})
    assert "A d6 shows 1 to 6, not 7." in wrong.text
    second = client.post(table, form_values(wrong) | {"face": 6})
    assert "<legend>Again</legend>" in second.text
    assert brawl.number == before
    back = client.post(table, form_values(second) | {"preview": ""})
    assert form_values(back)["v-bonus"] == "1"
    page = client.post(table, form_values(second) | {"face": 2}, follow=True)
    assert "9 against 4" in page.text
    assert "Real dice, entered by <bdi>Pat</bdi>" in page.text


def test_narration_is_kept_when_refused_and_told_everywhere(brawl, cast):
    client, say = browser_of(cast.player), cast.url("narrate", brawl.scene)
    assert form_values(client.post(say, {"text": "Mine", "who": "p2"}))["text"] == "Mine"
    client.post(say, {"text": "<i>Yield!"})
    for name in ("scene", "scene-story"):
        assert "&lt;i&gt;Yield!" in client.get(cast.url(name, brawl.scene)).text
    text = client.get(cast.url("scene-text", brawl.scene))
    assert "Ysolde: <i>Yield!" in text.text
    assert text["Content-Disposition"] == 'attachment; filename="the-brawl.txt"'


def test_only_the_referee_reads_what_was_undone(brawl, cast):
    brawl.act("p1", "grab")
    referee, story = browser_of(cast.referee), cast.url("scene-story", brawl.scene) + "?undone"
    referee.post(cast.url("undo-scene", brawl.scene), {"after": brawl.number})
    assert "grabs the cup" in referee.get(story).text
    assert "grabs the cup" not in browser_of(cast.player).get(story).text


def test_opening_and_casting(cast):
    client, wren = browser_of(cast.referee), cast.character("Wren")
    wolf = Template.objects.create(campaign=cast.campaign, name="Wolf")
    sent = form_values(client.get(cast.url("new-scene"))) | {"toy-place": "mill"}
    assert form_values(client.post(cast.url("new-scene"), sent))["toy-place"] == "mill"
    casting = client.post(cast.url("new-scene"), sent | {"title": "Flour"}).url
    ticked = {"adding": "characters", "character": wren.uuid, "operation_id": uuid4()}
    for form in (
        ticked,
        ticked,
        {"adding": "npcs", "source": wolf.uuid, "count": 2},
        {"adding": "npcs", "source": "Thug", "name": "Bram"},
        {"adding": "extra", "name": "Miller", "v-secret": "IN DEBT"},
    ):
        assert client.post(casting, form).status_code == 302
    busy = client.post(casting, {"adding": "characters", "character": cast.ysolde.uuid})
    assert "Ysolde is in another Toy scene" in busy.text
    scene = Scene.objects.get(title="Flour")
    assert scene.cast == ["Wren", "Wolf 1", "Wolf 2", "Bram", "Miller"]
    page = client.get(cast.url("scene", scene)).text
    assert "In the mill" in page
    assert "IN DEBT" in page


def test_a_bgas_scene_is_read_in_its_answer(cast):
    wren = cast.character("Wren", cast.player)
    grant_slots(cast.staff, wren, 1)
    bga = write_bga(cast.player, wren, {"kind": "plot", "text": "I search the crypt."})
    staff, player = browser_of(cast.staff), browser_of(cast.player)
    opening = cast.url("new-bga-scene", bga)
    assert opening in staff.get(cast.url("bga-queue")).text
    staff.post(opening, form_values(staff.get(opening)) | {"is_hidden": "on"})
    assert "Wren arrives." in staff.get(cast.url("bga", bga)).text
    assert "Wren arrives." not in player.get(cast.url("bga", bga)).text
    answer_bga(cast.staff, bga, {"verdict": "accepted", "answer": "Read on."})
    release_answers(cast.staff)
    assert "Wren arrives." in player.get(cast.url("bga", bga)).text
    # Once to print, and once to copy.
    assert staff.get(cast.url("bga-answers")).text.count("Wren arrives.") == 2


def test_with_no_system_on_nothing_leads_to_scenes(cast):
    client, scenes = browser_of(cast.referee), cast.url("scenes")
    assert client.get(cast.url("more")).text.count(scenes) == 1
    set_rules(cast.organiser, "toy", is_on=False)
    assert scenes not in client.get(cast.url("more")).text
    assert client.get(scenes).status_code == 404


def test_a_closed_scene_offers_no_form_that_it_would_refuse(brawl, cast):
    brawl.close()
    page = browser_of(cast.referee).get(cast.url("scene-cast", brawl.scene)).text
    assert 'name="adding"' not in page
    assert "The scene is closed" in page


def test_everyone_who_cannot_be_added_is_named(brawl, cast):
    other, free = open_scene(cast.referee, "Elsewhere", "toy"), cast.character("Free")
    ticked = [each.uuid for each in (free, cast.ysolde, cast.marrow)]
    sent = {"adding": "characters", "character": ticked}
    page = browser_of(cast.referee).post(cast.url("scene-cast", other), sent)
    assert page.status_code == 409
    assert all(f"{name} is in another Toy scene" in page.text for name in ("Ysolde", "Marrow"))
    assert not other.participants.exists()
