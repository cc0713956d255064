"""Reading a workbook in a process of its own, which is stopped if it takes too much.

calamine allocates the whole rectangle that a sheet's cells span, and aborts if it cannot, so a
file of a few kilobytes could otherwise take the server down.
"""

import io
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from larp.base.tables import limits
from larp.base.tables.cells import Sheet, quote
from larp.base.tables.limits import COPY_THE_TABLE, TableError, TableTooLarge, damaged_workbook

ZIP = b"PK\x03\x04"
# XLS, and any Office file with a password.
OLD_OFFICE = b"\xd0\xcf\x11\xe0"

_WATCH_SECONDS = 0.03
# So that several bad files at once take no more memory than one.
_one_at_a_time = threading.Lock()


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_OFFICE))


def read_workbook(data: bytes) -> list[Sheet]:
    """Every sheet. One that cannot be read carries its refusal, and does not spoil the others."""
    sheets: list[Sheet] = []
    with _one_at_a_time:
        deadline = time.monotonic() + limits.MOST_SECONDS
        while True:
            answers, excess = _ask(data, len(sheets), deadline)
            if not answers:
                raise _refusal("The workbook", excess)
            listed, *read = answers
            if isinstance(listed, TableError):
                raise listed
            sheets += read
            # The process ended on the next sheet. Another takes those after it, if there is time.
            is_late = time.monotonic() > deadline - 1
            for sheet in listed[len(sheets) : None if is_late else len(sheets) + 1]:
                sheet.refusal = _refusal(f"The sheet {quote(sheet.name)}", excess)
                sheets.append(sheet)
                excess = "time"
            if len(sheets) == len(listed):
                return sheets


def _refusal(subject: str, excess: str | None) -> TableError:
    if excess == "time":
        return TableTooLarge(
            f"{subject} could not be read within {limits.MOST_SECONDS} seconds. {COPY_THE_TABLE}"
        )
    return limits.too_much_memory(subject) if excess else damaged_workbook(subject)


def _ask(data: bytes, first_sheet: int, deadline: float) -> tuple[list[Any], str | None]:
    """What `workbook_process` answered, and whether it ran out of "time" or "memory"."""
    excesses: list[str] = []
    is_over = threading.Event()
    with subprocess.Popen(
        [sys.executable, "-m", "larp.base.tables.workbook_process", str(first_sheet)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=Path(__file__).parents[3],
    ) as process:

        def watch() -> None:
            while not is_over.wait(_WATCH_SECONDS):
                is_late = time.monotonic() > deadline
                if is_late or _memory_of(process.pid) > limits.MOST_MEMORY:
                    excesses.append("time" if is_late else "memory")
                    return process.kill()
            return None

        threading.Thread(target=watch, daemon=True).start()
        try:
            output, complaints = process.communicate(data)
        finally:
            is_over.set()
            process.kill()
    if b"memory allocation of" in complaints or b"MemoryError" in complaints:
        excesses.append("memory")
    elif b"ImportError" in complaints or b"ModuleNotFoundError" in complaints:
        raise RuntimeError(f"Workbooks cannot be read: {complaints.decode(errors='replace')}")
    answers, stream = [], io.BytesIO(output)
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            answers.append(pickle.load(stream))
    return answers, next(iter(excesses), None)


def _memory_of(pid: int) -> int:
    # It is slow to import, and the workbook's process imports this module too.
    import psutil  # noqa: PLC0415

    try:
        process = psutil.Process(pid)
        # On Windows, a virtual environment's Python only starts the real one.
        return sum(each.memory_info().rss for each in [process, *process.children()])
    except psutil.Error:
        return 0
