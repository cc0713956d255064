"""Recording a death with its replacement, and undoing it."""

import pytest

from larp.base.refusals import Conflict, Invalid
from larp.campaign.characters.bequests import bequests_of
from larp.campaign.characters.cabals import create_cabal
from larp.campaign.characters.deaths import record_death, undo_death
from larp.campaign.characters.roster import edit_character
from larp.campaign.desk.services import check_in
from larp.campaign.downtime.bgas import write_bga
from larp.campaign.downtime.slots import grant_slots
from larp.campaign.events.days import current_day
from larp.campaign.events.services import open_event
from larp.campaign.fields.definitions import create_field
from larp.campaign.fields.queries import Answers, fields_of
from larp.campaign.fields.values import fill_in
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.services import adjust, spend
from larp.campaign.ledger.stocks import give_item, held_by, use
from larp.campaign.skills.models import Skill
from larp.campaign.skills.services import give_ranks
from tests.cast import Script, browser_of
from tests.pages import press, words

pytestmark = pytest.mark.any_database

WREN = {"name": "Wren", "bones": 12}


@pytest.fixture
def ysolde(cast):
    """Checked in, with something of every kind that can carry over."""
    staff, ysolde = cast.staff, cast.ysolde
    add_pool(staff, "Coin", "lasting")
    adjust(staff, ysolde, "coin", 40, "Wages")
    give_item(staff, ysolde, "Lantern")
    give_item(staff, ysolde, "Draught", quantity=3)
    ranks = [{"cost": 1, "raises": "coin", "by": 5}]
    rich = Skill.objects.create(campaign=cast.campaign, name="Rich", ranks=ranks)
    give_ranks(staff, ysolde, rich, 1)
    fill_in(staff, {0: (create_field(staff, {"name": "Homeland"}), ysolde, "The Fen")})
    grant_slots(staff, ysolde, 2)
    write_bga(cast.player, ysolde, {"kind": "plot", "text": "I dig."})
    check_in(staff, open_event(staff, cast.event()), cast.player.member, ysolde)
    return edit_character(staff, ysolde, {"cabal": create_cabal(staff, "Moths")})


def holdings(cast, character):
    character.refresh_from_db()
    fields = fields_of(cast.campaign)
    return {
        "status": character.status,
        "coin": cast.total("coin", character),
        "items": {each.name: each.left for each in held_by(character, current_day(cast.campaign))},
        "knows": sorted(each.subject.name for each in character.grants.all()),
        "homeland": Answers(fields, [character]).text(fields[0], character),
        "cabal": character.cabal_name,
        "bgas": (character.bgas.count(), character.slots.filter(bga=None).count()),
        "checked in": character.attendances.exists(),
    }


def die(cast, character, **heir):
    everything = [each.id for each in bequests_of(cast.staff, character)]
    return record_death(cast.staff, character, "dead", "Drowned", carry_over=everything, **heir)


def test_everything_carries_over_once_and_undoing_gives_it_back(cast, ysolde):
    before = holdings(cast, ysolde)
    death = die(cast, ysolde, replacement=WREN)
    assert holdings(cast, death.successor) == before
    left = {"status": "dead", "coin": 5, "items": {}, "bgas": (0, 0), "checked in": False}
    assert holdings(cast, ysolde) == before | left
    undo_death(cast.staff, death)
    assert holdings(cast, ysolde) == before
    bare = {"status": "retired", "coin": 0, "knows": [], "homeland": "", "cabal": ""}
    assert holdings(cast, death.successor) == left | bare
    with pytest.raises(Conflict, match="back already"):
        undo_death(cast.staff, death)


def test_undoing_leaves_a_character_that_they_had_as_it_was_less_what_was_spent(cast, ysolde):
    old = cast.character("Old", cast.player, "SAL")
    cast.character("Newer", cast.player)
    theirs, before = holdings(cast, old), holdings(cast, ysolde)
    death = die(cast, ysolde, successor=old)
    assert holdings(cast, old) == before
    spend(cast.player, old, "coin", 10)
    use(cast.player, old.stocks.get(name="Draught"))
    undo_death(cast.staff, death)
    assert holdings(cast, old) == theirs
    assert holdings(cast, ysolde) == before | {"coin": 35, "items": {"Lantern": 0, "Draught": 2}}


def test_the_page_carries_only_what_is_ticked_and_the_history_tells_of_it(cast, ysolde):
    page = browser_of(cast.staff).get(cast.url("record-death", ysolde))
    typed = {"status": "dead", "cause": "Ate <b>it</b>", "carry_over": "pool:coin"}
    assert "Name a replacement" in words(press(page, "Record it", **typed))
    press(page, "Record it", **typed, **WREN)
    wren = holdings(cast, cast.campaign.characters.get(name="Wren"))
    assert (wren["coin"], wren["items"], wren["checked in"]) == (40, {}, True)
    again = page.client.post(page.request["PATH_INFO"], typed | {"name": "Two", "carry_over": []})
    assert "Wren has replaced Ysolde already" in words(again)
    for route in ("sheet", "history"):
        assert "Died Ate <b>it</b>" in words(browser_of(cast.player).get(cast.url(route, ysolde)))
    press(page.client.get(cast.url("record-death", ysolde)), "Undo: it was a mistake")
    assert "Died Undone" in words(page.client.get(cast.url("history", ysolde)))


def test_a_status_set_by_script_is_on_record_and_can_be_completed(cast, ysolde):
    script, url = Script(cast.staff), cast.url("api-deaths", ysolde)
    script.patch(cast.url("api-character", ysolde), {"status": "retired"})
    body = {"status": "dead", "cause": "Age", "replacement": WREN, "carry_over": ["pool:coin"]}
    assert script.post(url, body).status_code == 201
    script.patch(cast.url("api-character", ysolde), {"status": "active"})
    (death,) = script.get(url).json()["results"]
    assert (death["status"], death["cause"], death["is_undone"]) == ("dead", "Age", False)
    assert death["ended_at"]
    assert cast.total("coin", cast.campaign.characters.get(uuid=death["successor"])) == 40


def test_a_refused_replacement_leaves_the_character_alive(cast, ysolde):
    for heir in ({"successor": cast.marrow}, {"replacement": {"name": "Ysolde", "bones": 12}}):
        with pytest.raises(Invalid):
            die(cast, ysolde, **heir)
    assert holdings(cast, ysolde)["status"] == "active"


def test_a_private_field_is_not_offered_to_staff_who_may_not_read_it(cast):
    secret = create_field(cast.organiser, {"name": "Scars", "is_private": True})
    fill_in(cast.staff, {0: (secret, cast.ysolde, "Many")})
    assert "field" not in {each.kind for each in bequests_of(cast.staff, cast.ysolde)}
