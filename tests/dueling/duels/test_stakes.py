from contextlib import suppress

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from dueling.challenges import services as challenges
from dueling.challenges.praxis import circle_of
from dueling.duels import services as duels
from dueling.duels import stakes
from dueling.duels.loaded import LoadedDuel
from dueling.duels.queries import get_duel
from dueling.duels.services.clocks import tick
from dueling.duels.terms import Terms
from larp.base.refusals import Refusal
from larp.campaign.backups.ledger_check import ledger_differences
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import balances_of
from larp.campaign.ledger.exemptions import exempt
from larp.campaign.ledger.services import adjust, reverse, spend
from tests.helpers import refused


@pytest.fixture(autouse=True)
def event(cast):
    yield events.open_event(cast.staff, cast.event())
    assert list(ledger_differences(cast.campaign)) == []


def rule(cast, duel, winner, status="ruling"):
    return duels.end_duel(
        cast.referee, duel, LoadedDuel(duel).log.number, status, winner, "Because"
    )


def take_back(cast, duel):
    return duels.take_back(cast.referee, duel, LoadedDuel(duel).log.number)


def fatigue(cast):
    return cast.total("fatigue"), cast.total("fatigue", cast.marrow)


def test_the_stake_follows_the_result(cast):
    duel = duels.resign(cast.player, cast.duel_on(Terms(stake_amount=5)), 0)
    assert fatigue(cast) == (5, 0)
    assert stakes.describe(LoadedDuel(duel)).startswith("Ysolde burned 5 Fatigue.")
    for viewer in (cast.player, cast.staff):
        with refused("is_stake"):
            reverse(viewer, cast.ysolde.entries.first())
    rule(cast, duel, "white")
    assert fatigue(cast) == (0, 5)
    assert stakes.describe(LoadedDuel(rule(cast, duel, None, "void"))) == ""
    for expected in [(0, 0), (0, 5), (5, 0)]:
        assert fatigue(cast) == expected
        take_back(cast, duel)
    assert fatigue(cast) == (0, 0)


def test_it_takes_what_is_left_of_the_pool_that_was_dueled_with(cast):
    challenge = challenges.record(
        cast.referee, cast.marrow, cast.ysolde, Terms(stake_amount=5), "", "mana"
    )
    spend(cast.player, cast.ysolde, "mana", 6)
    duel = rule(cast, challenges.waive(cast.referee, challenge, "Late").duel, "black")
    assert (cast.total("mana"), cast.total("fatigue")) == (0, 0)
    assert "burned 2 Mana, all that was left, of a stake of 5" in stakes.describe(LoadedDuel(duel))


def test_a_ruling_that_confirms_the_result_burns_nothing_of_a_rested_loser(cast, event):
    spend(cast.player, cast.ysolde, "fatigue", 20)
    duel = duels.resign(cast.player, cast.duel_on(Terms(stake_amount=5)), 0)
    events.start_new_day(cast.staff, event, 1)
    duel = take_back(cast, rule(cast, duel, "black"))
    assert fatigue(cast) == (0, 0)
    assert stakes.describe(LoadedDuel(duel)) == "Ysolde had nothing left to burn for the stake."


@pytest.mark.parametrize(("is_cursed", "before"), [(False, 3), (True, 8)])
def test_a_return_belongs_to_the_day_of_the_burning(cast, event, is_cursed, before):
    if is_cursed:
        exempt(cast.staff, cast.ysolde, "The barrow")
    duel = rule(cast, cast.duel_on(Terms(stake_amount=5)), "black")
    events.start_new_day(cast.staff, event, 1)
    spend(cast.player, cast.ysolde, "fatigue", 3)
    assert fatigue(cast) == (before, 0)
    rule(cast, duel, None)
    assert fatigue(cast) == (3, 0)


def test_an_overturn_goes_through_after_staff_have_given_it_back(cast):
    duel = rule(cast, cast.duel_on(Terms(stake_amount=5)), "black")
    adjust(cast.staff, cast.ysolde, "fatigue", -4, "Mercy")
    rule(cast, duel, "white")
    assert fatigue(cast) == (0, 5)


def test_a_fallen_flag_burns_it(cast):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        duel = cast.play(cast.duel_on(Terms(stake_amount=99, clock_seconds=1)), "done")
        for _ in range(3):
            clock.shift(0.5)
            tick()
    assert (get_duel(cast.staff, duel.uuid).status, fatigue(cast)) == ("time", (0, 28))


def test_a_story_is_owed_and_a_non_caster_burns_nothing(cast):
    duel = rule(cast, cast.duel_on(Terms(stake_story="A song")), "white")
    assert stakes.describe(LoadedDuel(duel)) == "Marrow owes the stake: A song"
    hask = cast.character("Hask", caster="none")
    rule(cast, cast.duel_on(Terms(stake_amount=5), black=hask), "white")
    assert cast.total("fatigue", hask) == 0


SIDE = st.sampled_from(["white", "black"])
POOL = st.sampled_from(["fatigue", "mana"])
STEPS = st.one_of(
    st.tuples(st.just("play"), st.lists(st.integers(0, 99), min_size=1, max_size=4)),
    st.tuples(st.just("resign"), SIDE),
    st.tuples(st.just("rule"), st.none() | SIDE),
    st.tuples(st.sampled_from(["take_back", "void", "new_day"])),
    st.tuples(st.just("curse"), SIDE),
    st.tuples(st.just("spend"), SIDE, POOL, st.integers(1, 12)),
    st.tuples(st.just("correct"), SIDE, POOL, st.integers(-8, 8)),
)


def take_step(cast, event, duel, kind, *details):
    """Returns whether it was part of the duel."""
    if kind == "play":
        board = LoadedDuel(duel).resume()
        for choice in details[0]:
            if not (LoadedDuel(duel).now.is_over or board.is_over):
                actions = sorted(board.legal_actions(), key=str)
                action = actions[choice % len(actions)]
                board.push(action)
                cast.play(duel, str(action))
    elif kind == "resign" and not LoadedDuel(duel).now.is_over:
        duels.resign(cast.referee, duel, LoadedDuel(duel).log.number, *details)
    elif kind == "rule":
        rule(cast, duel, *details)
    elif kind == "void":
        rule(cast, duel, None, "void")
    elif kind == "take_back" and LoadedDuel(duel).log.can_undo:
        take_back(cast, duel)
    elif kind == "new_day":
        events.start_new_day(cast.staff, event, current_day(cast.campaign).number)
    elif kind == "curse":
        exempt(cast.staff, duel.duelist(details[0]), "The barrow")
    elif kind in ("spend", "correct"):
        service = spend if kind == "spend" else adjust
        with suppress(Refusal):
            service(cast.staff, duel.duelist(details[0]), *details[1:], "Meanwhile")
    return kind not in ("new_day", "curse", "spend", "correct")


@settings(
    max_examples=20, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(
    stake=st.sampled_from([0, 3, 30]),
    draws_on=st.sampled_from(["bones", "mana"]),
    tradition=st.sampled_from(["arcane", "running"]),
    steps=st.lists(STEPS, min_size=3, max_size=10),
)
@example(3, "mana", "arcane", [("resign", "white"), ("new_day",), ("rule", "white"), ("void",)])
@example(
    30, "bones", "running", [("rule", "black"), ("correct", "white", "fatigue", -8), ("void",)]
)
def test_no_duel_leaves_anyone_richer_and_one_with_no_stake_changes_nothing(
    cast, event, stake, draws_on, tradition, steps
):
    def available():
        today = current_day(cast.campaign)
        return {
            (side, pool): balances_of(character, today)[pool].available
            for side, character in (("white", cast.ysolde), ("black", cast.marrow))
            for pool in ("fatigue", "mana")
        }

    with transaction.atomic():
        for character, pool in (
            (cast.ysolde, "fatigue"),
            (cast.ysolde, "mana"),
            (cast.marrow, "fatigue"),
        ):
            spend(cast.staff, character, pool, 4)
        before = available()
        terms = Terms(stake_amount=stake, tradition=tradition)
        challenge = challenges.record(cast.referee, cast.marrow, cast.ysolde, terms, "", draws_on)
        cards = [(cast.ysolde, 4), (cast.marrow, 4)]
        today = circle_of(challenge).today.uuid
        duel = challenges.confirm_and_perform(cast.referee, challenge, cards, today).duel
        assert available() == before
        # What the duel alone has done to each total since that total was last refreshed.
        effect = dict.fromkeys(before, 0)
        for step in steps:
            is_of_the_duel = take_step(cast, event, duel, *step)
            after, winner = available(), get_duel(cast.staff, duel.uuid).winner
            for side, pool in after:
                if is_of_the_duel:
                    effect[side, pool] += after[side, pool] - before[side, pool]
                elif step[0] == "new_day" and not duel.duelist(side).exemptions.exists():
                    effect[side, pool] = 0
                assert -stake <= effect[side, pool] <= 0
                if not any(each[0] == "correct" for each in steps) and winner in ("", side):
                    assert effect[side, pool] == 0
            before = after
        assert list(ledger_differences(cast.campaign)) == []
        transaction.set_rollback(True)
