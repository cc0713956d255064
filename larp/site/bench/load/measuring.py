import asyncio
import pickle
import statistics
import subprocess
import sys
import time
from collections.abc import Mapping
from dataclasses import replace
from importlib.util import find_spec

from larp.site.bench.figure import Figure, Unmeasurable
from larp.site.bench.load.camp import AWARD, MOVE, SPEND, Camp
from larp.site.bench.load.plan import Plan, Size
from larp.site.bench.postgres import cluster, find_programs
from larp.site.bench.server import Server, empty_site, serving

SIGN_INS = 80
USUAL = Size()
TENFOLD = replace(USUAL, characters=10 * USUAL.characters, entries=10 * USUAL.entries)
WITH_SCREENS = replace(USUAL, has_screens=True)


def measure_load(size: Size = USUAL) -> list[Figure]:
    with empty_site() as site:
        return _measure(size, site)


def measure_load_on_postgres() -> list[Figure]:
    """Measure the load on a new cluster, never on a running one, which could hold real data."""
    if find_programs() is None or find_spec("psycopg") is None:
        raise Unmeasurable("It needs PostgreSQL's own programs, and bonecaster[postgres].")
    with empty_site() as site, cluster(is_durable=True) as url:
        return _measure(USUAL, site | {"DATABASE_URL": f"{url}postgres"}, "--workers", "2")


def stage_site(size: Size, site: Mapping[str, str]) -> Plan:
    command = [sys.executable, "-m", "larp.site.bench.load"]
    plan: Plan = pickle.loads(subprocess.check_output(command, input=pickle.dumps(size), env=site))
    return plan


def _measure(size: Size, site: Mapping[str, str], *flags: str) -> list[Figure]:
    plan = stage_site(size, site)
    with serving(*flags, environment=site) as server:
        server.settle()
        return asyncio.run(_run(server, plan, size))


async def _run(server: Server, plan: Plan, size: Size) -> list[Figure]:
    camp, megabytes = Camp(server.port, plan), list[float]()

    async def weigh() -> None:
        while True:
            megabytes.append(await asyncio.to_thread(server.megabytes))
            await asyncio.sleep(1)

    weighing = asyncio.create_task(weigh())
    try:
        signing_in = await camp.rush_the_gate(SIGN_INS)
        await camp.connect()
        started, worked = time.perf_counter(), server.processor_seconds()
        await camp.play(size)
        busy = (server.processor_seconds() - worked) / (time.perf_counter() - started)
        errors = list(camp.tally.errors)
        stopping = await asyncio.to_thread(server.interrupt)
    finally:
        weighing.cancel()
        await camp.close()
    for error in errors[:5]:
        print(error, file=sys.stderr)
    delays = camp.tally.delays
    elsewhere = delays[MOVE] + delays[AWARD]
    waits = [wait for screen in camp.screens for wait in screen.waits]
    return [
        Figure(f"{SIGN_INS} QR sign-ins at once", signing_in, "s", 3),
        Figure(f"Writes in {size.seconds:g} s", sum(map(len, delays.values())), ""),
        Figure("Errors", len(errors), "", 0),
        Figure("Missed updates", camp.tally.missed, "", 0),
        Figure("Write to other screen, median", statistics.median(elsewhere) * 1000, "ms"),
        Figure("Write to other screen, 99th percentile", _p99(elsewhere) * 1000, "ms", 250),
        Figure("Spend to own sheet, 99th percentile", _p99(delays[SPEND]) * 1000, "ms"),
        *([Figure("A staff screen's longest wait", max(waits) * 1000, "ms")] if waits else []),
        Figure("Server's processor time", busy * 100, "% of a core"),
        Figure("Server's memory, at most", max(megabytes), "MB", 200),
        Figure(f"Ctrl-C with {len(camp.devices)} streams", stopping, "s", 2),
    ]


def _p99(times: list[float]) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[-1]
