from datetime import timedelta

from django.test import Client

from larp.campaign.campaigns.services import skip_days
from larp.campaign.campaigns.settings import change_settings
from larp.campaign.characters.cabals import create_cabal
from larp.campaign.characters.roster import edit_character
from larp.campaign.events import services as events
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.services import spend
from larp.campaign.npcs.services import create_template
from larp.campaign.npcs.stamping import stamp
from larp.campaign.people import displays, keys
from tests.cast import Script, browser_of
from tests.helpers import form_values, refused


def test_npcs_are_stamped_with_free_numbers(cast):
    cultist = create_template(cast.staff, {"name": "Cultist", "bones": 9, "codes": ["HOU"]})
    cast.character("cultist 2")
    stamp(cast.staff, cultist, 3)
    stamped = cast.campaign.characters.filter(grants__formula__code="HOU", player=None)
    assert [each.name for each in stamped] == ["Cultist 1", "Cultist 3", "Cultist 4"]
    assert cast.total("bones", stamped[0]) == 9


def test_renamed_terms_rename_pools_and_refusals_but_not_keys(cast):
    change_settings(cast.organiser, {"fatigue_term": "Strain", "bones_term": "Runes"})
    with refused("out_of_bounds", match="20 Runes available, so cannot take on 21 Strain"):
        spend(cast.player, cast.ysolde, "fatigue", 21)
    add_pool(cast.staff, "Silver", "lasting")
    with refused("invalid", match="Two pools would be called silver"):
        change_settings(cast.organiser, {"mana_term": "silver"})


def test_a_camp_address_is_tidied_or_refused(cast):
    campaign = change_settings(cast.organiser, {"camp_address": "Camp.test:8000/"})
    assert campaign.camp_address == "http://camp.test:8000"
    with refused("invalid", match="Write it like"):
        change_settings(cast.organiser, {"camp_address": "javascript://camp.test/x"})


def test_campaign_time_follows_the_calendar_plus_what_is_skipped(cast):
    assert skip_days(cast.staff, 30).story_date == cast.campaign.story_date + timedelta(days=30)
    with refused("invalid", match="from -30"):
        skip_days(cast.staff, -31)


def test_an_award_starts_with_a_cabal_ticked(cast):
    cabal = create_cabal(cast.staff, "Salt")
    edit_character(cast.staff, cast.marrow, {"cabal": cabal})
    desk = browser_of(cast.staff)
    values = form_values(desk.get(cast.url("award"), {"group": cabal.uuid}))
    desk.post(cast.url("award"), values | {"amount": 2, "reason": "The rite"})
    assert (cast.total("bones", cast.marrow), cast.total("bones")) == (30, 20)


def test_the_log_is_searched_by_every_word(cast):
    spend(cast.player, cast.ysolde, "mana", 2, "A light in the fen")
    script = Script(cast.staff)

    def found(name, words, field):
        return [row[field] for row in script.get(cast.url(name), {"q": words}).json()["results"]]

    assert found("api-audit", "STAN salamander", "summary") == ["Granted Salamander to Ysolde"]
    assert found("api-ledger", "ysol fen", "amount") == [-2]
    assert found("api-ledger", "marrow fen", "amount") == []


def test_closing_an_event_lists_what_is_unfinished(cast):
    event = events.open_event(cast.staff, cast.event())
    event.attendances.create(
        member=cast.player.member, character=cast.ysolde, checked_in_at=event.schedule_set_at
    )
    duel = cast.duel()
    ends = Script(cast.staff).get(cast.url("api-close-event", event)).json()
    assert ends["missing_tallies"][0]["characters"] == [str(cast.ysolde.uuid)]
    assert (ends["unfinished_duels"], ends["on_site"]) == ([str(duel.uuid)], 1)
    page = browser_of(cast.staff).get(cast.url("close-event", event)).text
    assert all(words in page for words in ("Spring, day 1", "Mustering", "1 person has"))


def test_a_display_shows_public_boards_and_nothing_else_until_it_is_revoked(cast):
    cast.duel("SAL@a2")
    screen, secret = browser_of(cast.organiser), keys.secret_of(displays.issue_display(cast.staff))
    page = screen.post("/display/", {"secret": secret}, follow=True).text
    assert "White summons the Salamander on a2" in page
    assert "Dragon" not in page
    assert screen.get(cast.url("api-duels")).status_code == 401
    assert Client().post("/in/", {"secret": secret}).status_code == 403
    displays.revoke_displays(cast.organiser)
    assert screen.get("/display/boards/").status_code == 403


def test_a_renamed_term_is_used_for_the_kinds_of_caster(cast):
    change_settings(cast.organiser, {"mana_term": "Ember"})
    desk, event = browser_of(cast.staff), cast.event()
    pages = [("sheet", cast.ysolde), ("new-character",), ("new-template",), ("walk-in", event)]
    for page in pages:
        text = desk.get(cast.url(*page)).text
        assert "Ritualist and ember caster" in text, page
        assert "mana caster" not in text.lower(), page
