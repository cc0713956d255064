import pickle
import statistics
import subprocess
import sys
from collections.abc import Iterator, Mapping

from larp.site.bench.crawl.timings import LONGEST_MS, Crawl, Timing, Visit
from larp.site.bench.figure import Figure
from larp.site.bench.server import empty_site

_SLOWEST_SHOWN = 5


def measure_crawl() -> list[Figure]:
    """In a site and a process of its own, since the other parts need the demo as it is."""
    with empty_site() as site:
        found = subprocess.check_output([sys.executable, "-m", __package__], env=site)
    return figures_of(*pickle.loads(found))


def figures_of(demo: Crawl, aged: Crawl) -> list[Figure]:
    unreached = sorted({*demo.unreached, *aged.unreached})
    growing = _worst_of_each_route(
        {
            visit: timing
            for visit, timing in aged.timings.items()
            if visit in demo.timings and timing.outgrows(demo.timings[visit])
        }
    )
    return [
        Figure(
            " ".join(["Routes not reached", *(f"({each})" for each in unreached)]),
            len(unreached),
            "",
            0,
        ),
        *_figures("Demo", demo),
        *_figures("Five years", aged),
        Figure("Routes whose time grew faster than their reply", len(growing), "", 0),
        *(
            Figure(f"  {visit}, from {demo.timings[visit].ms:.0f} ms", timing.ms, "ms")
            for visit, timing in growing
        ),
    ]


def _figures(name: str, crawl: Crawl) -> Iterator[Figure]:
    routes = _worst_of_each_route(crawl.timings)
    slow = sum(timing.ms > LONGEST_MS for _, timing in routes)
    median = statistics.median(timing.ms for _, timing in routes)
    yield Figure(f"{name}: median of {len(routes)} routes", median, "ms")
    yield Figure(f"{name}: routes over {LONGEST_MS} ms", slow, "", 0)
    for visit, timing in routes[: max(slow, _SLOWEST_SHOWN)]:
        yield Figure(f"  {visit}, {timing.size / 1000:.0f} KB", timing.ms, "ms")


def _worst_of_each_route(timings: Mapping[Visit, Timing]) -> list[tuple[Visit, Timing]]:
    """The slowest first."""
    worst: dict[tuple[str, str], tuple[Visit, Timing]] = {}
    for visit, timing in sorted(timings.items(), key=lambda each: each[1], reverse=True):
        worst.setdefault((visit.method, visit.route), (visit, timing))
    return list(worst.values())
