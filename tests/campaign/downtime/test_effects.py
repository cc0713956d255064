from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from larp.campaign.characters.deaths import record_death
from larp.campaign.characters.models import Character
from larp.campaign.downtime import answers
from larp.campaign.downtime.answers import release_answers
from larp.campaign.downtime.effects.queries import effects_at_desk, waiting_effects
from larp.campaign.downtime.effects.services import add_effect, mark_done, remove_effect, undo_done
from larp.campaign.downtime.models import Bga, Effect
from larp.campaign.downtime.slots import grant_slots
from larp.campaign.events.days import current_day
from larp.campaign.fields.definitions import create_field, update_field
from larp.campaign.fields.privacy import erase
from larp.campaign.fields.queries import Answers
from larp.campaign.fields.values import fill_in
from larp.campaign.learning.catalogue import create_ability
from larp.campaign.ledger import stocks
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.services import adjust, reverse
from larp.campaign.merging.queries import plan_merge
from larp.campaign.merging.services import merge
from larp.campaign.skills.models import Skill
from tests.cast import Script, browser_of
from tests.helpers import refused


@pytest.fixture
def silver(cast):
    return add_pool(cast.staff, "Silver", "lasting", 12)


@pytest.fixture
def title(cast):
    return create_field(cast.staff, {"name": "Title", "seen_by": "player"})


@pytest.fixture
def every_kind(cast, downtime, silver, title):
    ranks = [{"cost": 1, "raises": "bones", "by": 2}, {"cost": 2}]
    lore = create_ability(cast.staff, Skill, {"name": "Lore", "ranks": ranks})
    stocks.give_item(cast.staff, cast.ysolde, "Herb", quantity=3)
    stocks.give_item(cast.staff, cast.ysolde, "Old key")
    fill_in(cast.staff, {0: (title, cast.ysolde, "Novice")})
    return [
        {"pool": silver, "amount": -10},
        {"item": "Draught", "amount": 2},
        {"item": "Wand", "charges": 3},
        {"item": "herb", "amount": -2},
        {"item": "Old key", "amount": -1},
        {"subject": downtime.formula("ROC")},
        {"subject": lore, "rank": 2},
        {"field": title, "value": "Brewer"},
    ]


BEFORE = (12, 20, {"Herb": 3, "Old key": 0}, {"Salamander": 1}, "Novice")
AFTER = (
    2,
    22,
    {"Herb": 1, "Draught": 2, "Wand": 3},
    {"Salamander": 1, "Roc": 1, "Lore": 2},
    "Brewer",
)


def sheet(cast, title):
    held = stocks.held_by(cast.ysolde, current_day(cast.campaign))
    return (
        cast.total("silver"),
        cast.total("bones"),
        {each.name: each.left for each in held},
        {each.subject.name: each.rank for each in cast.ysolde.grants.all()},
        Answers([title], [cast.ysolde]).text(title, cast.ysolde),
    )


def answered(downtime, *effects, by=None, at_desk=False, verdict="accepted"):
    cast = downtime.cast
    bga = downtime.send(*(by or (cast.player, cast.ysolde)), "craft")
    downtime.answer(bga, verdict=verdict)
    for terms in effects:
        add_effect(cast.staff, bga, terms, at_desk)
    return bga


def held_back():
    return dict(Bga.objects.filter(state="sent").values_list("pk", "held_because"))


def test_a_release_applies_every_kind_once(cast, downtime, every_kind, title):
    answered(downtime, *every_kind)
    answered(downtime, {"item": "Nothing"}, verdict="refused")
    assert sheet(cast, title) == BEFORE
    release_answers(cast.staff)
    answered(downtime)
    release_answers(cast.staff)
    assert sheet(cast, title) == AFTER
    assert Effect.objects.count() == len(every_kind)
    with refused("already_done"):
        remove_effect(cast.staff, Effect.objects.first())
    with refused("not_at_desk"):
        undo_done(cast.staff, Effect.objects.first())


def test_the_desk_applies_every_kind_once_and_can_undo_it(cast, downtime, every_kind, title):
    answered(downtime, *every_kind, at_desk=True)
    assert not waiting_effects(cast.staff)
    with refused("not_at_desk"):
        mark_done(cast.staff, Effect.objects.first())
    release_answers(cast.staff)
    effects = list(waiting_effects(cast.staff, cast.player.member))
    assert effects[0].instruction == "Collect 10 Silver"
    assert effects[1].instruction == "Hand over Draught \N{MULTIPLICATION SIGN}2"
    assert not waiting_effects(cast.staff, cast.rival.member)
    assert sheet(cast, title) == BEFORE
    for service, expected in ((mark_done, AFTER), (undo_done, BEFORE), (mark_done, AFTER)):
        for effect in effects * 2:
            service(cast.staff, effect)
        assert sheet(cast, title) == expected
    assert effects_at_desk(cast.staff, cast.player.member) == effects
    Effect.objects.update(done_at=timezone.now() - timedelta(days=5))
    assert effects_at_desk(cast.staff, cast.player.member) == []


def test_an_undo_never_takes_back_more_than_the_mark_gave(cast, downtime, silver, title):
    terms = {"pool": silver, "amount": 5}, {"item": "Wand"}, {"field": title, "value": "Brewer"}
    answered(downtime, *terms, at_desk=True)
    release_answers(cast.staff)
    paid, wand, named = (mark_done(cast.staff, each) for each in waiting_effects(cast.staff))
    reverse(cast.staff, paid.entry)
    undo_done(cast.staff, paid)
    assert cast.total("silver") == 12
    stocks.hand_over(cast.player, wand.stock, cast.marrow)
    fill_in(cast.staff, {0: (title, cast.ysolde, "Queen")})
    for effect in (wand, named):
        with refused("moved_on"):
            undo_done(cast.staff, effect)


def test_what_no_longer_fits_holds_back_its_own_answer_alone(cast, downtime, silver, monkeypatch):
    told = []
    monkeypatch.setattr(answers, "queue_emails", lambda members, reason: told.append(set(members)))
    price = {"pool": silver, "amount": -10}
    unfit = answered(downtime, price, {"item": "Gem"}, {"item": "Ore", "amount": -1})
    # It can pay only because the first is held back.
    answered(downtime, price)
    too_dear = answered(downtime, {"item": "Crown"}, price, by=(cast.rival, cast.marrow))
    adjust(cast.staff, cast.marrow, "silver", -3, "Dice")
    reply = Script(cast.staff).post(cast.url("api-release")).json()
    assert (reply["count"], len(reply["held_back"]), told) == (1, 2, [{cast.player.member}])
    assert held_back().keys() == {unfit.pk, too_dear.pk}
    assert "Marrow has only 9 Silver" in browser_of(cast.staff).get(cast.url("bga-queue")).text
    assert (cast.total("silver"), cast.ysolde.stocks.count(), cast.marrow.stocks.count()) == (
        2,
        0,
        0,
    )

    adjust(cast.staff, cast.marrow, "silver", 1, "Loan")
    release_answers(cast.staff)
    assert (list(held_back()), cast.marrow.stocks.get().name) == ([unfit.pk], "Crown")


def test_a_lesson_is_held_back_whole(cast, downtime, silver):
    dragon = downtime.formula("DRA")
    teaching = downtime.send(cast.rival, cast.marrow, "teach", partner=cast.ysolde, subject=dragon)
    learning = downtime.send(cast.player, cast.ysolde, "learn", partner=cast.marrow)
    downtime.answer(teaching, learning)
    add_effect(cast.staff, teaching, {"pool": silver, "amount": 20})
    add_effect(cast.staff, learning, {"pool": silver, "amount": -20})
    assert "only 12" in held_back()[learning.pk]
    assert not release_answers(cast.staff).bgas.exists()
    assert (cast.total("silver", cast.marrow), downtime.learned(cast.ysolde)) == (12, ["SAL"])


def test_a_stale_button_releases_no_effect_added_since(cast, downtime):
    bga, drawn_at = answered(downtime), timezone.now()
    add_effect(cast.staff, bga, {"item": "Gem"})
    with refused("nothing_to_release"):
        release_answers(cast.staff, drawn_at)


def test_a_player_sees_only_released_effects_and_no_hidden_one(cast, downtime, title):
    taint = add_pool(cast.staff, "Taint", "lasting", is_hidden=True)
    hook = create_field(cast.staff, {"name": "Hook"})
    hidden = {"pool": taint, "amount": 1}, {"field": hook, "value": "DOOMED"}
    bga = answered(downtime, {"item": "Gem"}, {"field": title, "value": "Brewer"}, *hidden)
    player, words = browser_of(cast.player), ("Gem", "Brewer", "Taint", "taint", "Hook", "DOOMED")

    def found():
        pages = [cast.url("bga", bga), cast.url("downtime"), cast.url("sheet", cast.ysolde)]
        seen = "".join(player.get(url).text for url in [*pages, cast.url("api-bgas")])
        seen += browser_of(cast.staff).get(cast.url("bga-answers")).text
        return [word for word in words if word in seen]

    assert found() == []
    release_answers(cast.staff)
    add_effect(cast.staff, bga, hidden[0], at_desk=True)
    assert found() == ["Gem", "Brewer"]
    assert "Gains Gem" in player.get(cast.url("bga", bga)).text
    update_field(cast.staff, title, {"seen_by": "staff"})
    assert found() == ["Gem"]


def test_a_released_answer_takes_and_loses_only_what_waits(cast, downtime, silver):
    bga = answered(downtime, {"pool": silver, "amount": -20}, at_desk=True)
    release_answers(cast.staff)
    with refused("out_of_bounds", "only 12"):
        mark_done(cast.staff, bga.effects.get())
    remove_effect(cast.staff, bga.effects.get())
    with refused("already_released"):
        add_effect(cast.staff, bga, {"pool": silver, "amount": -2})
    mark_done(cast.staff, add_effect(cast.staff, bga, {"pool": silver, "amount": -2}, True))
    assert cast.total("silver") == 10
    assert cast.ysolde.notices.filter(kind__startswith="effect.").count() == 2


def test_a_death_holds_back_an_answer_with_effects_and_leaves_what_waits(cast, downtime):
    answered(downtime, {"item": "Draught"}, at_desk=True)
    release_answers(cast.staff)
    bga, _ = answered(downtime, {"item": "Gem"}), answered(downtime)
    Character.objects.filter(pk=cast.ysolde.pk).update(status="dead")
    release_answers(cast.staff)
    assert held_back() == {bga.pk: "Ysolde is dead."}
    assert waiting_effects(cast.staff, cast.player.member).get().item == "Draught"


def test_a_bad_effect_names_its_cause_and_saves_nothing(cast, downtime, silver, title):
    private = create_field(cast.staff, {"name": "Pills", "is_private": True})
    age = create_field(cast.staff, {"name": "Age", "kind": "number"})
    bga, script = answered(downtime), Script(cast.staff)
    for body, field in [
        ({}, "item"),
        ({"pool": "silver", "item": "Gem"}, "item"),
        ({"pool": "silver"}, "amount"),
        ({"pool": "mana", "amount": 1}, "pool"),
        ({"pool": "silver", "amount": 1, "rank": 1}, "rank"),
        ({"item": "Gem", "amount": 1000}, "amount"),
        ({"item": "Gem", "amount": 2, "charges": 2}, "charges"),
        ({"formula": "ROC", "rank": 1}, "rank"),
        ({"field": private.uuid, "value": "Some"}, "field"),
        ({"field": age.uuid, "value": "old"}, "value"),
        ({"field": title.uuid}, "value"),
    ]:
        reply = script.post(cast.url("api-bga-effects", bga), body)
        assert (reply.status_code, list(reply.json()["fields"])) == (400, [field])
    assert not bga.effects.exists()


def test_a_release_makes_no_more_queries_for_more_answers(cast, downtime, silver, title):
    def queries(count):
        for number in range(count):
            character = cast.character(f"Crafter {count} {number}", cast.player)
            grant_slots(cast.staff, character, 1)
            gifts = {"item": "Gem", "amount": 2}, {"subject": downtime.formula("ROC")}
            changes = {"pool": silver, "amount": -1}, {"field": title, "value": "Brewer"}
            answered(
                downtime,
                *gifts,
                *changes,
                {"item": "Gem", "amount": -1},
                by=(cast.player, character),
            )
        with CaptureQueriesContext(connection) as captured:
            assert release_answers(cast.staff).bgas.count() == count
        return len(captured)

    assert queries(3) == queries(6)


def test_the_form_reads_each_option_as_its_label_says(cast, downtime, every_kind, title):
    race = create_field(cast.staff, {"name": "Race", "kind": "choice", "new_choices": ["Elf"]})
    bga, staff, lore = answered(downtime), browser_of(cast.staff), every_kind[6]["subject"]
    for body in (
        {"what": "give:silver", "amount": 3, "item": "Left over"},
        {"what": "take-item", "item": "Old key"},
        {"what": f"teach:{lore.uuid}", "rank": 2},
        {"what": f"change:{race.uuid}", "value": "elf"},
        {"what": f"change:{title.uuid}"},
    ):
        assert staff.post(cast.url("add-effect", bga), body).status_code == 302
    assert list(map(str, bga.effects.all())) == [
        "Gains 3 Silver",
        "Gives up Old key",
        "Learns Lore 2",
        "Race becomes “Elf”",
        "Title is emptied",
    ]
    reply = staff.post(cast.url("add-effect", bga), {"what": f"change:{race.uuid}", "value": "Orc"})
    assert ("not one of its choices" in reply.text, 'value="Orc"' in reply.text) == (True, True)


def test_merged_twins_keep_what_waits_and_a_mark_can_still_be_undone(cast, downtime):
    twin = grant_slots(cast.staff, cast.character("Isolde", cast.player), 1)
    gifts = {"item": "Gem"}, {"item": "Draught", "amount": 2}
    answered(downtime, *gifts, by=(cast.player, twin), at_desk=True)
    release_answers(cast.staff)
    gem, draughts = waiting_effects(cast.staff)
    mark_done(cast.staff, gem)
    merge(cast.staff, cast.ysolde, twin, plan_merge(cast.staff, cast.ysolde, twin).fingerprint)
    undo_done(cast.staff, gem)
    mark_done(cast.staff, draughts)
    assert cast.ysolde.stocks.get(is_gone=False).name == "Draught"


def test_an_answer_that_awaits_release_can_carry_over_to_a_replacement(cast, downtime, silver):
    bga = answered(downtime, {"pool": silver, "amount": 5})
    heir = {"replacement": {"name": "Wren", "bones": 9}, "carry_over": [f"bga:{bga.uuid}"]}
    wren = record_death(cast.staff, cast.ysolde, "retired", **heir).successor
    release_answers(cast.staff)
    assert (held_back(), cast.total("silver"), cast.total("silver", wren)) == ({}, 12, 17)


def test_erasing_a_field_that_became_private_leaves_no_copy_in_an_effect(cast, downtime, title):
    answered(downtime, {"field": title, "value": "Brewer"}, {"item": "Wand"})
    answered(downtime, {"field": title, "value": "Smith"}, by=(cast.rival, cast.marrow))
    release_answers(cast.staff)
    update_field(cast.organiser, title, {"is_private": True})
    erase(cast.organiser, title, cast.player.member)
    assert [each.text or each.item for each in Effect.objects.all()] == ["Wand", "Smith"]
