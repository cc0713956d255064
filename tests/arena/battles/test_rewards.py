import json
from uuid import uuid4

import pytest
from django.db import connection, transaction

from larp.arena.battles import services
from larp.arena.battles.terms import Lineup, Terms
from larp.arena.stables import services as classics
from larp.arena.stables.house import set_house_numbers
from larp.arena.verification import battle_differences
from larp.base.operations import once
from larp.campaign.backups.verification import verify
from tests.arena.battles.arena import PIT, concede, fresh, view_of
from tests.helpers import refused

NOTHING = [(0, 0, 0), (0, 0, 0)]


@pytest.fixture
def early_pay(cast):
    set_house_numbers(cast.organiser, {"earning_round": 1})


def test_a_battle_played_out_pays_once_and_keeps_each_gain(cast, arena):
    set_house_numbers(cast.organiser, {"level_2": 3})
    battle = arena.play(arena.battle())
    won = [side == battle.winner for side in (0, 1)]
    assert arena.records() == [(1, 1, 3) if each else (1, 0, 1) for each in won]
    gains = [(gain["experience"], gain["level_after"]) for gain in battle.gains]
    assert gains == [(3, 2) if each else (1, 1) for each in won]
    with refused("battle_over"):
        concede(cast.player, battle)
    assert not battle.actions.exclude(state="").exists()
    verdict = verify()
    assert (verdict.replayed["battles"], verdict.differences) == (1, [])


def test_a_crash_while_paying_leaves_the_battle_running_and_a_retry_pays_once(
    cast, arena, early_pay, monkeypatch
):
    battle, operation = arena.to_fight(arena.battle()), uuid4()

    def send():
        return once(operation, services.act, cast.rival, battle, 0, {"kind": "concede"})

    with monkeypatch.context() as broken:
        broken.setattr("larp.arena.battles.action_log.publish", lambda *topics: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            send()
    assert (fresh(battle).is_over, arena.records()) == (False, NOTHING)
    assert send() == send()
    assert arena.records() == [(1, 1, 2), (1, 0, 0)]


def test_conceding_at_once_earns_nothing(cast, arena):
    battle = concede(cast.rival, arena.to_fight(arena.battle()))
    assert (battle.winner, battle.gains, arena.records()) == (0, [], NOTHING)
    assert "too early" in view_of(cast.player, battle).rewards_note


def test_a_guest_and_a_battle_with_no_result_earn_nothing(cast, arena, early_pay):
    arena.players = cast.player, cast.player
    concede(
        cast.player, arena.to_fight(services.start_with_guest(cast.player, cast.ysolde, PIT)), 1
    )
    battle = arena.to_fight(arena.battle(is_shared=True))
    services.end_abandoned(cast.referee, battle, battle.number)
    assert arena.records() == NOTHING
    assert list(battle_differences(cast.campaign)) == []


def test_a_forfeit_pays_the_classic_fighter_who_stayed(cast, arena, early_pay):
    hers = classics.recruit(cast.player, cast.ysolde, "Aldith", "human", "soldier")
    his = classics.recruit(cast.rival, cast.marrow, "Borri", "dwarf", "soldier")
    challenge = arena.challenge(Terms(rules="classic"), lineup=Lineup((str(hers.uuid),)))
    battle = arena.to_fight(arena.accept(challenge, Lineup((str(his.uuid),))).battle)
    services.end_abandoned(cast.referee, battle, battle.number, forfeit=1)
    for each in (hers, his):
        each.refresh_from_db()
    assert (hers.coins, his.coins) == (120, 100)
    assert list(battle_differences(cast.campaign)) == []


def test_verify_catches_tampering(cast, arena):
    battle = arena.play(arena.battle())
    blow = battle.actions.filter(kind="attack").first()
    state = json.loads(battle.state)
    state["fighters"][0]["hp"] += 1
    action, row = ("matches_action", "id", blow.pk), ("arena_battle", "match_ptr_id", battle.pk)
    for (table, key, pk), column, value, words in [
        (row, "state", state, "another state"),
        (row, "state", {}, "cannot be read"),
        (action, "data", blow.data | {"faces": []}, "more dice"),
        (action, "data", blow.data | {"side": 1 - blow.data["side"]}, "is refused"),
        (action, "effects", blow.effects | {"events": []}, "other events"),
        (action, "data", blow.data | {"faces": [*blow.data["faces"], 6]}, "were given"),
        (row, "number", battle.number - 1, "should end at"),
        (row, "winner", 1 - battle.winner, "another result"),
        (row, "gains", [], "other rewards"),
    ]:
        with transaction.atomic(), connection.cursor() as cursor:
            sql = f"UPDATE {table} SET {column} = %s WHERE {key} = %s"
            cursor.execute(sql, [json.dumps(value), pk])
            (difference,) = battle_differences(cast.campaign)
            assert words in difference
            transaction.set_rollback(True)
