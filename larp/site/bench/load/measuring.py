import asyncio
import pickle
import shutil
import statistics
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from larp.site.bench.figure import Figure, Unmeasurable
from larp.site.bench.load.camp import Camp, Sighting
from larp.site.bench.load.devices import now
from larp.site.bench.load.plan import Plan, Size
from larp.site.bench.postgres import cluster, find_programs
from larp.site.bench.server import Server, empty_site, serving

SIGN_INS = 80
# A write that takes longer than this to show is late.
LATE_MS = 250
_BURST_PATIENCE_SECONDS = 30
_USUAL = Size()


@dataclass(frozen=True)
class Trial:
    """A camp, and the most that each figure may be there."""

    size: Size = _USUAL
    p99_ms: float = LATE_MS
    core_percent: float | None = None
    megabytes: float = 200
    connecting_seconds: float | None = None


USUAL = Trial(p99_ms=100, core_percent=50)
MANY_SCREENS = Trial(replace(_USUAL, screens=3))
TENFOLD = Trial(replace(_USUAL, characters=10 * _USUAL.characters, entries=10 * _USUAL.entries))
THOUSAND = Trial(
    replace(_USUAL, characters=1000, phones=1000), megabytes=300, connecting_seconds=15
)
BURST = Trial(replace(_USUAL, burst_seconds=20, seconds=35))


def measure_load(trial: Trial) -> list[Figure]:
    with empty_site() as site:
        return _measure(trial, site)


def measure_load_on_slow_disk() -> list[Figure]:
    """Have strace add 5 ms to each flush, and count them."""
    if not (strace := shutil.which("strace")):
        raise Unmeasurable("It needs Linux and strace.")
    with empty_site() as site:
        log, calls = Path(site["BONECASTER_DATA"], "flushes.log"), "fsync,fdatasync"
        slowing = [strace, "-D", "-f", "--seccomp-bpf", "-qq", "-o", str(log), "-e", "signal=none"]
        # strace slows a new thread's every call until it makes one that is traced, as gettid is.
        slowing += ["-e", f"trace={calls},gettid", "-e", f"inject={calls}:delay_exit=5000"]
        return _measure(Trial(), site, under=slowing, flush_log=log)


def measure_load_on_busy_core() -> list[Figure]:
    # It ends by itself, should the bench be killed.
    spinning = "import time\nwhile time.process_time() < 600: sum(range(10**6))"
    with subprocess.Popen([sys.executable, "-c", spinning]) as hog:
        try:
            return measure_load(Trial())
        finally:
            hog.kill()


def measure_load_on_postgres() -> list[Figure]:
    """Measure the load on a new cluster, never on a running one, which could hold real data."""
    if find_programs() is None or find_spec("psycopg") is None:
        raise Unmeasurable("It needs PostgreSQL's own programs, and bonecaster[postgres].")
    with empty_site() as site, cluster(is_durable=True) as url:
        return _measure(Trial(), site | {"DATABASE_URL": f"{url}postgres"}, "--workers", "2")


def stage_site(size: Size, site: Mapping[str, str]) -> Plan:
    command = [sys.executable, "-m", "larp.site.bench.load"]
    plan: Plan = pickle.loads(subprocess.check_output(command, input=pickle.dumps(size), env=site))
    return plan


def _measure(
    trial: Trial,
    site: Mapping[str, str],
    *flags: str,
    under: Sequence[str] = (),
    flush_log: Path | None = None,
) -> list[Figure]:
    plan = stage_site(trial.size, site)
    with serving(*flags, environment=site, under=under) as server:
        server.settle()
        return asyncio.run(run_camp(server, plan, trial, flush_log))


async def run_camp(
    server: Server, plan: Plan, trial: Trial, flush_log: Path | None = None
) -> list[Figure]:
    camp, megabytes = Camp(server.port, plan), list[float]()

    async def weigh() -> None:
        while True:
            megabytes.append(await asyncio.to_thread(server.megabytes))
            await asyncio.sleep(1)

    weighing = asyncio.create_task(weigh())
    try:
        figures = await _arrive(camp, trial)
        figures += await _play(camp, trial, server, flush_log)
        stopping = await asyncio.to_thread(server.interrupt)
    finally:
        weighing.cancel()
        await camp.close()
    return [
        *figures,
        Figure("Server's memory, at most", max(megabytes), "MB", trial.megabytes),
        Figure(f"Ctrl-C with {len(camp.devices)} streams", stopping, "s", 2),
    ]


async def _arrive(camp: Camp, trial: Trial) -> list[Figure]:
    started = now()
    signing_in = await camp.rush_the_gate(SIGN_INS)
    await camp.connect()
    return [
        Figure(f"{SIGN_INS} QR sign-ins at once", signing_in, "s", 3),
        Figure("All signed in and connected", now() - started, "s", trial.connecting_seconds),
    ]


async def _play(camp: Camp, trial: Trial, server: Server, flush_log: Path | None) -> list[Figure]:
    def flushes() -> int:
        return flush_log.read_text().count("sync(") if flush_log else 0

    if trial.size.burst_seconds:
        camp.patience = _BURST_PATIENCE_SECONDS
    flushed, worked, started = flushes(), server.processor_seconds(), now()
    await camp.play(trial.size)
    busy = (server.processor_seconds() - worked) / (now() - started)
    sightings = camp.tally.sightings
    flushes_each = (flushes() - flushed) / len(sightings)
    wrong = await camp.count_wrong_totals()
    for error in camp.tally.errors[:5]:
        print(error, file=sys.stderr)
    longest_wait = max(wait for screen in camp.screens for wait in screen.waits)
    return [
        Figure(f"Writes in {trial.size.seconds:g} s", len(sightings), ""),
        Figure("Errors", len(camp.tally.errors), "", 0),
        Figure("Missed updates", camp.tally.missed, "", 0),
        Figure("Totals that ended wrong", wrong, "", 0),
        Figure("Requests told to come back later", camp.times_turned_away, ""),
        *_delays(sightings, trial, started),
        Figure("A staff screen's longest wait", longest_wait * 1000, "ms"),
        Figure("Server's processor time", busy * 100, "% of a core", trial.core_percent),
        *([Figure("Flushes for each write", flushes_each, "", 1.1)] if flush_log else []),
    ]


def _delays(sightings: list[Sighting], trial: Trial, started: float) -> list[Figure]:
    delays = [each.delay * 1000 for each in sightings]
    p99 = statistics.quantiles(delays, n=100, method="inclusive")[-1]
    is_burst = bool(trial.size.burst_seconds)
    figures = [
        Figure("Write to screen, median", statistics.median(delays), "ms"),
        Figure("Write to screen, 99th percentile", p99, "ms", None if is_burst else trial.p99_ms),
    ]
    if is_burst:
        end = started + trial.size.burst_seconds
        last = max([end, *(each.shown for each in sightings if each.delay * 1000 > LATE_MS)])
        figures.append(Figure("From the burst's end to the last late write", last - end, "s", 5))
    return figures
