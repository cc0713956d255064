import re

import pytest
from django.test import Client

from larp.campaign.campaigns import feed
from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.cabals import create_cabal
from larp.campaign.characters.models import Character
from larp.campaign.ledger import services as ledger
from larp.campaign.ledger import stocks
from tests.cast import browser_of

AS_A_BROWSER = {"Accept": "text/html,*/*"}


@pytest.mark.parametrize(("path", "days"), [("/c/camp/me/", 365), ("/", 14), ("/in/", 365)])
def test_a_kept_page_is_cached_and_the_same_for_everyone(cast, path, days):
    phones = browser_of(cast.player), Client()
    for phone in phones:
        phone.cookies["keeps_pages"] = "1"
    kept, strangers = (phone.get(path, headers=AS_A_BROWSER) for phone in phones)
    assert kept.content == strangers.content
    assert kept["Cache-Control"] == f"private, max-age={days * 24 * 60 * 60}"
    assert ("Vary" in kept, list(kept.cookies)) == (False, [])
    assert "frame-ancestors 'self'" in kept["Content-Security-Policy"]


def test_the_real_pages_are_behind_the_entrance_and_never_cached(cast):
    phone = browser_of(cast.player)
    assert phone.get("/", headers=AS_A_BROWSER).url == cast.url("my-sheet")
    phone.cookies["keeps_pages"] = "1"
    assert phone.get("/?in-range", headers=AS_A_BROWSER).url == cast.url("my-sheet")
    for form in (phone.get("/in/?in-range", headers=AS_A_BROWSER), phone.get("/in/")):
        assert ("csrfmiddlewaretoken" in form.text, form["Cache-Control"]) == (True, "no-store")


def test_the_plain_sheet_does_not_lead_back_to_the_kept_one(cast):
    phone = browser_of(cast.player)
    phone.cookies["keeps_sheet"] = "1"
    sent_on = phone.get(cast.url("my-plain-sheet"))
    assert sent_on.url == cast.url("sheet", cast.ysolde)
    assert sent_on.cookies["keeps_sheet"]["max-age"] == 0
    assert browser_of(cast.staff).get(cast.url("my-plain-sheet")).url == cast.url("characters")


def test_a_snapshot_is_of_your_own_sheet_or_of_the_choice(cast):
    phone, url = browser_of(cast.player), cast.url("sheet-snapshot")
    reply = phone.get(url, {"character": cast.marrow.uuid})
    assert (reply.json()["character"]["name"], reply["Cache-Control"]) == ("Ysolde", "no-store")
    wren = cast.character("Wren", cast.player)
    assert "Who are you playing?" in phone.get(url).json()["page"]
    assert phone.get(url, {"character": wren.uuid}).json()["character"]["name"] == "Wren"
    assert "No character yet" in browser_of(cast.staff).get(url).json()["page"]
    for client in (Client(), browser_of(cast.outsider)):
        assert client.get(url).json()["code"] == "signed_out"


def test_a_form_leads_back_to_the_shell_with_its_message(cast):
    phone = browser_of(cast.player)
    phone.cookies["keeps_sheet"] = "1"
    saved = phone.post(cast.url("edit-notes", cast.ysolde), {"player_notes": "Hm"}, follow=True)
    assert saved.redirect_chain[-1][0] == f"/c/camp/me/#{cast.ysolde.uuid}"
    assert phone.get(cast.url("sheet-snapshot")).json()["notices"] == []
    opened = phone.get(cast.url("sheet-snapshot"), {"opening": ""}).json()
    assert opened["notices"] == [{"tone": "success", "text": "Saved Ysolde."}]


def test_the_sheet_uses_the_campaigns_words_and_keeps_a_secret_cabal_from_referees(cast):
    Campaign.objects.update(bones_term="Runes")
    cabal = create_cabal(cast.staff, "The Quiet Hand", is_secret=True)
    Character.objects.filter(pk=cast.ysolde.pk).update(cabal=cabal)
    page = browser_of(cast.player).get(cast.url("sheet-snapshot")).json()["page"]
    assert all(words in page for words in ("available runes", "<dt>Runes", "The Quiet Hand"))
    cast.duel()
    assert "Quiet Hand" not in browser_of(cast.referee).get(cast.url("sheet", cast.ysolde)).text


def test_totals_are_what_a_whole_sheet_would_say_and_only_of_your_own(cast):
    phone, url = browser_of(cast.player), cast.url("sheet-snapshot")
    ledger.spend(cast.player, cast.ysolde, "fatigue", 2, "<b>Ward</b>")
    whole = phone.get(url).json()
    totals = phone.get(url, {"character": cast.marrow.uuid, "totals": ""}).json()
    assert totals["character"] == {key: whole["character"][key] for key in ("id", "pools")}
    assert "&lt;b&gt;Ward" in totals["history"]
    assert without_tokens(totals["history"]) in without_tokens(whole["page"])
    assert "page" not in totals
    assert "No character yet" in browser_of(cast.staff).get(url, {"totals": ""}).json()["page"]
    assert Client().get(url, {"totals": ""}).json()["code"] == "signed_out"


def test_only_a_plain_spend_or_award_is_news_of_totals_alone(cast):
    def topics(service, *args):
        seen = feed.position()
        service(*args)
        return {topic.removeprefix(str(cast.ysolde.uuid)) for *_, topic in feed.news_after(seen)}

    assert topics(ledger.spend, cast.player, cast.ysolde, "fatigue", 2) == {feed.TOTALS}
    assert topics(ledger.adjust, cast.staff, cast.ysolde, "fatigue", -1, "Rest") == {feed.TOTALS}
    assert topics(ledger.reverse, cast.staff, cast.ysolde.entries.first()) == {""}
    assert topics(ledger.adjust, cast.staff, cast.ysolde, "bones", 1, "Quest") == {""}
    wand = stocks.give_item(cast.staff, cast.ysolde, name="Wand", capacity=2)
    assert topics(stocks.use, cast.player, wand) == {""}


def without_tokens(page):
    return re.sub(r'(name="(csrfmiddlewaretoken|operation_id)") value="[^"]*"', r"\1", page)
