"""The pages around a battle, as a browser with no scripts uses them."""

import re
from html import unescape
from urllib.parse import urlencode

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from larp.arena.battles import services
from larp.arena.battles.lineups import muster
from larp.arena.battles.models import Battle, BattleChallenge
from larp.arena.battles.terms import Lineup, Terms
from larp.arena.stables.house import arena_settings, switch_arena
from larp.arena.stables.services import adopt
from larp.campaign.people import displays, keys
from tests.cast import browser_of
from tests.helpers import form_values, refused


def ticked(page, name):
    return re.findall(rf'name="{name}" value="([^"]+)"[^>]* checked', page.text)


def send(client, page, **changes):
    """Submit a page of teams as it stands."""
    boxes = {name: ticked(page, name) for name in re.findall(r'"checkbox" name="(\w+)"', page.text)}
    return client.post(page.request["PATH_INFO"], form_values(page) | boxes | changes)


def teams_page(cast, client, **answers):
    plan = form_values(client.get(cast.url("new-battle"))) | answers
    return client.get(f"{cast.url('battle-teams')}?{urlencode(plan)}")


def stock(cast):
    pip = adopt(cast.player, cast.ysolde, "flit", "Pip")
    return pip, adopt(cast.rival, cast.marrow, "moss", "Grub")


def seat(cast):
    return services.seat_both(cast.referee, cast.ysolde, cast.marrow, Terms(mode="hill"))


def screen_of(cast):
    screen = Client()
    screen.post("/display/", {"secret": keys.secret_of(displays.issue_display(cast.staff))})
    return screen


def test_a_newcomer_is_fighting_after_two_taps_and_a_double_tap_counts_once(cast):
    client = browser_of(cast.player)
    front = client.get(cast.url("arena"))
    action = unescape(re.search(r'action="([^"]+starters[^"]+)"', front.text)[1])
    teams = client.post(action, form_values(front), follow=True)
    assert "12 of 12 points used" in teams.text
    first, second = send(client, teams), send(client, teams)
    battle = Battle.objects.get()
    assert first.url == second.url == cast.url("battle", battle.uuid)
    assert (battle.way, battle.sides[0].character) == ("computer", cast.ysolde)


def test_a_challenge_keeps_a_team_secret_and_leads_both_to_the_field(cast):
    stock(cast)
    player, rival = browser_of(cast.player), browser_of(cast.rival)
    teams = teams_page(cast, player, way="phones", opponent=cast.marrow.uuid, mode="relic")
    url = send(player, teams).url
    challenge = BattleChallenge.objects.get()
    assert (challenge.terms.mode, challenge.is_shared) == ("relic", False)
    assert all(word in player.get(url).text for word in ("Pip", "#flit-1", "#rune-", "Withdraw"))
    for other in (rival, browser_of(cast.referee)):
        assert not re.search("Pip|#flit|#rune-", other.get(url).text)
    assert "Answer" in rival.get(cast.url("arena")).text
    send(rival, rival.get(cast.url("accept-arena-challenge", challenge.uuid, cast.marrow.uuid)))
    assert player.get(url).url == cast.url("battle", Battle.objects.get().uuid)


def test_terms_that_changed_meanwhile_are_not_accepted_and_a_challenge_can_be_declined(cast):
    pip, _ = stock(cast)
    lineup = Lineup((str(pip.uuid),))
    challenge = services.issue(cast.player, cast.ysolde, cast.marrow, Terms(), lineup=lineup)
    player, rival = browser_of(cast.player), browser_of(cast.rival)
    teams = rival.get(cast.url("accept-arena-challenge", challenge.uuid, cast.marrow.uuid))
    terms = player.get(cast.url("arena-challenge-terms", challenge.uuid))
    send(player, terms, budget=5, is_shared="on")
    page = rival.get(send(rival, teams).url).text
    assert all(words in page for words in ("changed while you", "5 points", "On one device"))
    assert page.count("Not ready") == 2
    rival.post(cast.url("call-off-arena-challenge", challenge.uuid))
    assert "was declined" in player.get(cast.url("arena-challenge", challenge.uuid)).text


def test_a_refused_team_stays_ticked_and_a_guest_gets_their_own(cast):
    client = browser_of(cast.referee)
    teams = teams_page(cast, client, way="guest", guest_name="Wren", budget=4)
    refused = send(client, teams, guest_team=["moss-3", "gnash-2"])
    assert (refused.status_code, ticked(refused, "guest_team")) == (400, ["moss-3", "gnash-2"])
    assert "5 of 4 points used" in refused.text
    send(client, refused, guest_team=["moss-3"])
    battle = Battle.objects.get()
    assert (battle.way, battle.sides[1].name) == ("guest", "Wren")


def test_bad_terms_are_shown_again_and_an_empty_stable_says_what_to_do(cast):
    client = browser_of(cast.player)
    page = teams_page(cast, client, way="phones", mode="hill")
    assert (page.status_code, form_values(page)["mode"]) == (400, "hill")
    assert "Opponent: Choose a character." in page.text
    assert "Adopt a starter team" in teams_page(cast, client).text
    page = teams_page(cast, client, rules="classic").text
    assert "Recruit a fighter" in page
    send(client, client.get(unescape(re.search(r'href="([^"]+)">Draft instead', page)[1])))
    assert Battle.objects.get().terms == Terms(rules="classic", budget=12, is_draft=True)


def test_a_referee_seats_two_without_a_look_into_their_stables(cast):
    stock(cast)
    pair = {"way": "seated", "first": cast.ysolde.uuid, "opponent": cast.marrow.uuid}
    assert teams_page(cast, browser_of(cast.player), **pair).status_code == 400
    assert "Grub" in teams_page(cast, browser_of(cast.staff), **pair).text
    referee = browser_of(cast.referee)
    teams = teams_page(cast, referee, **pair)
    assert "Grub" not in teams.text
    send(referee, teams)
    assert str(Battle.objects.get()) == "Ysolde against Marrow"


def test_a_referee_is_told_whose_stable_is_empty_and_offered_a_draft(cast):
    adopt(cast.player, cast.ysolde, "flit", "Pip")
    pair = {"way": "seated", "first": cast.ysolde.uuid, "opponent": cast.marrow.uuid}
    page = teams_page(cast, browser_of(cast.referee), **pair).text
    assert "<bdi>Marrow</bdi> has no Bogles yet" in page
    assert ("Draft instead" in page, "Start the battle" in page, "Pip" in page) == (1, 0, 0)
    with refused("invalid", "Marrow has no Bogles yet"):
        seat(cast)


def test_a_referee_is_shown_the_battle_of_an_npc_as_theirs(cast):
    keeper, terms = cast.character("Keeper"), Terms(is_draft=True)
    challenge = services.issue(cast.referee, keeper, cast.ysolde, terms, lineup=Lineup())
    services.accept(cast.player, challenge, cast.ysolde, challenge.version, Lineup())
    assert "Yours to play" in browser_of(cast.referee).get(cast.url("arena")).text
    assert "Yours to play" not in browser_of(cast.rival).get(cast.url("arena")).text


def test_a_rematch_is_offered_from_the_viewers_side(cast):
    stock(cast)
    client, url = browser_of(cast.rival), cast.url("new-battle")
    values = form_values(client.get(url, {"like": seat(cast).uuid}))
    wanted = ["shared", "hill", str(cast.marrow.uuid), str(cast.ysolde.uuid)]
    assert [values[name] for name in ("way", "mode", "character", "opponent")] == wanted
    assert client.get(url, {"like": "nonsense"}).status_code == 404


def test_the_tavern_shows_battles_beside_duels_and_no_runes(cast):
    stock(cast)
    cast.duel("SAL@a2")
    battle, screen = seat(cast), screen_of(cast)
    runes = muster(cast.ysolde, battle.terms, arena_settings(cast.campaign)).suggested().runes
    page = screen.get("/display/boards/").text
    assert runes
    assert all(words in page for words in ("tables of-2", "board-picture", "Salamander on a2"))
    assert not re.search("|".join(rf"\b{key}\b" for key in runes), page, re.IGNORECASE)
    services.act(cast.player, battle, battle.number, {"kind": "concede"}, side=0)
    services.end_abandoned(cast.referee, left := seat(cast), left.number)
    page = screen.get("/display/boards/").text
    assert "board-picture" not in page
    assert "beat <bdi>Ysolde" in page
    assert "drew with" not in page


def test_more_battles_ask_no_more_queries_of_the_front_page(cast):
    stock(cast)
    client, counts = browser_of(cast.player), []
    client.get(cast.url("arena"))
    for _ in range(2):
        seat(cast)
        with CaptureQueriesContext(connection) as queries:
            assert "Your turn" in client.get(cast.url("arena")).text
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_switched_off_nothing_shows(cast):
    stock(cast)
    seat(cast)
    client, screen = browser_of(cast.player), screen_of(cast)
    assert client.get(cast.url("more")).text.count(cast.url("arena")) == 1
    switch_arena(cast.organiser, False)
    assert "arena" not in client.get(cast.url("more")).text.lower()
    assert not re.search("board-picture|battles", screen.get("/display/boards/").text)
    for name in ("arena", "arena-rules", "all-battles", "new-battle", "battle-teams"):
        assert client.get(cast.url(name)).status_code == 404
