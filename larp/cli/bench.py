import argparse
import os
import platform

from rich.console import Console
from rich.table import Table

from larp.bench.moves import measure_moves
from larp.bench.relay import measure_relay
from larp.bench.score_sheet import measure_score_sheet
from larp.bench.sheet import measure_sheet
from larp.cli.database import prepare_database


def run(args: argparse.Namespace) -> int:
    """Exits 1 if a target is missed."""
    console = Console()
    with console.status("Listing legal moves"):
        figures = measure_moves()
    with console.status("Serving sheets"):
        prepare_database()
        figures += measure_sheet()
    with console.status("Playing a duel between two phones"):
        figures += measure_relay()
    with console.status("Entering a score sheet"):
        figures += measure_score_sheet()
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
