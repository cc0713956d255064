from dataclasses import replace

import pytest

from larp.arena.battles import services
from larp.arena.battles.models import Battle
from larp.arena.battles.queries import get_challenge, open_challenges, sides_of
from larp.arena.battles.terms import Lineup, Terms
from larp.arena.stables.services import adopt, change_fighter
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.services import update_character
from larp.campaign.people.members import add_member
from larp.campaign.sheet.alerts import sheet_alerts
from tests.arena.battles.arena import PIT, concede, fresh, state_of
from tests.cast import Script
from tests.helpers import refused, stored_data

DRAFT = Terms(is_draft=True)


def calls(cast, character):
    alerts = sheet_alerts(cast.campaign, character)
    shown = filter(None, [alerts.first, *alerts.folded])
    return [(each.route, each.name, each.is_urgent) for each in shown]


def test_a_battle_opens_when_both_have_accepted_and_each_sheet_follows(cast, arena):
    challenge = arena.challenge()
    assert challenge.battle is None
    assert calls(cast, cast.ysolde) == [("arena-challenge", "Marrow", False)]
    assert calls(cast, cast.marrow) == [("arena-challenge", "Ysolde", True)]

    battle = arena.accept(challenge).battle
    assert [each.name for each in state_of(battle).fighters] == ["Pip", "Grub"]
    assert calls(cast, cast.ysolde) == [("battle", "Marrow", battle.side_to_act == 0)]
    assert calls(cast, cast.marrow) == [("battle", "Ysolde", battle.side_to_act == 1)]
    with refused("not_pending"):
        arena.accept(challenge)

    concede(cast.player, battle)
    arena.against_computer()
    assert calls(cast, cast.ysolde) == []


@pytest.mark.parametrize(("terms", "is_shared"), [(replace(PIT, mode="hill"), False), (PIT, True)])
def test_changed_terms_need_accepting_again(cast, arena, terms, is_shared):
    old = arena.challenge()
    assert services.set_terms(cast.rival, old, PIT, False).has_accepted(cast.ysolde)
    new = services.set_terms(cast.rival, old, terms, is_shared)
    with refused("terms_changed"):
        services.accept(cast.player, old, cast.ysolde, old.version, arena.hers)
    assert arena.accept(new).battle is None
    battle = services.accept(cast.player, new, cast.ysolde, new.version, arena.hers).battle
    assert (battle.terms, battle.way == "shared") == (terms, is_shared)


def test_a_team_that_no_longer_stands_must_be_chosen_again(cast, arena):
    challenge = arena.challenge()
    change_fighter(cast.player, arena.pip, is_retired=True)
    challenge = arena.accept(challenge)
    assert challenge.is_pending
    assert [challenge.has_accepted(each) for each in (cast.ysolde, cast.marrow)] == [False, True]


def test_a_bad_lineup_is_refused_by_field_and_changes_nothing(cast, arena):
    more = [str(adopt(cast.rival, cast.marrow, "moss").uuid) for _ in range(2)]
    challenge, grub = arena.challenge(), arena.his.fighters
    before = stored_data()
    for lineup, field, words in [
        (Lineup(), "team", "at least one"),
        (arena.hers, "team", "not Marrow's"),
        (Lineup(("thump-3",)), "team", "not Marrow's"),
        (Lineup(grub * 2), "team", "only once"),
        (Lineup((*grub, *more)), "team", "costs 3"),
        (Lineup(grub, ("fury",)), "runes", "not hold the rune Fury"),
        (Lineup(grub, ("edge", "edge")), "runes", "that many"),
    ]:
        with refused("invalid", words) as caught:
            arena.accept(challenge, lineup)
        assert list(caught.value.fields) == [field]
    assert stored_data() == before


@pytest.mark.parametrize(
    ("role", "state"), [("player", "withdrawn"), ("rival", "declined"), ("referee", "cancelled")]
)
def test_calling_off(cast, arena, role, state):
    challenge = arena.challenge()
    with refused("already_challenged"):
        services.issue(cast.rival, cast.marrow, cast.ysolde, PIT)
    assert services.call_off(getattr(cast, role), challenge).state == state
    with refused("not_pending"):
        arena.accept(challenge)


def test_a_lineup_is_its_own_sides_secret_and_a_bystander_sees_no_challenge(cast, arena):
    challenge = arena.challenge()
    for viewer in (cast.player, cast.rival, cast.organiser):
        for url in (cast.url("api-arena-challenge", challenge), cast.url("api-arena-challenges")):
            text = Script(viewer).get(url).text
            assert str(challenge.uuid) in text
            assert (str(arena.pip.uuid) in text or "mend" in text) == (viewer is cast.player)
    peek = Script(cast.rival).get(cast.url("api-arena-muster"), {"character": cast.ysolde.uuid})
    assert peek.status_code == 400
    bystander = Viewer.of(add_member(cast.staff, "Bea"))
    assert not open_challenges(bystander)
    with refused("not_found"):
        get_challenge(bystander, challenge.uuid)


def test_nobody_enters_anothers_character(cast, arena):
    challenge = arena.challenge()
    for viewer in (cast.player, cast.organiser):
        with refused("not_your_side"):
            services.accept(viewer, challenge, cast.marrow, challenge.version, arena.his)
        for start in (services.start_against_computer, services.start_with_guest):
            with refused("not_your_character"):
                start(viewer, cast.marrow, PIT)
    with refused("forbidden"):
        services.seat_both(cast.player, cast.ysolde, cast.marrow, PIT)
    with refused("own_battle"):
        services.seat_both(cast.staff, cast.character("Sunniva", cast.staff), cast.marrow, DRAFT)
    with refused("invalid", "of their own"):
        services.issue(cast.player, cast.ysolde, cast.character("Twin", cast.player), PIT)
    assert not Battle.objects.exists()


def test_who_acts_for_which_side_in_each_way_to_play(cast, arena):
    def sides(battle):
        return [sides_of(each, battle) for each in (*arena.players, cast.referee, cast.organiser)]

    npc, both = cast.character("Tallow Knight"), [0, 1]
    from_npc = services.issue(cast.referee, npc, cast.marrow, DRAFT, lineup=Lineup())
    seated = services.seat_both(cast.referee, cast.ysolde, cast.marrow, PIT)
    assert sides(arena.battle()) == [[0], [1], [], []]
    assert sides(arena.battle(is_shared=True)) == [both, both, [], []]
    assert sides(seated) == [both, both, both, []]
    assert sides(arena.accept(from_npc, Lineup()).battle) == [[], [1], [0], [0]]
    assert sides(services.start_with_guest(cast.player, cast.ysolde, PIT)) == [both, [], [], []]
    assert sides(arena.against_computer()) == [[0], [], [], []]
    assert sides(services.start_against_computer(cast.referee, None, PIT)) == [[], [], [0], []]


def test_a_team_is_only_of_ones_own_working_fighters_each_once(cast, arena):
    retired = change_fighter(cast.player, adopt(cast.player, cast.ysolde, "flit"), is_retired=True)
    for other in (arena.pip, retired, arena.grub):
        with refused("invalid", "team"):
            arena.challenge(lineup=Lineup((str(arena.pip.uuid), str(other.uuid))))


def test_a_referee_learns_nothing_of_a_stable_by_naming_a_team(cast, arena):
    for runes in (("mend",), ("fury",)):
        with refused("forbidden", "Only staff"):
            lineup = replace(arena.hers, runes=runes)
            services.seat_both(cast.referee, cast.ysolde, cast.marrow, PIT, lineup)
    battle = services.seat_both(cast.staff, cast.ysolde, cast.marrow, PIT, arena.hers)
    assert state_of(battle).hands[0] == ["mend"]


def test_an_acceptance_lapses_when_the_character_changes_player(cast, arena):
    challenge, heir = arena.challenge(is_shared=True), Viewer.of(add_member(cast.staff, "Hal"))
    update_character(cast.staff, cast.ysolde, {"player": heir.member})
    assert arena.accept(challenge).battle is None
    assert calls(cast, cast.ysolde) == [("arena-challenge", "Marrow", True)]
    assert services.accept(heir, challenge, cast.ysolde, challenge.version, arena.hers).battle


@pytest.mark.parametrize("code", ["one_player", "not_active"])
def test_a_challenge_cannot_open_once_its_challenger_is_the_rivals_or_dead(cast, arena, code):
    challenge = arena.challenge()
    change = {"player": cast.rival.member} if code == "one_player" else {"status": "dead"}
    update_character(cast.staff, cast.ysolde, change)
    with refused(code):
        arena.accept(challenge)
    assert not services.call_off(cast.rival, challenge).is_pending


def test_battles_go_with_the_character_and_free_their_old_player(cast, arena, monkeypatch):
    monkeypatch.setattr("larp.arena.battles.services.MOST_BATTLES_ALONE", 2)
    battles = arena.against_computer(), services.start_with_guest(cast.player, cast.ysolde, PIT)
    update_character(cast.staff, cast.ysolde, {"player": cast.rival.member})
    sides = [[sides_of(each, fresh(battle)) for each in arena.players] for battle in battles]
    assert sides == [[[], [0]], [[], [0, 1]]]
    for _ in range(2):
        assert sides_of(cast.player, services.start_with_guest(cast.player, None, PIT)) == [0, 1]


def test_limits(cast, arena, monkeypatch):
    monkeypatch.setattr("larp.arena.battles.services.MOST_BATTLES_ALONE", 1)
    monkeypatch.setattr("larp.arena.battles.services.MOST_CHALLENGES", 1)
    battle, _ = arena.against_computer(), arena.challenge()
    with refused("too_many_battles"):
        services.start_with_guest(cast.player, None, PIT)
    with refused("too_many_challenges"):
        services.issue(cast.player, cast.ysolde, cast.character("Wren", cast.rival), PIT)
    concede(cast.player, battle)
    assert services.start_with_guest(cast.player, None, PIT).title == "Pat against Guest"
