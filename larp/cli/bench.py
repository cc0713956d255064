import argparse
import os
import platform
from collections.abc import Callable

from rich.console import Console
from rich.table import Table

from larp.bench.engine import measure_engine
from larp.bench.figure import Figure
from larp.bench.hall import measure_hall
from larp.bench.lab import measure_lab
from larp.bench.moves import measure_moves
from larp.bench.odds import measure_odds
from larp.bench.pairing import measure_pairing
from larp.bench.relay import measure_relay
from larp.bench.score_sheet import measure_score_sheet
from larp.bench.sheet import measure_sheet
from larp.cli.database import prepare_database

# Each finds the demo as the one before it left it.
_BENCHMARKS: dict[str, Callable[[], list[Figure]]] = {
    "Listing legal moves": measure_moves,
    "Serving sheets": measure_sheet,
    "Asking the engine": measure_engine,
    "Running the lab, which takes minutes": measure_lab,
    "Playing a duel between two phones": measure_relay,
    "Entering a score sheet": measure_score_sheet,
    "Pairing a Swiss": measure_pairing,
    "Working out odds": measure_odds,
    "Filling the hall": measure_hall,
}


def run(args: argparse.Namespace) -> int:
    """Exits 1 if a target is missed."""
    console = Console()
    prepare_database()
    figures = []
    for doing, measure in _BENCHMARKS.items():
        with console.status(doing):
            figures += measure()
    machine = f"Python {platform.python_version()}, {os.cpu_count()} {platform.machine()} cores"
    table = Table("Figure", "Measured", "At most", "", caption=machine)
    for figure in figures:
        has_target = figure.target is not None
        table.add_row(
            figure.name,
            f"{figure.value:{',.0f' if figure.value >= 100 else '.3g'}} {figure.unit}",
            f"{figure.target:g}" if has_target else "",
            ("met" if figure.is_met else "MISSED") if has_target else "",
        )
    console.print(table)
    return 0 if all(figure.is_met for figure in figures) else 1
