"""`bonecaster lab`: the balance lab in a terminal. It needs a database only for --campaign."""

import argparse
import json
import sys
from collections.abc import Mapping
from typing import Any

from rich.console import Console
from rich.table import Table

from dueling import experiments, rules
from dueling.lab import findings, questions
from dueling.lab.questions import BadQuestion, LabQuestion
from dueling.rules import words
from larp.campaign.formulas.starters import starter_cards
from larp.site.cli.progress import progress_bar

BAD_QUESTION, INTERRUPTED = 2, 130


def run(args: argparse.Namespace) -> int:
    return answer(args, starter_formulas(), rules.TRADITIONS)


def starter_formulas() -> dict[str, rules.Formula]:
    return {card["code"]: questions.read_formula(card) for card in starter_cards()}


def answer(
    args: argparse.Namespace,
    catalogue: Mapping[str, rules.Formula],
    traditions: Mapping[str, rules.Tradition],
    bones: str = "bones",
) -> int:
    try:
        question = _read_question(args, catalogue, traditions)
        report = _play(question, bones)
    except BadQuestion as error:
        print(error, file=sys.stderr)
        return BAD_QUESTION
    except KeyboardInterrupt:
        report = None
    if report is None:
        print("Cancelled.", file=sys.stderr)
        return INTERRUPTED
    finding = findings.tell(question, report, bones)
    if args.json:
        print(json.dumps({"inputs": question.to_json(), "report": report} | vars(finding)))
        return 0
    console = Console(markup=False, highlight=False, emoji=False)
    for sentence in finding.sentences:
        console.print(words.printable(sentence), soft_wrap=True)
    if question.kind == questions.GAP:
        console.print(_gap_table(report, bones))
    console.print(f"{report['games']} games, 95% intervals. To repeat: --seed {question.seed}")
    return 0


def _read_question(
    args: argparse.Namespace,
    catalogue: Mapping[str, rules.Formula],
    traditions: Mapping[str, rules.Tradition],
) -> LabQuestion:
    by_name = {name.casefold(): tradition for name, tradition in traditions.items()}
    if args.tradition.casefold() not in by_name:
        known = words.printable(", ".join(traditions))
        message = f"There is no tradition {words.quote(args.tradition)}. There are: {known}."
        raise BadQuestion("tradition", message)
    subject: dict[str, Any] = {}
    if args.question == questions.WORTH:
        # A code wins, though some, such as DRA, could be read as a movement too.
        is_code = args.subject in catalogue or (
            args.subject.islower() and args.subject.upper() in catalogue
        )
        subject = {"formula" if is_code else "movement": args.subject, "cost": args.cost}
    try:
        return questions.ask(
            args.question,
            catalogue,
            by_name[args.tradition.casefold()],
            games=args.games,
            seed=args.seed,
            formulas=None if args.formulas is None else args.formulas.replace(",", " ").split(),
            **subject,
        )
    except BadQuestion as error:
        if error.field != "movement":
            raise
        message = f"{words.quote(args.subject)} is no formula's code, nor a movement. {error}"
        raise BadQuestion(error.field, message) from error


def _play(question: LabQuestion, bones: str) -> dict[str, Any] | None:
    title = words.printable(findings.title(question, bones))
    with progress_bar(title, question.games, "games") as on_progress:
        return experiments.run(question.experiment(), on_progress=on_progress)


def _gap_table(report: findings.Report, bones: str) -> Table:
    table = Table(f"Fewer {words.printable(bones)}", *findings.SKILLS.values())
    for gap, cells in findings.gap_table(report):
        scores = (f"{cell.score.figure} ({cell.score.span})" if cell else "" for cell in cells)
        table.add_row(str(gap), *scores)
    return table
