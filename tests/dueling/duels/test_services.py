from decimal import Decimal

import pytest

from dueling import rules
from dueling.duels import services
from dueling.duels import table as views
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from larp.base.refusals import Refusal
from larp.campaign.campaigns.services import update_campaign
from larp.campaign.characters.queries import visible_characters
from larp.campaign.characters.roster import edit_character
from larp.campaign.formulas.services import withdraw_formula
from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.services import adjust, spend
from tests.helpers import race, refused, stored_data

SHUFFLE = ["e1e2", "e8e7", "e2e1", "e7e8"]
# Black's Dragon mates on e2, guarded by the pawn.
MATE_IN_ONE = {
    "pieces": {"e1": "white wizard", "e8": "black wizard", "a2": "black DRA", "d3": "black pawn"},
    "to_act": "black",
}


def table(cast, duel):
    return views.table(cast.referee, Duel.objects.get(pk=duel.pk))


def act(cast, service, duel, *args):
    return service(cast.referee, duel, LoadedDuel(duel).log.number, *args)


def test_pools_come_from_the_sheets_however_tired_and_the_sheets_never_change(cast):
    spend(cast.player, cast.ysolde, "fatigue", 19)
    ledger = list(Entry.objects.values())
    duel = cast.duel("GAR@a2", "DRA@d7")
    state = table(cast, act(cast, services.end_duel, duel, "resignation", "black"))
    assert (state["white"]["pool"], state["white"]["pool_left"]) == (20, 10)
    assert (state["black"]["pool"], state["black"]["pool_left"]) == (28, 9)
    assert list(Entry.objects.values()) == ledger


def test_a_mana_pool_is_full_mana_times_the_rate_rounded_down_plus_the_base(cast):
    cast.referee.member.campaign = update_campaign(cast.organiser, {"mana_rate": Decimal("1.45")})
    spend(cast.player, cast.ysolde, "mana", 8)
    duel = services.start_duel(cast.referee, cast.ysolde, cast.marrow, "running", "mana")
    assert table(cast, duel)["white"]["pool"] == 11 + 10
    with refused("invalid", match="Marrow has no mana"):
        services.start_duel(cast.referee, cast.ysolde, cast.marrow, "running", "", "mana")


def test_only_two_different_active_characters_of_the_campaign_duel(cast):
    with refused("invalid", match="both sides"):
        cast.duel(black=cast.ysolde)
    with refused("invalid", match="active character"):
        services.start_duel(cast.outsider, cast.ysolde, cast.marrow)
    edit_character(cast.staff, cast.marrow, {"status": "retired"})
    with refused("invalid", match="active character"):
        cast.duel()


def test_a_duel_keeps_the_sheets_and_formulas_that_it_started_with(cast):
    duel = cast.duel()
    cast.campaign.formulas.filter(code="SAL").update(cost=19, name="Newt", movement="W")
    withdraw_formula(cast.staff, cast.ysolde, "SAL")
    adjust(cast.staff, cast.ysolde, "bones", -19, "Cursed")
    state = table(cast, cast.play(duel, "salamander @ A2"))
    assert (state["white"]["pool_left"], state["formulas"]["SAL"]["movement"]) == (16, "mRcpR")
    assert state["log"][-1]["action"] == "SAL@a2"


def test_an_old_duel_still_opens_when_the_rules_now_refuse_it(cast, monkeypatch):
    duel = cast.duel("SAL@a2", "done")
    before = table(cast, duel)

    def stricter(*_, **__):
        raise rules.Refusal("bad_position", "No longer allowed")

    monkeypatch.setattr(rules, "Duel", stricter)
    # New rules come with a new process, which has worked nothing out yet.
    views._worked_out.cache_clear()
    assert table(cast, duel) == before | {"moves": {}}


def test_an_illegal_move_names_its_cause_and_squares_and_logs_nothing(cast):
    duel = cast.duel("GAR@a2", "STE@a7", "done", "done")
    before = stored_data()
    with refused("blocked") as caught:
        cast.play(duel, "a2a8")
    assert caught.value.message == "The Gargoyle on a2 is blocked by the Steed on a7."
    assert {"a2", "a7"} <= set(caught.value.squares)
    assert stored_data() == before


def test_taking_back_returns_the_summon_and_its_cost_and_keeps_the_log(cast):
    duel = cast.duel("STE@b1", tradition="running")
    before = table(cast, duel)
    cast.play(duel, "DRA@d8", "e2e4")
    for _ in range(2):
        act(cast, services.take_back, duel)
    after = table(cast, duel)
    assert all(after[key] == before[key] for key in ("position", "black", "moves", "last_squares"))
    assert [line["taken_back"] for line in after["log"]] == [False, False, True, True, False, False]
    act(cast, services.take_back, duel)
    with refused("nothing_to_undo"):
        act(cast, services.take_back, duel)


def test_repetition_is_counted_through_storage_but_not_through_take_backs(cast):
    duel = cast.duel("done", "done", "e1d2", "e8d7", "d2e1", "d7e8", *SHUFFLE)
    for _ in SHUFFLE:
        act(cast, services.take_back, duel)
    assert cast.play(duel, *SHUFFLE[:3]).status == "playing"
    assert cast.play(duel, SHUFFLE[3]).status == "repetition"


def test_a_set_up_position_can_be_asked_about_played_to_mate_and_reopened(cast):
    duel = act(cast, services.set_position, cast.duel(), MATE_IN_ONE)
    before = stored_data()
    answer = views.ask(cast.referee, duel, 1, "a2e2")
    assert (answer["status"], answer["situation"]) == ("checkmate", "Black wins by checkmate.")
    assert views.ask(cast.referee, duel, 1, "a2b4")["refusal"]["code"] == "cannot_reach"
    assert stored_data() == before

    duel = cast.play(duel, "a2e2")
    assert (duel.summary, table(cast, duel)["check_squares"]) == (
        "Marrow wins by checkmate",
        ["e1", "e2"],
    )
    assert not visible_characters(cast.referee).exists()
    assert act(cast, services.take_back, duel).summary == "In play"
    assert visible_characters(cast.referee).count() == 2


def test_an_impossible_position_is_refused(cast):
    pieces = MATE_IN_ONE["pieces"] | {"h4": "white DRA"}
    with refused("bad_position"):
        act(cast, services.set_position, cast.duel(), {"pieces": pieces, "to_act": "black"})


def test_after_a_resignation_only_a_ruling_changes_the_result(cast):
    duel = act(cast, services.end_duel, cast.duel(), "resignation", "black")
    with refused("malformed"):
        cast.play(duel, "what")
    with refused("duel_over"):
        cast.play(duel, "done")
    with refused("duel_over"):
        act(cast, services.end_duel, duel, "agreement")
    duel = act(cast, services.end_duel, duel, "ruling", "white", "Black moved twice")
    assert (duel.status, duel.winner) == ("ruling", "white")
    assert table(cast, duel)["log"][-1]["text"].endswith("(Remy): Black moved twice")


@pytest.mark.parametrize(
    "ending", [("ruling", "white"), ("resignation", None), ("agreement", "white"), ("checkmate",)]
)
def test_an_ending_that_makes_no_sense_is_refused(cast, ending):
    with refused("invalid"):
        act(cast, services.end_duel, cast.duel(), *ending)


def test_of_two_referees_acting_on_one_position_only_one_is_heard(racing_cast):
    cast, duel = racing_cast, racing_cast.duel("done")
    results = race(
        lambda: services.play(cast.referee, duel, 1, "done"),
        lambda: services.take_back(cast.staff, duel, 1),
    )
    assert [each.code for each in results if isinstance(each, Refusal)] == ["stale"]
    assert LoadedDuel(duel).log.number == 2


def test_a_finished_duel_keeps_its_result_and_closes_its_hands(cast):
    duel = act(cast, services.end_duel, cast.duel(), "void", None, "Started twice")
    assert duel.summary == "Declared void"
    with refused("duel_over"):
        act(cast, services.set_position, duel, MATE_IN_ONE)
    with refused("duel_over"):
        views.hand(cast.referee, duel, "black")
    assert views.ask(cast.referee, duel, 1, None, MATE_IN_ONE)["refusal"]["code"] == "duel_over"


def test_a_position_with_more_summons_than_were_allowed_is_warned_of(cast):
    position = MATE_IN_ONE | {"cast": {"black": {"DRA": 2}}}
    assert views.ask(cast.referee, cast.duel(), 0, None, position)["warnings"] == [
        "Black's summons cost 38, from a budget of 28.",
        "Black has cast the Dragon 2 times, past its limit.",
    ]
