import argparse
import os
import platform
from collections.abc import Callable
from functools import partial

from rich.console import Console

from larp.site.bench.boards import measure_hall
from larp.site.bench.commands import measure_commands
from larp.site.bench.crawl.measuring import measure_crawl
from larp.site.bench.duels import measure_engine, measure_pairing, measure_score_sheet
from larp.site.bench.exports import measure_exports
from larp.site.bench.figure import Figure, Unmeasurable, figure_table
from larp.site.bench.imports import measure_import
from larp.site.bench.lab import measure_lab
from larp.site.bench.load import measuring as load
from larp.site.bench.moves import measure_moves, yardstick
from larp.site.bench.odds import measure_odds
from larp.site.bench.relay import measure_relay
from larp.site.bench.rule_book import measure_rule_book
from larp.site.bench.sheet import measure_sheet
from larp.site.bench.stalls import measure_stalls
from larp.site.bench.start import measure_first_load, measure_start
from larp.site.cli.arguments import BENCH_PARTS
from larp.site.cli.database import prepare_database
from larp.site.cli.preparing import raise_open_file_limit

BENCHMARKS: dict[str, tuple[str, Callable[[], list[Figure]]]] = {
    "load": ("A camp of 300 phones", partial(load.measure_load, load.USUAL)),
    "screens": ("The camp, with 12 staff screens", partial(load.measure_load, load.MANY_SCREENS)),
    "slow-disk": ("The camp, with 5 ms added to each flush", load.measure_load_on_slow_disk),
    "busy-core": ("The camp, with one core kept busy", load.measure_load_on_busy_core),
    "thousand": ("A camp of 1,000 phones", partial(load.measure_load, load.THOUSAND)),
    "burst": ("The camp, with three times the writes", partial(load.measure_load, load.BURST)),
    "tenfold": ("The camp, with ten times the data", partial(load.measure_load, load.TENFOLD)),
    "postgres": ("The camp, on PostgreSQL with two workers", load.measure_load_on_postgres),
    "start": ("Starting the server", measure_start),
    "first-load": ("A phone's first visit", measure_first_load),
    "moves": ("Listing legal moves", measure_moves),
    "sheet": ("Serving sheets", measure_sheet),
    "rule-book": ("A whole game's fields and rules", measure_rule_book),
    "crawl": ("Every route, on the demo and after five years", measure_crawl),
    "engine": ("Asking the engine", measure_engine),
    "lab": ("Running the lab, which takes minutes", measure_lab),
    "relay": ("A duel between two phones", measure_relay),
    "score-sheet": ("Entering a score sheet", measure_score_sheet),
    "pairing": ("Pairing a Swiss", measure_pairing),
    "odds": ("Working out odds", measure_odds),
    "hall": ("A full hall", measure_hall),
    "import": ("Importing spreadsheets", measure_import),
    "exports": ("Exports and the event pack", measure_exports),
    "commands": ("Every command, which takes minutes", measure_commands),
    "stalls": ("A phone during long work", measure_stalls),
}


def run(args: argparse.Namespace) -> int:
    """Run the benchmarks. Exits 1 if a target is missed, or a named part cannot be measured."""
    console, has_failed = Console(), False
    raise_open_file_limit()
    prepare_database()
    console.print(
        f"Python {platform.python_version()}, {os.cpu_count()} {platform.machine()} cores"
    )
    for part in BENCH_PARTS:
        if args.parts and part not in args.parts:
            continue
        title, measure = BENCHMARKS[part]
        try:
            with console.status(title):
                figures = [*measure(), yardstick()]
        except Unmeasurable as reason:
            console.print(f"{title} ({part}): not measured. {reason}", markup=False)
            has_failed |= part in args.parts
        else:
            console.print(figure_table(f"{title} ({part})", figures))
            has_failed |= not all(figure.is_met for figure in figures)
    return int(has_failed)
