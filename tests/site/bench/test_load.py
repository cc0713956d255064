"""The load generator's counts can be trusted. Nothing here is timed."""

import asyncio
from collections import Counter
from pathlib import Path
from random import Random

from larp.campaign.backups.verification import verify
from larp.site.bench import browser
from larp.site.bench.load.camp import Camp
from larp.site.bench.load.measuring import stage_site
from larp.site.bench.load.plan import Size
from larp.site.bench.seeding import seed_campaign
from larp.site.bench.server import empty_site, serving
from larp.site.cli.arguments import BENCH_PARTS
from larp.site.cli.bench import BENCHMARKS

SMALL = Size(
    characters=4,
    entries=50,
    phones=4,
    duels=1,
    opening_actions=2,
    seconds=0.25,
    moves=8,
    spends=8,
    awards=8,
)


def test_a_sound_camp_is_clean_and_then_a_missed_update_and_an_error_are_counted(monkeypatch):
    monkeypatch.setattr(browser, "PATIENCE_SECONDS", 60)

    async def run(camp, board):
        now, tally = asyncio.get_running_loop().time, camp.tally
        camp.patience = 60
        await camp.connect()
        await camp.play(SMALL)
        assert (tally.errors, tally.missed) == ([], 0)
        assert Counter(each.kind for each in tally.sightings) == {"move": 2, "spend": 2, "award": 2}
        assert await camp.count_wrong_totals() == 0

        # Each fetched its page on connecting, and must do so again for those writes.
        assert len(camp.screens) == 4
        for screen in camp.screens:
            await asyncio.wait_for(screen.until(lambda _, seen=screen: len(seen.waits) > 1), 60)

        await camp.move(board, 0, now())
        (error,) = tally.errors
        assert "answered 409" in error

        # The server takes the award, but this phone no longer listens.
        await camp.sheets[0].close()
        camp.patience = 0.2
        await camp.award(camp.sheets[0], now())
        assert (tally.errors, tally.missed) == ([error], 1)
        await camp.close()

    with empty_site() as site:
        plan = stage_site(SMALL, site)
        with serving(environment=site) as server:
            asyncio.run(run(Camp(server.port, plan), plan.boards[0]))


def test_a_burst_triples_the_writes_for_its_length():
    moments = Size(seconds=5, burst_seconds=2).moments(10, Random(1))
    assert Counter(map(int, moments)) == {0: 30, 1: 30, 2: 10, 3: 10, 4: 10}


def test_a_seeded_campaign_has_as_many_entries_as_asked_and_passes_verify(db):
    seed_campaign(characters=2, entries=2000)
    verdict = verify()
    assert (verdict.entries, verdict.differences) == (2000, [])


def test_a_throwaway_site_inherits_no_way_to_a_real_one(monkeypatch, tmp_path):
    for name in ("DATABASE_URL", "PGSERVICE", "BONECASTER_URL", "BONECASTER_DATA"):
        monkeypatch.setenv(name, str(tmp_path))
    with empty_site() as site:
        assert not {"DATABASE_URL", "PGSERVICE", "BONECASTER_URL"} & set(site)
        assert Path(site["BONECASTER_DATA"]) != tmp_path
    assert not Path(site["BONECASTER_DATA"]).exists()


def test_every_part_that_the_command_offers_has_a_benchmark():
    assert tuple(BENCHMARKS) == BENCH_PARTS
