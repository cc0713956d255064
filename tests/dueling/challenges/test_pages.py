"""The challenge's pages and API, where they add something to the services."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dueling.challenges import services
from dueling.challenges.web.forms import TermsForm
from dueling.duels.terms import Terms
from dueling.rules import TRADITIONS
from dueling.traditions.services import create_tradition
from larp.campaign.campaigns.feed import EVERYONE
from larp.campaign.campaigns.models import Change
from larp.campaign.characters.roster import edit_character
from larp.campaign.events.days import current_day
from larp.campaign.ledger.services import reverse, spend
from tests.cast import Script, browser_of
from tests.challenges import agreed, confirm
from tests.helpers import form_values


def test_a_script_takes_a_challenge_to_its_duel(cast):
    white, black = Script(cast.player), Script(cast.rival)
    pair = {"challenger": cast.marrow.uuid, "challenged": cast.ysolde.uuid}
    challenge = black.post(cast.url("api-challenges"), pair).json()["id"]
    reply = white.post(cast.url("api-challenge-terms", challenge), {"clock_seconds": 60}).json()
    for script in (white, black):
        body = {"version": reply["progress"]["version"]}
        reply = script.post(cast.url("api-accept-challenge", challenge), body).json()
    day = reply["progress"]["praxis"]["game_day"]
    for script, character, card in ((white, cast.ysolde, 19), (black, cast.marrow, 19)):
        body = {"character": character.uuid, "fatigue": card, "game_day": day}
        reply = script.post(cast.url("api-confirm-card", challenge), body).json()
    assert reply["progress"]["praxis"]["bones_short"] == 2
    opening = cast.url("api-open-challenge", challenge)
    assert white.post(opening, {}).json()["message"] == "The Praxis needs 2 more bones."
    assert white.post(opening, {"waiver": "Please"}).status_code == 403
    reply = Script(cast.referee).post(opening, {"waiver": "It is late"}).json()
    assert (reply["state"], reply["progress"]) == ("opened", None)
    assert white.get(cast.url("api-duel", reply["duel"])).json()["status"] == "muster"


def test_a_ban_tells_nothing_of_a_secret_formula(cast):
    challenge = services.issue(cast.player, cast.ysolde, cast.marrow)
    services.set_terms(cast.rival, challenge, Terms(banned_codes=("DRA", "IMP")))
    for viewer in (cast.player, cast.referee):
        for name in ("challenge", "api-challenge", "challenge-terms"):
            text = browser_of(viewer).get(cast.url(name, challenge)).text
            assert "Dragon" not in text
            assert '"DRA"' not in text
            assert name == "challenge-terms" or "Banned: Imp, 1 that you have not met" in text
    script, url = Script(cast.referee), cast.url("api-challenge-terms", challenge)
    secret, absent = (script.post(url, {"banned_codes": [code]}) for code in ("DRA", "ZZZ"))
    assert (secret.status_code, secret.text.replace("DRA", "ZZZ")) == (400, absent.text)


def test_a_player_sees_only_their_own_numbers(cast):
    spend(cast.rival, cast.marrow, "fatigue", 11)
    challenge = agreed(cast)
    assert "17 available" in browser_of(cast.referee).get(cast.url("challenge", challenge)).text
    client = browser_of(cast.player)
    assert "17 available" not in client.get(cast.url("challenge", challenge)).text
    assert (
        client.get(cast.url("api-challenge", challenge)).json()["progress"]["praxis"]["bones_short"]
        == 12
    )


@pytest.mark.parametrize(
    "terms",
    [
        Terms(),
        Terms(clock_seconds=600, increment_seconds=5, is_ranked=True, stake_story="A song"),
        Terms(clock_seconds=100, max_summons=0, level_pools=True, banned_codes=("SAL",)),
    ],
)
def test_the_terms_form_gives_back_what_it_was_given(cast, terms):
    challenge = services.record(cast.staff, cast.marrow, cast.ysolde, terms)
    values = form_values(browser_of(cast.staff).get(cast.url("challenge-terms", challenge)))
    ticked = {"banned_codes": values.get("banned_codes", "").split()}
    form = TermsForm(cast.player, values | ticked)
    assert form.is_valid(), form.errors
    assert form.terms() == terms


def test_a_referee_opens_a_duel_of_npcs_with_two_forms(cast):
    client, first, second = browser_of(cast.referee), cast.character("A"), cast.character("B")
    values = form_values(client.get(cast.url("new-challenge"), follow=True))
    values |= {"challenger": f"{first.uuid} bones", "challenged": f"{second.uuid} bones"}
    page = client.post(cast.url("record-challenge"), values, follow=True)
    url = cast.url("confirm-cards", page.context["challenge"])
    cards = {"game_day": current_day(cast.campaign).uuid, "then_open": "yes"}
    cards |= {f"card-{first.uuid}": 4, f"card-{second.uuid}": 21}
    failed = client.post(url, cards)
    assert "can show from 0 to 20" in failed.text
    assert form_values(failed)[f"card-{first.uuid}"] == "4"
    assert cast.total("fatigue", first) == 0
    board = client.post(url, cards | {f"card-{second.uuid}": 2}, follow=True)
    assert (board.resolver_match.url_name, cast.total("fatigue", first)) == ("duel", 4)


def test_a_shortfall_offers_each_remedy(cast):
    challenge = confirm(cast.rival, agreed(cast), cast.marrow, 27)
    confirm(cast.player, challenge, cast.ysolde, 19)
    text = browser_of(cast.player).get(cast.url("challenge", challenge)).text
    for words in (
        "needs 10 more bones",
        "An assistant",
        "An item",
        "A waiver",
        "A lower requirement",
    ):
        assert words in text


def test_the_sheet_and_the_closing_list_challenges_at_a_flat_cost(cast):
    def sheet():
        with CaptureQueriesContext(connection) as queries:
            return client.get(cast.url("sheet", cast.ysolde)).text, len(queries)

    client = browser_of(cast.player)
    _, cost = sheet()
    services.issue(cast.rival, cast.marrow, cast.ysolde)
    services.ask(cast.referee, agreed(cast, white=cast.character("Sexton")), cast.ysolde)
    cast.duel()
    text, later_cost = sheet()
    for words in ("Challenged by <bdi>Marrow", "Asked to assist", "Dueling <bdi>Marrow"):
        assert words in text
    assert later_cost == cost
    closing = browser_of(cast.staff).get(cast.url("close-event", cast.event()))
    assert "Ysolde</bdi> is to set the terms" in closing.text


def test_a_stale_card_figure_does_not_bring_back_a_spend_that_was_undone(cast):
    challenge, referee = agreed(cast), browser_of(cast.referee)
    entry = spend(cast.player, cast.ysolde, "fatigue", 7)
    sent = {f"{name}-{cast.ysolde.uuid}": "7" for name in ("card", "offered")}
    page = referee.get(cast.url("challenge", challenge)).text
    assert f'name="offered-{cast.ysolde.uuid}" value="7"' in page
    reverse(cast.player, entry)
    sent |= {"game_day": current_day(cast.campaign).uuid}

    def send(client):
        address = cast.url("confirm-cards", challenge)
        return client.post(address, sent | {"operation_id": uuid4()}).text

    page = send(referee)
    assert "The sheet changed after you looked" in page
    assert 'value="7"' not in page
    assert "The sheet changed" not in send(browser_of(cast.rival))
    assert not cast.ysolde.entries.filter(kind="card_check").exists()


def test_a_death_a_rename_and_a_changed_tradition_wake_every_page(cast):
    def wakes(service, *arguments):
        Change.objects.all().delete()
        service(cast.staff, *arguments)
        return Change.objects.filter(topic=EVERYONE).exists()

    assert wakes(edit_character, cast.marrow, {"name": "Marrow the Late"})
    assert wakes(edit_character, cast.marrow, {"status": "dead"})
    assert not wakes(edit_character, cast.marrow, {"status": "dead", "staff_notes": "Buried"})
    assert wakes(create_tradition, TRADITIONS["arcane"].to_json() | {"name": "Ours"})
