"""The five-year campaign is sound, and the crawl's findings can be trusted. Nothing is timed."""

from functools import partial

import pytest
from django.db import transaction
from django.test import override_settings
from django.urls import reverse

from larp.campaign.backups.verification import verify
from larp.campaign.campaigns.models import AuditRecord
from larp.campaign.downtime.models import Bga
from larp.campaign.events.days import current_day
from larp.campaign.matches.models import Action, Match
from larp.campaign.outbox.models import QueuedSpend
from larp.site.bench.crawl.crawler import Crawler
from larp.site.bench.crawl.measuring import figures_of
from larp.site.bench.crawl.routes import SKIPPED, WRITES, site_routes
from larp.site.bench.crawl.samples import find_samples
from larp.site.bench.crawl.timings import Crawl, Timing, Visit
from larp.site.bench.five_years import age_demo
from larp.site.bench.five_years.past import Size, copy
from tests.effort import database_steps
from tests.site.every_route.routes import ROUTES

PILE = 2000


@pytest.fixture(scope="module")
def aged(django_db_setup, django_db_blocker, tmp_path_factory):
    site = override_settings(DEMO=True, DATA_FOLDER=tmp_path_factory.mktemp("aged"))
    with django_db_blocker.unblock(), site, transaction.atomic():
        age_demo(Size(characters=8, events=2, entries=200))
        yield
        transaction.set_rollback(True)


@pytest.fixture
def crawler(aged, db, settings):
    settings.ALLOWED_HOSTS = ["127.0.0.1"]
    return Crawler()


def test_the_aged_demo_passes_verify_and_is_still_at_its_event(crawler):
    campaign = crawler.character.campaign
    starts = list(campaign.days.order_by("id").values_list("started_at", flat=True))
    assert (len(starts), starts) == (9, sorted(starts))
    assert current_day(campaign).event.name == "The Relighting"
    assert verify().differences == []


def test_every_route_that_takes_get_has_samples_or_a_reason(crawler):
    routes, samples = site_routes(), find_samples(crawler.character)
    assert routes.keys() >= SKIPPED | WRITES
    asked = {route.name for route in ROUTES if route.method == "GET"} - SKIPPED
    assert {each for name in asked for each in routes[name]} - samples.keys() == set()


def test_a_crawl_asks_as_those_who_are_let_in_and_reports_what_it_could_not_reach(crawler):
    routes = ["sheet", "harms", "desk", "sign-out", "turn-email-off", "new-item"]
    held = crawler.character.stocks.count()
    found = crawler.crawl(routes, ["new-item", "narrate"])
    assert set(map(str, found.timings)) == {
        *("GET sheet (player)", "GET sheet (organiser)", "GET desk (organiser)"),
        *("GET harms (referee)", "GET harms (organiser)"),
        *("GET new-item (organiser)", "POST new-item (organiser)"),
    }
    assert found.unreached == ["turn-email-off", "POST narrate"]
    assert crawler.character.stocks.count() == held


def test_a_slow_route_and_one_that_outgrows_its_reply_miss_their_targets():
    def crawl(**routes):
        return Crawl(
            {Visit(name, "player", 0): Timing(*each, "/") for name, each in routes.items()}
        )

    def missed(aged):
        figures = figures_of(crawl(roll=(4, 1000), log=(4, 1000)), aged)
        return [(each.name, each.value) for each in figures if not each.is_met]

    assert missed(crawl(roll=(40, 10_000), log=(6, 1000))) == []
    assert missed(crawl(roll=(60, 20_000), log=(40, 1000))) == [
        ("Five years: routes over 50 ms", 1),
        ("Routes whose time grew faster than their reply", 1),
    ]


def test_pages_do_not_read_through_history_that_they_do_not_show(crawler):
    samples, laptop = find_samples(crawler.character), crawler.clients["organiser"]
    event, (player, other) = samples["event_id"][2], samples["member_id"]
    queued = Bga.objects.filter(state="sent").earliest("id")
    pages = {
        "event": [event],
        "refused-spends": [],
        "bga": [queued.uuid],
        "delete-player": [player],
        "merge-player": [player, other],
    }

    def steps():
        paths = {name: reverse(name, args=["demo", *ids]) for name, ids in pages.items()}
        assert {laptop.get(path).status_code for path in paths.values()} == {200}
        return {name: database_steps(partial(laptop.get, path)) for name, path in paths.items()}

    before, pile = steps(), [{}] * PILE
    stranger = crawler.character.campaign.characters.filter(status="active").latest("id")
    theirs = stranger.player_id
    copy(AuditRecord.objects.earliest("id"), pile)
    copy(QueuedSpend.objects.latest("id"), [{"entry_id": None, "member_id": theirs}] * PILE)
    copy(Bga.objects.filter(state="released").latest("id"), [{"character_id": stranger.pk}] * PILE)
    matches = copy(Match.objects.latest("id"), pile)
    copy(Action.objects.latest("id"), ({"match_id": pk, "actor_id": theirs} for pk in matches))
    # Reading a row takes several steps, so this leaves no room for a scan.
    assert {name: after for name, after in steps().items() if after > before[name] + PILE} == {}
