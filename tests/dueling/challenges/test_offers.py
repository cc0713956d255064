"""A friendly on the usual terms, which one tap offers and another starts."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dueling.challenges import services
from dueling.challenges.alerts import challenge_alerts
from dueling.challenges.models import Challenge
from dueling.duels.loaded import LoadedDuel
from dueling.duels.terms import Terms
from larp.campaign.desk.services import check_in
from larp.campaign.events.services import open_event
from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.services import adjust, spend
from larp.campaign.ledger.stocks import give_item
from larp.campaign.registrations.models import Registration
from tests.cast import Script, browser_of
from tests.challenges import seen
from tests.helpers import form_values, refused


@pytest.fixture
def offer(cast):
    return services.offer(cast.rival, cast.marrow, cast.ysolde)


def play(viewer, challenge):
    return services.accept_and_open(viewer, challenge, seen(viewer, challenge).version)


def offers_to(cast, character):
    return [each.id for each in challenge_alerts(cast.campaign, character) if each.offer]


def test_it_opens_by_the_praxis_once_the_challenged_accepts_and_costs_nothing(cast, offer):
    entries = Entry.objects.count()
    assert (offers_to(cast, cast.ysolde), offers_to(cast, cast.marrow)) == ([offer.uuid], [])
    assert play(cast.rival, offer).duel is None
    with refused("not_accepted", "Ysolde must first"):
        services.perform(cast.rival, offer)
    with refused("not_your_side"):
        services.accept_and_open(cast.rival, offer, seen(cast.rival, offer).version, "white")
    game = LoadedDuel(play(cast.player, offer).duel)
    assert (game.duel.white, game.duel.black, game.terms) == (cast.ysolde, cast.marrow, Terms())
    assert "The Praxis opens the duel." in game.now.text
    assert Entry.objects.count() == entries


def test_tired_duelists_are_left_at_the_praxis_and_no_item_is_spent_for_them(cast, offer):
    spend(cast.player, cast.ysolde, "fatigue", 19)
    spend(cast.rival, cast.marrow, "fatigue", 19)
    fork = give_item(cast.staff, cast.ysolde, "Tuning fork", "", 2, True)
    assert play(cast.player, offer).duel is None
    assert seen(cast.player, offer).next_step == "The Praxis needs 2 more bones."
    assert [item.left for item in seen(cast.player, offer).items] == [2]
    assert services.use_item(cast.player, offer, fork.uuid).duel


def test_other_terms_need_the_challengers_own_acceptance(cast, offer):
    services.set_terms(cast.player, offer, Terms(stake_amount=5))
    assert play(cast.player, offer).duel is None
    assert seen(cast.rival, offer).next_step == "Marrow must accept the terms."
    assert not seen(cast.rival, offer).is_offered
    assert offers_to(cast, cast.marrow) == []


def test_a_changed_budget_takes_the_offer_off_the_sheet(cast, offer):
    version = seen(cast.player, offer).version
    adjust(cast.staff, cast.marrow, "bones", 9, "A find")
    assert offers_to(cast, cast.ysolde) == []
    with refused("terms_changed"):
        services.accept_and_open(cast.player, offer, version)


def test_many_offers_cost_a_sheet_no_more_than_one(cast, offer):
    def cost():
        with CaptureQueriesContext(connection) as queries:
            assert len(offers_to(cast, cast.ysolde)) == 1
        return len(queries)

    before = cost()
    for name in ("Sexton", "Verger"):
        services.offer(cast.referee, cast.character(name), cast.ysolde)
    assert cost() == before


def test_a_referee_who_sets_terms_accepts_for_nobody(cast):
    challenge = services.issue(cast.rival, cast.marrow, cast.ysolde)
    services.set_terms(cast.referee, challenge, Terms(stake_amount=5))
    assert seen(cast.referee, challenge).standing.undecided == ["white", "black"]


def test_two_who_tap_each_other_meet_at_one_challenge(cast, offer):
    client, url = browser_of(cast.player), cast.url("offer-friendly")
    values = form_values(client.get(url)) | {"challenged": cast.marrow.uuid}
    assert "Accept and play" in client.post(url, values, follow=True).text
    assert Challenge.objects.get() == offer


def test_the_opponents_are_other_players_with_those_at_the_event_first(cast):
    def listed():
        page = browser_of(cast.rival).get(cast.url("offer-friendly")).text
        return re.findall(r'(?:<h2>|name="challenged"[^>]*><bdi>)([^<]+)', page)

    cast.character("Abel", cast.referee)
    cast.character("Lurker")
    assert listed() == ["Opponents", "Abel", "Ysolde"]
    event = cast.event()
    Registration.objects.create(event=event, player=cast.player.member, character=cast.ysolde)
    open_event(cast.staff, event)
    check_in(cast.staff, event, cast.rival.member, cast.marrow)
    assert listed() == [f"At {event}", "Ysolde", "Everyone else", "Abel"]


def test_a_script_offers_and_another_plays(cast):
    pair = {"challenger": cast.marrow.uuid, "challenged": cast.ysolde.uuid, "is_offer": True}
    black, url = Script(cast.rival), cast.url("api-challenges")
    assert "is_ranked" in black.post(url, pair | {"is_ranked": True}).json()["fields"]
    offered = black.post(url, pair).json()
    body = {"version": offered["progress"]["version"], "then_open": True}
    reply = Script(cast.player).post(cast.url("api-accept-challenge", offered["id"]), body).json()
    assert black.get(cast.url("api-duel", reply["duel"])).json()["status"] == "muster"
