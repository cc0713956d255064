import pytest

from larp.campaign.desk.arrivals import check_in
from larp.campaign.desk.exchanges import exchanges_for
from larp.campaign.formulas.queries import get_formula
from larp.campaign.formulas.services import revise_formula
from larp.campaign.paper.folders import changed_since_printed
from larp.campaign.paper.runs import print_changes, print_pack, print_swaps
from larp.campaign.paper.swaps import outdated_commons, swaps_for
from tests.cast import browser_of
from tests.effort import rows_loaded
from tests.helpers import refused


@pytest.fixture
def event(cast):
    """All is printed, and Pat holds Ysolde's papers."""
    event = cast.event()
    print_pack(cast.staff, event)
    arrive(cast, event)
    return event


def arrive(cast, event):
    due = exchanges_for(cast.staff, event, cast.player.member)
    check_in(cast.staff, event, cast.player.member, cast.ysolde, [each.id for each in due])


def revise(cast, code, **changes):
    revise_formula(cast.staff, get_formula(cast.staff, code), changes)


def listed(cast):
    return [(s.label, s.is_held, s.is_replaced, s.needs_printing) for s in swaps_for(cast.staff)]


def test_an_erratum_is_on_the_swap_list_until_the_new_card_crosses_the_desk(cast, event):
    assert listed(cast) == []
    revise(cast, "SAL", cost=30)
    revise(cast, "DRA", cost=30)
    (exchange,) = exchanges_for(cast.staff, event, cast.player.member)
    assert (exchange.action, exchange.paper.label) == ("swap", "Salamander card")
    changed = changed_since_printed(cast.staff, event)
    assert [s.paper.key for f in changed for s in f.outdated] == ["formula DRA", "formula SAL"]
    assert listed(cast) == [
        ("Dragon card", False, True, True),
        ("Salamander card", True, True, True),
    ]
    assert "Print 2 new cards" in browser_of(cast.staff).get(cast.url("swaps")).text

    cast.character("Latecomer", None, "SAL")
    assert print_swaps(cast.staff, event).papers == {
        str(cast.marrow.uuid): ["formula DRA"],
        str(cast.ysolde.uuid): ["formula SAL"],
    }
    assert listed(cast) == [("Salamander card", True, True, False)]
    with refused("nothing_to_print"):
        print_swaps(cast.staff, event)
    arrive(cast, cast.event(name="Summer"))
    assert listed(cast) == []


def test_an_erratum_to_a_common_formula_outdates_the_set_on_the_table(cast, event):
    revise(cast, "IMP", flavour="Changed")
    revise_formula(cast.staff, get_formula(cast.staff, "GAR"), {"rarity": "rare"}, withdraw=True)
    revise(cast, "SAL", rarity="common")
    revise(cast, "SER", cost=30)
    original = get_formula(cast.staff, "WIS").cost
    revise(cast, "WIS", cost=30)
    revise(cast, "WIS", cost=original)
    assert outdated_commons(cast.staff) == ["Gargoyle", "Imp", "Salamander"]
    assert listed(cast) == [("Salamander card", True, False, False)]
    for page in ("desk", "event-pack", "swaps"):
        assert "<bdi>Imp</bdi>" in browser_of(cast.staff).get(cast.url(page)).text
    assert print_changes(cast.staff, event).parts == ["common"]
    assert outdated_commons(cast.staff) == []


def test_the_list_tells_a_duelist_on_the_staff_nothing_of_their_rival(cast, event):
    revise(cast, "DRA", cost=30)
    cast.duel(white=cast.character("Sunniva", cast.staff))
    assert (len(swaps_for(cast.organiser)), listed(cast)) == (1, [])


def test_only_those_with_an_old_card_are_loaded(cast, event):
    def loaded_for(expected):
        with rows_loaded() as loaded:
            assert listed(cast) == expected
        return loaded["Character"]

    revise(cast, "SAL", cost=30)
    assert loaded_for([("Salamander card", True, True, True)]) == 1
    print_swaps(cast.staff, event)
    arrive(cast, cast.event(name="Summer"))
    assert loaded_for([]) == 0
    cast.ysolde.grants.all().delete()
    assert loaded_for([("Salamander card", True, False, False)]) == 1
    arrive(cast, cast.event(name="Autumn"))
    assert loaded_for([]) == 0
