from uuid import uuid4

import pytest

from larp.base.tabletop.dice import DiceNeeded
from larp.campaign.characters.services import update_character
from larp.scenes.traits.care import care_offers, clear_condition, history_of, take_care, undo_care
from larp.scenes.traits.profiles import hold
from tests.cast import Script
from tests.helpers import refused, stored_data

KEY = "scratches"


def bandage(cast, *faces, viewer=None, **options):
    who = (viewer or cast.player, cast.ysolde, KEY)
    return take_care(*who, "bandage", {}, faces, typed=True, **options)


def test_who_is_offered_what_and_when(cast, game):
    def offered(viewer, character=None):
        return [each.move.kind for each in care_offers(viewer, game.trait_summary(character))]

    own = cast.character("Sunniva", cast.staff)
    game.cut(2)
    assert (offered(cast.player), offered(cast.referee)) == (["bandage"], ["bandage", "slay"])
    assert offered(cast.staff, own) == []
    for viewer, character in (cast.player, cast.ysolde), (cast.staff, own):
        with refused("needs_referee"):
            take_care(viewer, character, KEY, "slay", {})
    with refused("own_character"):
        clear_condition(cast.staff, own, KEY)
    with refused("not_found"):
        bandage(cast, 6, viewer=cast.rival)
    hold(cast.ysolde, KEY, uuid4())
    assert offered(cast.referee) == []
    with refused("in_scene"):
        bandage(cast, 6)


def test_nothing_is_stored_until_the_dice_are_right(cast, game):
    game.cut(2)
    before = stored_data()
    with pytest.raises(DiceNeeded):
        bandage(cast)
    for faces in (7,), (6, 6):
        with refused("invalid"):
            bandage(cast, *faces)
    with refused("stale"):
        bandage(cast, 6, revision=0)
    with refused("invalid", "The server rolls"):
        take_care(cast.player, cast.ysolde, KEY, "bandage", {}, [6])
    assert stored_data() == before


def test_staff_undo_step_by_step_until_something_else_has_happened(cast, game):
    game.cut(4)
    first, second, third = (bandage(cast, 6) for _ in range(3))
    with refused("forbidden"):
        undo_care(cast.referee, cast.ysolde, KEY, third.uuid)
    with refused("not_last"):
        undo_care(cast.staff, cast.ysolde, KEY, second.uuid)
    for entry in (third, second):
        undo_care(cast.staff, cast.ysolde, KEY, entry.uuid)
    assert game.cuts == 3
    undone = [each.is_undone for each in history_of(game.trait_summary())]
    assert undone == [False, False, True, True, False]
    game.cut(8)
    with refused("changed_since"):
        undo_care(cast.staff, cast.ysolde, KEY, first.uuid)


def test_undoing_a_death_gives_back_the_earlier_status(cast, game):
    def status():
        return game.trait_summary().character.status

    update_character(cast.staff, cast.ysolde, {"status": "retired"})
    death = take_care(cast.referee, cast.ysolde, KEY, "slay", {})
    assert status() == "dead"
    afresh = clear_condition(cast.staff, cast.ysolde, KEY)
    assert status() == "retired"
    undo_care(cast.staff, cast.ysolde, KEY, afresh.uuid)
    assert status() == "dead"
    undo_care(cast.staff, cast.ysolde, KEY, death.uuid)
    assert status() == "retired"


def test_a_script_reads_the_odds_and_is_asked_for_dice(cast, game):
    game.cut(2)
    script, move = Script(cast.player), {"kind": "bandage", "values": {"skill": 2}}
    assert script.post(game.url("api-care-odds"), move).json()[0]["odds"] == "1/2"
    asked = script.post(game.url("api-care"), move | {"dice": "real"})
    assert (asked.status_code, asked.json()["wanted"]["label"]) == (422, "Bandaging")
    once = {"Idempotency-Key": str(uuid4())}
    made = [script.post(game.url("api-care"), move | {"faces": [4]}, headers=once) for _ in "12"]
    assert made[0].json() == made[1].json()
    assert made[0].json()["lines"][0]["arithmetic"] == "4 + 2"
    traits = script.get(game.url("api-system-traits")).json()
    assert traits["harms"][0]["severity"] == "1 deep"
    assert [each["kind"] for each in traits["care"]] == ["bandage"]
    assert not script.post(game.url("api-care"), move).json()["dice_were_typed"]
