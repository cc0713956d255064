from fractions import Fraction
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from larp.arena.battles import services
from larp.arena.battles.terms import Lineup, Terms
from larp.arena.battles.view import glances, recent_results
from larp.arena.rules import attacks
from larp.arena.stables import services as classics
from larp.arena.stables.house import set_house_numbers, switch_arena
from larp.campaign.campaigns.models import Change
from larp.campaign.events.closing import loose_ends
from larp.campaign.live.admission import admit
from larp.campaign.people import displays, keys
from larp.campaign.sheet.alerts import sheet_alerts
from tests.arena.battles.arena import PIT, Arena, concede, fresh, state_of, view_of
from tests.cast import Script, browser_of
from tests.helpers import race, refused, stored_data

DRAFT = Terms(is_draft=True)


def test_only_the_side_to_act_is_offered_anything_or_may_do_it(cast, arena):
    battle = arena.to_fight(arena.battle())
    mover, _, after, action = arena.next_action(battle)
    waiting = arena.players[1 - battle.side_to_act]
    assert view_of(mover, battle).legal.steps
    before = stored_data()
    for viewer, code in ((waiting, "not_your_turn"), (cast.organiser, "not_your_side")):
        assert view_of(viewer, battle).legal is None
        with refused(code):
            services.act(viewer, battle, after, action)
    with refused("not_your_side"):
        concede(waiting, battle, battle.side_to_act)
    with refused("wrong_phase"):
        services.place_rest(mover, battle)
    assert stored_data() == before


def test_a_roll_is_made_once_and_cannot_be_steered_tried_again_or_undone(cast, arena):
    battle = arena.to_attack(arena.battle())
    mover, _, after, action = arena.next_action(battle)
    script, url = Script(mover), cast.url("api-battle-actions", battle)
    body, key = {"after": after, **action}, {"Idempotency-Key": str(uuid4())}

    (target,) = script.get(cast.url("api-battle", battle)).json()["legal"]["targets"]
    state = state_of(battle)
    assert Fraction(target["exact"]) == attacks.chance(state, state.fighters[target["fighter"]])
    for cheat in ({"faces": [6] * 9}, {"kind": "undo"}, {"kind": "@end"}):
        assert script.post(url, body | cheat).json()["code"] == "invalid"

    first = script.post(url, body, headers=key).json()
    assert [(step["number"], step["kind"]) for step in first["steps"]] == [(after + 1, "attack")]
    assert "against Defence" in first["steps"][0]["lines"][0]["arithmetic"]
    assert script.post(url, body, headers=key).json() == first
    for number in (after, after + 2):
        assert script.post(url, body | {"after": number}).json()["code"] == "stale"
    assert fresh(battle).number == after + 1


def test_of_racing_actions_one_counts_and_racing_concessions_pay_once(racing_cast):
    arena = Arena(racing_cast)
    set_house_numbers(racing_cast.organiser, {"earning_round": 1})
    battle = arena.to_attack(arena.battle())
    attack = arena.next_action(battle)
    results = race(*[lambda: services.act(*attack)] * 3)
    assert sorted(getattr(each, "code", "done") for each in results) == ["done", "stale", "stale"]

    results = race(*(lambda each=each: concede(each, battle) for each in arena.players * 2))
    assert [getattr(each, "code", "") for each in results].count("battle_over") == 3
    assert [battles for battles, _, _ in arena.records()] == [1, 1]
    assert fresh(battle).number == battle.number + 2


def test_unplayed_runes_are_seen_only_by_their_side(cast, arena):
    battle = arena.battle()
    for viewer, hands in [
        (cast.player, [["mend"], None]),
        (cast.rival, [None, ["ward"]]),
        (cast.organiser, [None, None]),
    ]:
        seen = Script(viewer).get(cast.url("api-battle", battle), {"since": -1}).json()
        assert [side.pop("runes") for side in seen["sides"]] == hands
        del seen["runes"]
        assert not any(word in str(seen).lower() for word in ("mend", "ward'"))
    (glance,) = glances(cast.campaign)
    assert not any(word in repr(glance.state) for word in ("'mend'", "'ward'"))

    shared = arena.battle(is_shared=True)
    shown = [side.runes is not None for side in view_of(cast.player, shared).sides]
    assert shown == [side == shared.side_to_act for side in (0, 1)]
    with refused("invalid", "say which"):
        concede(cast.player, shared)


def test_a_battle_keeps_its_cards_and_numbers(cast, arena):
    knight = classics.recruit(cast.player, cast.ysolde, "Aldith", "human", "soldier")
    knight = classics.buy(cast.player, knight, "axe")
    lineup, terms = Lineup((str(knight.uuid),)), Terms(rules="classic")
    battles = arena.battle(), services.start_with_guest(cast.player, cast.ysolde, terms, lineup)
    before = [state_of(each) for each in battles]

    classics.equip(cast.player, knight, "axe", is_equipped=False)
    set_house_numbers(cast.organiser, {"thump_hp_1": 2, "axe_damage": 1, "round_limit": 5})
    assert [state_of(each) for each in battles] == before
    assert before[1].fighters[0].card.damage_text == "3d6!"
    assert state_of(arena.to_fight(battles[0])).fighters[0].hp > 2
    assert state_of(arena.battle()).fighters[0].hp == 2


def test_a_referee_ends_only_what_has_stood_still_and_is_not_their_own(cast, arena):
    battle = arena.to_fight(arena.battle())
    assert loose_ends(cast.staff, cast.event()).unfinished["battles"] == [battle]
    with refused("stale"):
        services.end_abandoned(cast.referee, battle, battle.number - 1)
    with refused("forbidden"):
        services.end_abandoned(cast.player, battle, battle.number, 1)
    own = services.start_with_guest(cast.staff, cast.character("Sun", cast.staff), DRAFT)
    with refused("own_battle"):
        services.end_abandoned(cast.staff, own, 0, 1)

    ended = services.end_abandoned(cast.referee, battle, battle.number)
    assert (ended.winner, recent_results(cast.campaign, 3)) == (None, [battle])
    with refused("battle_over", "no result"):
        concede(cast.player, battle)
    assert services.end_abandoned(cast.referee, own, 0, forfeit=0).winner == 1


def test_each_action_wakes_those_who_watch(cast, arena):
    battle = arena.battle()
    Change.objects.all().delete()
    services.act(*arena.next_action(battle))
    sheets = {str(cast.ysolde.uuid), str(cast.marrow.uuid)}
    topics = set(Change.objects.values_list("topic", flat=True))
    assert topics == {battle.topic, "arena", "arena-boards", *sheets}


def test_the_display_may_follow_the_arena_but_no_challenge(cast, arena):
    screen, challenge = Client(), arena.challenge()
    secret = keys.secret_of(displays.issue_display(cast.staff))
    screen.post(reverse("follow-display"), {"secret": secret})

    def listen(client, topics):
        cookies = "; ".join(f"{name}={each.value}" for name, each in client.cookies.items())
        headers = [(b"host", b"testserver"), (b"cookie", cookies.encode())]
        scope = {"method": "GET", "path": "/live/camp/", "headers": headers}
        return admit(scope | {"query_string": f"topics={topics}".encode()}, "camp")[1]

    assert listen(screen, "arena,arena-boards") == {"arena", "arena-boards"}
    assert listen(browser_of(cast.rival), challenge.topic) == {challenge.topic}
    for client, topic in ((screen, challenge.topic), (Client(), "arena")):
        with refused("not_authenticated"):
            listen(client, topic)


@pytest.mark.any_database
def test_switched_off_nothing_shows_and_nothing_is_lost(cast, arena):
    battle, challenge = arena.battle(), arena.challenge()
    script, url = Script(cast.player), cast.url("api-battle", battle)
    before = script.get(url).json()

    campaign = switch_arena(cast.organiser, False)
    replies = [
        *map(script.get, (url, cast.url("api-battles"), cast.url("api-arena-challenges"))),
        script.post(cast.url("api-battle-actions", battle), {"after": 0, "kind": "concede"}),
        script.post(cast.url("api-arena-call-off", challenge)),
    ]
    assert {reply.status_code for reply in replies} == {404}
    assert (glances(campaign), sheet_alerts(campaign, cast.ysolde).first) == ([], None)
    cast.staff.campaign.arena_is_on = False
    assert loose_ends(cast.staff, cast.event()).unfinished["battles"] == []
    with refused("not_found"):
        services.start_against_computer(cast.staff, None, PIT)

    switch_arena(cast.organiser, True)
    assert script.get(url).json() == before
