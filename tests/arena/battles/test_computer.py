from random import Random

import pytest

from larp.arena.battles import computer, services
from larp.arena.battles.computer import catch_up
from larp.arena.battles.models import Battle
from larp.arena.battles.terms import Terms
from larp.arena.rules.opponent import choose_action
from larp.arena.verification import battle_differences
from larp.base import transactions
from tests.arena.battles.arena import concede, fresh, state_of
from tests.cast import Script
from tests.helpers import refused


class PowerCut(BaseException):
    pass


@pytest.fixture
def owed(cast, arena):
    """A battle in which the computer has both sides' deployment to do."""
    battle = arena.against_computer(Terms(budget=9))
    return services.place_rest(cast.player, battle)


def thinking(monkeypatch, meanwhile):
    def choose(state, chance):
        meanwhile(state)
        return choose_action(state, chance)

    monkeypatch.setattr(computer, "choose_action", choose)


def test_a_drafted_battle_against_the_computer_through_the_api(cast):
    script = Script(cast.player)
    terms = {"is_draft": True, "budget": 1, "board": "pit", "mode": "chieftain"}
    seen = script.post(cast.url("api-computer-battles"), {"terms": terms}).json()
    battle, numbers = Battle.objects.get(), [s["number"] for s in seen["steps"]]
    while not seen["is_over"]:
        assert seen["legal"] is not None
        action = choose_action(state_of(battle), Random(0)).as_json()
        url = cast.url("api-battle-actions", battle)
        seen = script.post(url, {"after": seen["number"], **action}).json()
        numbers += [step["number"] for step in seen["steps"]]
    assert numbers == list(range(seen["number"] + 1))
    assert (seen["outcome"]["reason"] in ("chief", "knockout"), seen["gains"]) == (True, [])
    assert list(battle_differences(cast.campaign)) == []


def test_after_a_restart_the_next_look_finishes_its_turn(cast, owed, monkeypatch):
    def cut_after_two(state):
        assert not transactions._is_writing.get()
        if sum(each.cell is not None for each in state.fighters) == 2:
            raise PowerCut

    with monkeypatch.context() as patch:
        thinking(patch, cut_after_two)
        with pytest.raises(PowerCut):
            catch_up(owed)
    assert (fresh(owed).number, fresh(owed).awaits_computer) == (2, True)
    with refused("not_your_turn"):
        services.act(cast.player, owed, 2, {"kind": "end"})

    seen = Script(cast.player).get(cast.url("api-battle", owed), {"since": 2}).json()
    assert (seen["phase"], seen["side"], seen["steps"][0]["number"]) == ("fight", 0, 3)
    assert list(battle_differences(cast.campaign)) == []


def test_its_answer_is_dropped_if_the_battle_moved_on_while_it_thought(cast, owed, monkeypatch):
    thinking(monkeypatch, lambda state: concede(cast.player, owed))
    catch_up(owed)
    assert [action.kind for action in owed.actions.all()] == ["@open", "concede"]


def test_one_request_plays_only_so_much(owed, monkeypatch):
    monkeypatch.setattr(computer, "MOST_AT_ONCE", 3)
    catch_up(owed)
    assert fresh(owed).number == 3


def test_a_fault_in_its_thinking_is_logged_and_the_player_can_leave(
    cast, owed, monkeypatch, caplog
):
    thinking(monkeypatch, lambda state: 1 / 0)
    assert Script(cast.player).get(cast.url("api-battle", owed)).json()["awaits_computer"]
    assert "could not play" in caplog.text
    assert concede(cast.player, owed).is_over


def test_it_brings_no_more_runes_than_its_opponent(arena):
    assert [len(hand) for hand in state_of(arena.against_computer()).hands] == [1, 1]
