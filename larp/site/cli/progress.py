"""The progress bars of commands."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from larp.base.progress import hearing_progress
from larp.base.selfplay import pool


@contextmanager
def progress_bar(title: str, total: int, noun: str) -> Iterator[pool.Progress]:
    """Draw a progress bar on standard error, so that standard output holds only the answer."""
    console = Console(stderr=True, markup=False, highlight=False, emoji=False)
    console.print(title, soft_wrap=True)
    columns = BarColumn(), MofNCompleteColumn(), noun, TimeRemainingColumn()
    with Progress(*columns, console=console, refresh_per_second=2) as progress:
        task = progress.add_task("", total=total)

        def on_progress(done: int, total: int) -> bool:
            progress.update(task, completed=done, total=total)
            return True

        yield on_progress


@contextmanager
def showing_progress() -> Iterator[None]:
    """In a terminal, draw what the block reports, and wipe it afterwards."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=None)
        with hearing_progress(
            lambda done, total, doing: bar.update(
                task, completed=done, total=total, description=doing
            )
        ):
            yield
