"""How long each command takes from a terminal, on the demo and after five years of play."""

import json
import subprocess
import sys
import time
from collections.abc import Mapping
from itertools import islice, product
from pathlib import Path
from string import ascii_uppercase

from larp.campaign.demo.campaign import SLUG
from larp.site.bench.figure import Figure
from larp.site.bench.server import empty_site, serving

_AGE_THE_DEMO = (
    "from larp.site.cli import main; main(['demo']); "
    "from larp.site.bench.five_years import age_demo; age_demo()"
)
_LONG_MOVEMENT = "zBzRqNNNpRgQCCZZnNmRcpRDDAAfRpBqKmzBczRmqNsNNmgQcCCfZZ"
_RULES = '[Tradition "arcane"]\n[WhitePool "9"]\n[BlackPool "9"]\n' + "".join(
    f'[{side}_STE "N, cost 5, limit 2"]\n' for side in ("White", "Black")
)
_UNREADABLE = 2


def measure_commands() -> list[Figure]:
    """Every command but `host`, which changes the computer, and `lab`, which has its own part."""
    with empty_site() as site:
        folder = Path(site["BONECASTER_DATA"])
        figures = _with_no_database(site, folder)
        figures.append(Figure("demo, the first time", _time(site, "demo"), "s"))
        figures += _on_the_site(site, folder, "the demo")
        subprocess.run(
            [sys.executable, "-c", _AGE_THE_DEMO], env=site, check=True, capture_output=True
        )
        return figures + _on_the_site(site, folder, "five years")


def _with_no_database(site: Mapping[str, str], folder: Path) -> list[Figure]:
    def judge(text: str, *flags: str, status: int = 0) -> float:
        (folder / "record").write_text(text, encoding="utf-8")
        return _time(site, "judge", str(folder / "record"), *flags, status=status)

    oversized = _RULES + "e2e4 " * 13_000_000
    return [
        Figure("--version", _time(site, "--version"), "s"),
        Figure("appraise", _time(site, "appraise", "mRcpR"), "s"),
        Figure("odds", _time(site, "odds", "cortex", "d8 d8 d6", "--vs", "d10 d6"), "s"),
        Figure("balance, 100 battles", _time(site, "balance", "types", "--battles", "100"), "s"),
        Figure("judge", judge(_RULES), "s"),
        Figure(
            "judge, refusing 65 million characters", judge(oversized, status=_UNREADABLE), "s", 2
        ),
        Figure(
            "judge --suggest, 200 long formulas", judge(_long_formulas(), "--suggest"), "s", 2.5
        ),
    ]


def _on_the_site(site: Mapping[str, str], folder: Path, size: str) -> list[Figure]:
    roster, backup, campaign = folder / "roster.csv", str(folder / "backup"), f"--campaign={SLUG}"
    commands = {
        "owner": ["owner"],
        "password": ["password", "organiser"],
        "export": ["export", "characters", campaign],
        "import, previewing the export": ["import", "characters", str(roster), campaign],
        "backup": ["backup", backup],
        "verify": ["verify"],
        "restore": ["restore", backup, "--yes"],
    }
    figures = []
    for name, words in commands.items():
        seconds = _time(site, "--demo", *words, output=roster if name == "export" else None)
        figures.append(Figure(f"{name}, {size}", seconds, "s"))
    started = time.perf_counter()
    with serving("--demo", environment=site):
        return [*figures, Figure(f"serve, {size}", time.perf_counter() - started, "s", 5)]


def _time(
    site: Mapping[str, str], *words: str, status: int = 0, output: Path | None = None
) -> float:
    command, started = [sys.executable, "-m", "larp.site.cli", *words], time.perf_counter()
    done = subprocess.run(command, env=site, capture_output=True, input=b"a bench's password\n")
    seconds = time.perf_counter() - started
    if done.returncode != status:
        raise RuntimeError(f"{' '.join(words)} failed: {done.stderr.decode(errors='replace')}")
    if output:
        output.write_bytes(done.stdout)
    return seconds


def _long_formulas() -> str:
    """No two are written alike, so each must be valued."""
    codes = map("".join, islice(product(ascii_uppercase, repeat=2), 200))
    endings = product("WFDA", "WFDA", "NCZ", "KRBQH")
    grimoire = {
        code: {"movement": _LONG_MOVEMENT + "".join(f"m{x}" for x in end), "cost": 9, "limit": 3}
        for code, end in zip(codes, endings, strict=False)
    }
    side = {"pool": 100, "grimoire": grimoire}
    return json.dumps({"tradition": "arcane", "white": side, "black": side, "actions": []})
