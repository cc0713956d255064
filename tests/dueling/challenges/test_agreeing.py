from dataclasses import replace

import pytest

from dueling import rules
from dueling.challenges import services
from dueling.challenges.queries import get_challenge, open_challenges
from dueling.duels import services as duels
from dueling.duels.loaded import LoadedDuel
from dueling.duels.terms import Terms
from dueling.traditions.services import create_tradition, update_tradition
from larp.campaign.characters.roster import edit_character
from larp.campaign.ledger.services import adjust
from tests.challenges import accept, agreed, seen
from tests.helpers import refused


@pytest.fixture
def challenge(cast):
    return services.issue(cast.rival, cast.marrow, cast.ysolde)


def test_it_always_says_who_must_act_and_the_challenger_plays_black(cast, challenge):
    def next_step():
        return seen(cast.rival, challenge).next_step

    assert next_step() == "Ysolde must set the terms."
    with refused("no_terms"):
        accept(cast.rival, challenge)
    with refused("not_your_side"):
        services.set_terms(cast.rival, challenge, Terms())
    services.set_terms(cast.player, challenge, Terms(clock_seconds=300))
    assert next_step() == "Marrow must accept the terms."
    with refused("not_your_side"):
        services.accept(cast.rival, challenge, seen(cast.rival, challenge).version, "white")
    with refused("not_accepted", "Marrow must first"):
        services.waive(cast.referee, challenge, "Hurry")
    accept(cast.rival, challenge)
    assert next_step() == "Ysolde and Marrow must confirm their Fatigue."
    duel = services.waive(cast.referee, challenge, "Hurry").duel
    assert (duel.white, duel.black) == (cast.ysolde, cast.marrow)
    assert LoadedDuel(duel).terms == Terms(clock_seconds=300)
    assert "Remy waives the Praxis: Hurry" in LoadedDuel(duel).now.text


@pytest.mark.parametrize("change", ["terms", "pool", "bones", "tradition"])
def test_any_change_cancels_acceptances_and_refuses_the_old_version(cast, monkeypatch, change):
    challenge = agreed(cast)
    old = seen(cast.rival, challenge).version
    if change == "terms":
        services.set_terms(cast.player, challenge, Terms(stake_amount=9))
    elif change == "pool":
        services.choose_pool(cast.player, challenge, "white", "mana")
    elif change == "bones":
        adjust(cast.staff, cast.ysolde, "bones", 9, "A find")
    else:
        edited = replace(rules.TRADITIONS["arcane"], stalemate="loss")
        monkeypatch.setattr("dueling.challenges.agreement.get_tradition", lambda *_: edited)
    undecided = ["black"] if change == "terms" else ["white", "black"]
    assert seen(cast.rival, challenge).standing.undecided == undecided
    with refused("terms_changed"):
        services.accept(cast.rival, challenge, old)
    with refused("not_accepted"):
        services.waive(cast.referee, challenge, "Hurry")


def test_a_retired_tradition_can_be_kept_but_not_chosen(cast):
    row = create_tradition(cast.staff, rules.TRADITIONS["arcane"].to_json() | {"name": "Old"})
    terms = Terms(tradition=str(row.uuid))
    challenge = agreed(cast, tradition=terms.tradition)
    update_tradition(cast.staff, row, is_retired=True)
    services.set_terms(cast.player, challenge, replace(terms, max_summons=3))
    services.set_terms(cast.player, challenge, Terms())
    with refused("invalid", "retired"):
        services.set_terms(cast.player, challenge, terms)


def test_the_same_terms_again_cancel_nothing(cast):
    challenge = services.set_terms(cast.player, agreed(cast), Terms())
    assert seen(cast.rival, challenge).stage == "praxis"


@pytest.mark.parametrize(
    ("who", "state"), [("rival", "withdrawn"), ("player", "declined"), ("referee", "cancelled")]
)
def test_calling_it_off(cast, challenge, who, state):
    assert services.call_off(getattr(cast, who), challenge).state == state
    assert list(open_challenges(cast.referee)) == []
    with refused("not_pending", state):
        services.set_terms(cast.player, challenge, Terms())


def test_who_cannot_be_challenged(cast, challenge):
    with refused("already_challenged"):
        services.issue(cast.player, cast.ysolde, cast.marrow)
    with refused("invalid", "of their own"):
        services.issue(cast.player, cast.ysolde, cast.character("Twin", cast.player))
    for hidden in (cast.character("Lurker"), cast.character("Gone", cast.rival, status="dead")):
        with refused("invalid", "Choose an active character"):
            services.issue(cast.player, cast.ysolde, hidden)
    with refused("not_found"):
        get_challenge(cast.player, agreed(cast, white=cast.character("Sexton")).uuid)


def test_a_duelist_who_dies_stops_it(cast):
    challenge = agreed(cast)
    edit_character(cast.staff, cast.marrow, {"status": "dead"})
    with refused("cannot_be_played", "Marrow is dead"):
        services.waive(cast.referee, challenge, "Hurry")


def test_the_warning_starts_past_ten_and_levelling_ends_it(cast):
    adjust(cast.staff, cast.marrow, "bones", 2, "A find")
    challenge = agreed(cast)
    assert seen(cast.player, challenge).warning == ""
    adjust(cast.staff, cast.marrow, "bones", 1, "A find")
    for viewer in (cast.player, cast.rival, cast.referee):
        assert "differ by 11, in favour of Marrow" in seen(viewer, challenge).warning
    services.choose_pool(cast.player, challenge, "white", "mana")
    services.set_terms(cast.player, challenge, Terms(level_pools=True, tradition="running"))
    progress = seen(cast.rival, accept(cast.referee, challenge))
    assert (progress.warning, [side.pool for side in progress.sides]) == ("", [18, 18])
    duel = services.waive(cast.referee, challenge, "Hurry").duel
    assert LoadedDuel(duel).now.pool_left == {"white": 18, "black": 18}


def test_in_ranked_play_the_higher_rank_counts_as_the_challenged(cast):
    duels.end_duel(cast.referee, cast.duel_on(Terms(is_ranked=True)), 0, "resignation", "white")
    challenge = services.issue(cast.player, cast.ysolde, cast.marrow, draws_on="mana")
    assert challenge.white == cast.marrow
    challenge = services.set_terms(cast.rival, challenge, Terms(is_ranked=True))
    assert (challenge.white, challenge.white_draws_on) == (cast.ysolde, "mana")
    assert not challenge.is_by_lot
    # Marrow set the terms as White, and has yet to see that he would play Black.
    assert seen(cast.rival, challenge).standing.undecided == ["white", "black"]
    assert services.call_off(cast.player, challenge).state == "withdrawn"


def test_equal_ranks_draw_one_lot_however_often_they_ask(cast, monkeypatch):
    lots = iter([cast.marrow, cast.ysolde])
    monkeypatch.setattr("secrets.choice", lambda _: next(lots))
    challenge = services.issue(cast.rival, cast.marrow, cast.ysolde, is_ranked=True)
    assert (challenge.white, challenge.is_by_lot) == (cast.marrow, True)
    assert services.set_terms(cast.rival, challenge, Terms()).white == cast.ysolde
    assert services.set_terms(cast.player, challenge, Terms(is_ranked=True)).white == cast.marrow
    services.call_off(cast.player, challenge)
    challenge = agreed(cast, is_ranked=True)
    assert challenge.white == cast.marrow
    services.waive(cast.referee, challenge, "Hurry")
    assert agreed(cast, is_ranked=True).white == cast.ysolde


def test_an_arranged_pairing_is_fixed(cast):
    challenge = services.arrange(cast.referee, cast.ysolde, cast.marrow, Terms(), "bones")
    assert seen(cast.player, challenge).stage == "praxis"
    with refused("arranged"):
        services.call_off(cast.rival, challenge)
    with refused("arranged"):
        services.set_terms(cast.player, challenge, Terms(stake_amount=1))
    with refused("arranged"):
        services.choose_pool(cast.player, challenge, "white", "mana")
    assert not services.cancel(cast.referee, challenge).is_pending


def test_a_referee_is_only_a_duelist_in_a_challenge_of_their_own(cast):
    own, npc = cast.character("Sunniva", cast.referee), cast.character("Sexton")
    with refused("own_duel"):
        services.record(cast.referee, own, npc, Terms())
    challenge = services.issue(cast.referee, own, npc)
    with refused("own_duel"):
        services.set_terms(cast.referee, challenge, Terms())
    services.set_terms(cast.staff, challenge, Terms())
    assert seen(cast.staff, accept(cast.referee, challenge)).standing.undecided == ["white"]
    with refused("own_duel"):
        services.waive(cast.referee, accept(cast.staff, challenge), "Mine")
