"""Casting what is secret."""

from larp.campaign.learning.catalogue import revise_ability
from larp.campaign.learning.services import grant, withdraw
from larp.campaign.ledger import services as ledger
from larp.campaign.rituals import services as rituals
from larp.campaign.spells.services import cast_spell
from tests.campaign.learning.conftest import write_ritual, write_spell
from tests.cast import Script, browser_of
from tests.helpers import refused


def known(cast, thing):
    grant(cast.staff, cast.ysolde, [thing])
    return thing


def test_the_leader_must_know_a_ritual_whoever_enters_it(cast):
    ritual = known(cast, write_ritual(cast))
    second = cast.character("Second", cast.player)
    for viewer, leader in ((cast.staff, cast.marrow), (cast.player, second)):
        with refused("invalid") as caught:
            rituals.cast(viewer, ritual, leader)
        assert "has not learned" in caught.value.message
    for viewer in (cast.rival, cast.referee):
        with refused("not_found"):
            rituals.cast(viewer, ritual, cast.marrow)
    assert rituals.cast(cast.player, ritual, cast.ysolde).state == "recorded"


def test_a_referee_who_knows_a_secret_ritual_cannot_probe_for_who_else_does(cast):
    ritual = known(cast, write_ritual(cast))
    grant(cast.staff, cast.character("Remy's own", cast.referee), [ritual])
    messages = set()
    for leader in (cast.ysolde, cast.marrow):
        with refused("invalid") as caught:
            rituals.cast(cast.referee, ritual, leader)
        messages.add(caught.value.message)
    assert len(messages) == 1


def test_an_assistant_sees_only_the_name_and_their_share(cast):
    ritual = known(cast, write_ritual(cast, bones_needed=99))
    casting = rituals.cast(cast.player, ritual, cast.ysolde, assistants=[(cast.marrow, 2)])
    script, browser = Script(cast.rival), browser_of(cast.rival)
    (shown,) = script.get(cast.url("api-castings")).json()["results"]
    assert (shown["ritual_name"], [x["fatigue"] for x in shown["shares"]]) == ("Unmaking", [2])
    assert [
        [x.fatigue for x in row[2]] for row in browser.get(cast.url("rituals")).context["rows"]
    ] == [[2]]
    assert browser.get(cast.url("ritual", ritual)).status_code == 404
    with refused("too_few_bones") as caught:
        rituals.consent(cast.rival, casting)
    assert "99" not in caught.value.message


def test_a_casting_is_not_recorded_once_its_leader_has_lost_the_ritual(cast):
    ritual = known(cast, write_ritual(cast))
    casting = rituals.cast(cast.player, ritual, cast.ysolde, assistants=[(cast.marrow, 2)])
    withdraw(cast.staff, cast.ysolde, ritual)
    with refused("not_known"):
        rituals.consent(cast.rival, casting)
    assert cast.total("fatigue", cast.marrow) == 0


def test_a_spell_is_a_spend_under_its_name_and_is_undone_as_one(cast):
    entry = cast_spell(cast.player, cast.ysolde, known(cast, write_spell(cast)))
    assert (entry.reason, cast.total("mana")) == ("Unmaking", 5)
    ledger.reverse(cast.player, entry)
    assert cast.total("mana") == 8


def test_a_spell_is_refused_if_unknown_unaffordable_or_repriced(cast):
    spell = write_spell(cast)
    with refused("not_known"):
        cast_spell(cast.staff, cast.ysolde, spell)
    revise_ability(cast.staff, known(cast, spell), {"cost": 9})
    with refused("cost_changed"):
        cast_spell(cast.player, cast.ysolde, spell, 3)
    with refused("out_of_bounds"):
        cast_spell(cast.player, cast.ysolde, spell)
    assert cast.total("mana") == 8


def test_a_spell_is_not_paid_from_a_limit(cast):
    with refused("invalid") as caught:
        write_spell(cast, pool="bones")
    assert list(caught.value.fields) == ["pool"]
