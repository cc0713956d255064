from datetime import UTC, datetime
from uuid import uuid4

import pytest
import time_machine
from django.db import connection

from larp.base.progress import hearing_progress
from larp.campaign.camp import pairing
from larp.campaign.campaigns.models import AccessKey
from larp.campaign.characters.cabals import create_cabal
from larp.campaign.characters.models import Character
from larp.campaign.characters.roster import edit_character
from larp.campaign.events import services as events
from larp.campaign.formulas.services import grant_formulas
from larp.campaign.ledger.exemptions import exempt, lift_exemption
from larp.campaign.ledger.services import adjust, spend
from larp.campaign.paper import folders, runs
from larp.campaign.paper.cards import card_days
from larp.campaign.paper.folders import changed_since_printed
from larp.campaign.paper.pack import pack_of
from larp.campaign.people import keys
from tests.cast import Script, browser_of
from tests.effort import rows_loaded
from tests.helpers import refused

CAMP = "http://192.168.8.2:8000"


@pytest.fixture
def event(cast):
    return cast.event()


def printed(cast, part, viewer=None):
    client = browser_of(viewer or cast.staff)
    return client.post(cast.url("event-pack"), {"part": part}, follow=True).text


def changed(cast, event):
    return {
        folder.character.name: [each.paper.label for each in folder.outdated]
        for folder in changed_since_printed(cast.staff, events.get_event(cast.staff, event.uuid))
    }


def set_address(cast, address):
    cast.campaign.camp_address = address
    cast.campaign.save()


def test_only_what_makes_a_paper_wrong_is_listed_and_printed_again(cast, event):
    events.open_event(cast.staff, event)
    runs.print_pack(cast.staff, event)
    spend(cast.player, cast.ysolde, "fatigue", 3)
    assert changed(cast, event) == {}
    with refused("nothing_to_print"):
        runs.print_changes(cast.staff, event)

    grant_formulas(cast.staff, cast.ysolde, ["ROC"])
    adjust(cast.staff, cast.marrow, "bones", 1, "Found")
    keys.revoke_links(cast.staff, cast.rival.member)
    assert changed(cast, event) == {
        "Marrow": ["Character card", "Sign-in slip"],
        "Ysolde": ["Character card", "Roc card"],
    }
    assert Script(cast.staff).get(cast.url("api-unprinted", event)).json()["count"] == 4
    pack = pack_of(cast.staff, runs.print_changes(cast.staff, event), CAMP)
    assert [formula.name for _, formula in pack.cutouts] == ["Roc"]
    assert (len(pack.cards), len(pack.slips), pack.badges, pack.roster) == (2, 1, [], [])
    assert [row.used for row in pack.cards[1].tracks[0].rows][:2] == [3, 0]
    assert changed(cast, event) == {}


def test_a_curse_is_printed_without_its_reason_and_gives_no_fresh_boxes(cast, event):
    events.open_event(cast.staff, event)
    runs.print_pack(cast.staff, event)
    spend(cast.player, cast.ysolde, "fatigue", 3)
    exempt(cast.staff, cast.ysolde, "Drank from the well")
    events.start_new_day(cast.staff, event, 1)
    spend(cast.player, cast.ysolde, "fatigue", 2)
    assert changed(cast, event) == {"Ysolde": ["Character card"]}
    run = runs.print_changes(cast.staff, event)
    fatigue = pack_of(cast.staff, run, CAMP).cards[0].tracks[0]
    assert ([row.used for row in fatigue.rows], fatigue.used_in_all) == ([3], 5)
    page = browser_of(cast.staff).get(cast.url("print-run", run)).text
    assert all(words in page for words in ("Cursed: a new game day", "From day 2 on"))
    assert "Drank" not in page
    lift_exemption(cast.staff, cast.ysolde)
    assert changed(cast, event) == {"Ysolde": ["Character card"]}


def test_a_reprinted_card_keeps_a_healing_apart_from_its_boxes(cast, event):
    events.open_event(cast.staff, event)
    spend(cast.player, cast.ysolde, "fatigue", 5)
    adjust(cast.staff, cast.ysolde, "fatigue", -4, "Healed")
    run = runs.reprint(cast.staff, event, cast.ysolde, [f"card {event.uuid}"])
    page = browser_of(cast.staff).get(cast.url("print-run", run)).text
    assert all(words in page for words in ("20 boxes, 5 crossed", "Staff gave back 4:"))


def test_a_new_camp_address_outdates_the_codes(cast, event):
    runs.print_pack(cast.staff, event)
    set_address(cast, CAMP)
    assert changed(cast, event)["Marrow"] == ["Badge", "Sign-in slip"]


def test_a_reprint_signs_nobody_out_and_a_player_gets_one_slip(cast, event, client):
    cast.character("Second", cast.player)
    first = pack_of(cast.staff, runs.print_pack(cast.staff, event), CAMP).slips
    (slip,) = (each for each in first if each.player == cast.player.member)
    client.post("/in/", {"secret": slip.url.removeprefix(f"{CAMP}/in/#")})
    again = pack_of(cast.staff, runs.reprint(cast.staff, event, cast.ysolde, ["slip"]), CAMP)
    assert again.slips == [slip]
    assert client.get(cast.url("history", cast.ysolde)).status_code == 200


def test_there_is_a_warning_until_the_camp_address_is_set(cast, event):
    client = browser_of(cast.staff)
    pages = [cast.url("event-pack"), cast.url("print-character", cast.ysolde)]
    assert all("No camp address is set" in client.get(page).text for page in pages)
    set_address(cast, CAMP)
    assert not any("The QR codes" in client.get(page).text for page in pages)
    assert CAMP in printed(cast, "slip")


def test_secrets_and_the_dead_stay_off_the_paper(cast, event):
    edit_character(cast.staff, cast.ysolde, {"staff_notes": "TRAITOR", "player_notes": "DIARY"})
    for character, name, is_secret in ((cast.ysolde, "HIDDEN", True), (cast.marrow, "OPEN", False)):
        cabal = create_cabal(cast.staff, name, is_secret)
        Character.objects.filter(pk=character.pk).update(cabal=cabal)
    cast.character("GHOST", cast.player, status="dead")
    pack = printed(cast, "all")
    assert [word for word in ("TRAITOR", "DIARY", "HIDDEN", "GHOST") if word in pack] == []
    assert all(word in pack for word in ("OPEN", "Dragon", "Sign-in code"))
    for public in ("roster", "badge", "common", "scores"):
        sheets = printed(cast, public)
        assert [word for word in ("Dragon", "Salamander", "Sign-in code") if word in sheets] == []


def test_a_duelist_gets_no_grimoire_or_slip_of_their_rival_even_from_anothers_run(cast, event):
    run = runs.print_pack(cast.organiser, event)
    keys.revoke_links(cast.staff, cast.player.member)
    cast.character("Alias", cast.rival)
    cast.duel(white=cast.character("Sunniva", cast.staff))
    for each in (run, runs.print_pack(cast.staff, event)):
        pack = pack_of(cast.staff, each, CAMP)
        assert cast.marrow not in [card.character for card in pack.cards]
        assert cast.marrow not in dict(pack.cutouts)
        assert cast.rival.member not in [slip.player for slip in pack.slips]
    assert "left out for Alias, Marrow" in printed(cast, "all")
    assert keys.live_keys(AccessKey.Kind.LINK).filter(member=cast.player.member).exists()


def test_a_card_has_a_row_for_each_game_day_by_the_events_clock(cast, event):
    def rows():
        days = card_days(cast.staff, events.get_event(cast.staff, event.uuid))
        return [(day.number, day.starts_at and f"{day.starts_at:%a %H:%M}") for day in days]

    assert rows() == [(1, None), (2, "Sat 10:00"), (3, "Sun 10:00"), (None, None)]
    with time_machine.travel(datetime(2031, 5, 2, 22, 30, tzinfo=UTC), tick=False):
        events.open_event(cast.staff, event)
        assert rows() == [(1, "Fri 23:30"), (2, "Sat 10:00"), (3, "Sun 10:00"), (None, None)]
    with time_machine.travel(datetime(2031, 5, 3, 2, 0, tzinfo=UTC), tick=False):
        events.start_new_day(cast.staff, event, 1)
        assert rows() == [(1, "Fri 23:30"), (2, "Sat 03:00"), (3, "Sun 10:00"), (None, None)]


def test_a_reprint_loads_nobody_else_yet_says_who_is_withheld(cast, event):
    cast.duel(white=cast.character("Sunniva", cast.staff))
    alias = cast.character("Alias", cast.rival)

    def characters_loaded():
        with rows_loaded() as loaded:
            run = runs.reprint(cast.staff, event, cast.ysolde, ["badge"])
            assert pack_of(cast.staff, run, CAMP).withheld == [alias, cast.marrow]
        return loaded["Character"]

    before = characters_loaded()
    cast.character("Bystander")
    assert characters_loaded() == before


def test_the_cards_of_other_events_are_not_loaded(cast, event):
    for each in (event, cast.event(name="Summer")):
        runs.print_pack(cast.staff, each, "card")
    assert len(folders._printouts(event, [cast.marrow])) == 1
    assert "Character card" not in changed(cast, event)["Marrow"]


def test_a_pack_is_worked_out_before_the_write_lock_and_a_double_tap_counts_once(cast, event):
    operation_id, depth, depths = uuid4(), len(connection.atomic_blocks), []
    with hearing_progress(lambda *_: depths.append(len(connection.atomic_blocks))):
        first = runs.print_changes(cast.staff, event, operation_id=operation_id)
    assert set(depths) == {depth}
    assert runs.print_changes(cast.staff, event, operation_id=operation_id) == first
    with refused("operation_reused"):
        runs.print_changes(cast.staff, event, everyone=True, operation_id=operation_id)
    with refused("nothing_to_print"):
        runs.print_changes(cast.staff, event, operation_id=uuid4())


def test_drawing_a_pack_reports_its_progress(cast, event):
    heard = set()
    with hearing_progress(lambda done, total, doing: heard.add(doing)):
        printed(cast, "all")
    assert {"Reading sheets", "Drawing character cards", "Drawing sign-in slips"} <= heard


def test_a_large_campaign_is_checked_for_changes_only_on_request(cast, event, monkeypatch):
    for module in ("paper.web.printing", "events.preparation"):
        monkeypatch.setattr(f"larp.campaign.{module}.MOST_CHECKED_UNASKED", 1)
    desk, page = browser_of(cast.staff), cast.url("event-pack")
    assert "Print the papers of 2 characters" in desk.get(cast.url("event", event)).text
    runs.print_pack(cast.staff, event)
    assert "Print the papers of" not in desk.get(cast.url("event", event)).text
    edit_character(cast.staff, cast.marrow, {"name": "Old Marrow"})
    unasked = desk.get(page).text
    assert "List what has changed" in unasked
    assert "Print what has changed" in unasked
    assert "Badge (changed)" not in unasked
    assert "Badge (changed)" in desk.get(page, {"check": 1}).text


@pytest.mark.parametrize("is_laptop", [True, False])
def test_a_slip_also_leads_to_the_hosted_site(cast, settings, tmp_path, is_laptop):
    home, settings.DATA_FOLDER = "https://larp.example.org", tmp_path
    run = runs.print_pack(cast.staff, cast.event(), "slip")
    assert not pack_of(cast.staff, run, CAMP).slips[0].home_url
    if is_laptop:
        pairing.save(pairing.Pairing(home, "key"))
    else:
        settings.PUBLIC_URL = home
    slip = pack_of(cast.staff, run, CAMP).slips[0]
    assert slip.home_url == slip.url.replace(CAMP, home)
    assert not pack_of(cast.staff, run, home).slips[0].home_url
