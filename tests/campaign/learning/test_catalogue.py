import pytest

from larp.campaign.learning import catalogue
from larp.campaign.learning.catalogue import delete_ability, revise_ability
from larp.campaign.learning.queries import knows
from larp.campaign.learning.services import grant, withdraw
from larp.campaign.paper.folders import folders_for
from larp.campaign.paper.swaps import swaps_for
from tests.campaign.learning.conftest import write_ritual
from tests.cast import Script, browser_of
from tests.helpers import refused

RITUAL = {"name": "Mend", "bones_needed": 5, "fatigue_cost": 2, "activations": 0}


def test_the_api_makes_a_ritual_common_unless_told_and_the_form_offers_secret(cast):
    assert Script(cast.staff).post(cast.url("api-rituals"), RITUAL).json()["is_secret"] is False
    form = browser_of(cast.staff).get(cast.url("new-ritual")).context["form"]
    assert (form["is_secret"].value(), form["is_secret"][0].data["value"]) == (True, True)


def test_a_secret_is_known_only_between_its_grant_and_its_withdrawal(cast, write):
    thing, script = write(), Script(cast.player)

    def seen():
        listed = script.get(cast.url(f"api-{thing.kind}s")).json()["count"]
        return listed, script.get(cast.url(f"api-{thing.kind}", thing)).status_code

    assert seen() == (0, 404)
    grant(cast.staff, cast.ysolde, [thing], "The barrow")
    assert seen() == (1, 200)
    (learned,) = script.get(cast.url("api-learned", cast.ysolde)).json()["results"]
    assert (learned["name"], learned["source"]) == ("Unmaking", "The barrow")
    assert cast.ysolde.notices.first().text == f"Stan added Unmaking to your {thing.BOOK}."
    withdraw(cast.staff, cast.ysolde, thing)
    assert seen() == (0, 404)


@pytest.mark.parametrize("withdraws", [False, True])
def test_what_stops_being_common_is_kept_by_those_who_could_use_it(cast, write, withdraws):
    thing, fighter = write(is_secret=False), cast.character("Hask", cast.rival, caster="none")
    thing = revise_ability(cast.staff, thing, {"is_secret": True}, withdraw=withdraws)
    newcomer = cast.character("Wren", cast.rival, caster="both")
    knowers = [knows(each, thing) for each in (cast.ysolde, fighter, newcomer)]
    assert knowers == [not withdraws, False, False]


def test_an_erratum_keeps_both_versions_and_one_that_changes_nothing_is_none(cast, write):
    thing = write(is_secret=False)
    revise_ability(cast.staff, thing, {"text": "By\r\nash."}, "Salt ran out")
    revise_ability(cast.staff, thing, {"text": "By\nash."})
    newest, first = thing.versions.all()
    assert (first.number, newest.number) == (1, 2)
    assert newest.changes == [("text", "By salt.", "By\nash.")]
    assert "Salt ran out" in browser_of(cast.player).get(cast.url(thing.kind, thing)).text


def test_an_erratum_puts_a_printed_card_on_the_swap_list(cast, write):
    thing = write()
    grant(cast.staff, cast.ysolde, [thing])
    (folder,) = folders_for(cast.staff, cast.event(), [str(cast.ysolde.uuid)])
    (card,) = (each for each in folder.papers if each.label == "Unmaking card")
    cast.ysolde.printouts.create(key=card.key, fingerprint=card.fingerprint)
    assert swaps_for(cast.staff) == []
    revise_ability(cast.staff, thing, {"text": "By ash."})
    assert [(x.character, x.label) for x in swaps_for(cast.staff)] == [(cast.ysolde, card.label)]


def test_only_what_nobody_has_learned_can_be_deleted(cast, write):
    thing = write()
    grant(cast.staff, cast.ysolde, [thing])
    with refused(f"{thing.kind}_in_use"):
        delete_ability(cast.staff, thing)
    withdraw(cast.staff, cast.ysolde, thing)
    delete_ability(cast.staff, thing)
    with refused("gone"):
        grant(cast.staff, cast.ysolde, [thing])


def test_names_are_unique_and_the_catalogue_has_a_limit(cast, write, monkeypatch):
    thing = write()
    with refused("invalid") as caught:
        write(" UNMAKING")
    assert "already" in caught.value.fields["name"][0]
    monkeypatch.setattr(catalogue, "MOST_ABILITIES", 1)
    with refused(f"too_many_{thing.kind}s"):
        write("Another")


def test_one_page_grants_things_of_every_kind(cast):
    ritual = write_ritual(cast)
    browser_of(cast.staff).post(cast.url("grant", cast.ysolde), {"codes": ["ROC", ritual.uuid]})
    roc = cast.campaign.formulas.get(code="ROC")
    assert (knows(cast.ysolde, ritual), knows(cast.ysolde, roc)) == (True, True)
