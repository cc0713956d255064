"""`bonecaster balance`: win rates in the arena. It needs a database only for --campaign."""

import argparse
import json
import secrets
from dataclasses import asdict

from rich.console import Console
from rich.table import Table

from dueling.rules import words
from larp.arena.rules.balance import STUDIES, Figures, Rate, bouts_of, measure
from larp.arena.rules.settings import Settings
from larp.site.cli.arguments import USUAL_STUDIES
from larp.site.cli.progress import progress_bar

# What each type should score against the field.
_FAIR_LOW, _FAIR_HIGH = 0.4, 0.6


def run(args: argparse.Namespace) -> int:
    return answer(args, Figures(Settings()))


def answer(args: argparse.Namespace, figures: Figures) -> int:
    seed = secrets.randbelow(1_000_000) if args.seed is None else args.seed
    found, played = {}, 0
    for study in [args.study] if args.study else USUAL_STUDIES:
        bouts = bouts_of(study, figures, args.battles, seed)
        with progress_bar(STUDIES[study].title, len(bouts), "battles") as on_progress:
            found[study] = measure(bouts, on_progress=on_progress)
        played += len(bouts)
    if args.json:
        rates = {study: [asdict(rate) for rate in each] for study, each in found.items()}
        print(json.dumps({"seed": seed, "battles": played, "rates": rates}))
        return 0
    console = Console(markup=False, highlight=False, emoji=False)
    for study, each in found.items():
        console.print(_table(STUDIES[study].heading, each))
        if study == "types":
            console.print(words.printable(verdict(each)), soft_wrap=True)
    console.print(f"{played} battles. A draw counts a half. To repeat: --seed {seed}")
    return 0


def verdict(types: list[Rate]) -> str:
    """The result in words, which claim only what the whole of an interval shows."""
    band = f"{_FAIR_LOW:.0%} to {_FAIR_HIGH:.0%}"
    groups: dict[str, list[str]] = {"Too strong": [], "Too weak": [], "Too close to call": []}
    for rate in types:
        low, high = rate.score["low"], rate.score["high"]
        if low > _FAIR_HIGH:
            groups["Too strong"].append(rate.name)
        elif high < _FAIR_LOW:
            groups["Too weak"].append(rate.name)
        elif low < _FAIR_LOW or high > _FAIR_HIGH:
            groups["Too close to call"].append(rate.name)
    said = [f"{label}: {', '.join(names)}." for label, names in groups.items() if names]
    if not said:
        return f"Every type scores {band}."
    advice = ["More --battles will narrow the intervals."] if groups["Too close to call"] else []
    return " ".join([f"A type should score {band}.", *said, *advice])


def _table(heading: str, rates: list[Rate]) -> Table:
    table = Table(heading, "Score", "95% interval", "Battles")
    for rate in rates:
        score = rate.score
        span = f"{score['low']:.0%} to {score['high']:.0%}"
        table.add_row(words.printable(rate.name), f"{score['value']:.0%}", span, str(rate.battles))
    return table
