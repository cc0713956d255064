"""`bonecaster odds`: exact odds, with no database. Each game's questions make its flags."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence

from larp.base.tabletop.distributions import in_lowest_terms, percentage
from larp.base.tabletop.fields import Field, Flag, Number, Values, clean
from larp.base.tabletop.illegal import Illegal
from larp.site.odds.calculator.games import GAMES
from larp.site.odds.calculator.notation import whole_number
from larp.site.odds.calculator.questions import Game, Question

ANSWERED, REFUSED = 0, 2
# Keeps a field's name apart from the command's own.
_PREFIX = "odds:"
_SWITCHES = {"on": True, "off": False}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    games = parser.add_subparsers(dest="game", required=True, metavar="SYSTEM")
    for game in GAMES.values():
        each = games.add_parser(
            game.key,
            help=", ".join(question.label.lower() for question in game.questions),
            epilog=_manual(game),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        subjects = [question.fields[0] for question in game.questions]
        each.add_argument("subject", metavar=subjects[0].name.upper(), help=_meanings(subjects))
        for name, fields in _flags(game).items():
            dest, meanings = _PREFIX + name, _meanings(fields)
            if isinstance(fields[0], Flag):
                each.add_argument(
                    _flag(name), dest=dest, action="append_const", const="on", help=meanings
                )
            else:
                each.add_argument(
                    _flag(name), dest=dest, action="append", metavar="X", help=meanings
                )
        if game.settings:
            each.add_argument(
                "--set", action="append", metavar="NAME=VALUE", help="change a house setting"
            )


def run(args: argparse.Namespace) -> int:
    """Prints a line for each chance, beginning with the one that was asked for."""
    game = GAMES[args.game]
    try:
        typed = _typed(game, args)
        question = _question_for(game, set(typed))
        given = _read(question.fields, {question.fields[0].name: args.subject} | typed)
        answer = question.ask(given, _settings(game, getattr(args, "set", None) or []))
    except Illegal as illegal:
        where = f"{_flag(illegal.field or '')}: " if illegal.field in _flags(game) else ""
        print(where + illegal.message, file=sys.stderr)
        return REFUSED
    for chance in answer.chances:
        print(f"{in_lowest_terms(chance.odds)} ({percentage(chance.odds)}) {chance.event}")
    return ANSWERED


def _typed(game: Game, args: argparse.Namespace) -> dict[str, str]:
    typed = {}
    for name in _flags(game):
        if texts := getattr(args, _PREFIX + name):
            if len(texts) > 1:
                raise Illegal.value(name, "Give this only once.")
            typed[name] = texts[0]
    return typed


def _question_for(game: Game, given: set[str]) -> Question:
    for question in game.questions:
        subject, *others = (field.name for field in question.fields)
        if set(question.example) - {subject} <= given <= set(others):
            return question
    flags = " ".join(map(_flag, sorted(given)))
    fault = f"No question of {game.name} takes just {flags}." if given else "Say what to work out."
    raise Illegal("invalid", "\n".join([f"{fault} These can be asked:", *_forms(game)]))


def _settings(game: Game, changes: Sequence[str]) -> Values:
    typed = {name: text for name, _, text in (change.partition("=") for change in changes)}
    return clean(game.settings, _read(game.settings, typed))


def _read(fields: Sequence[Field], typed: Mapping[str, str]) -> dict[str, object]:
    """Parse a value. What cannot be read stays text, for its field to refuse."""
    values: dict[str, object] = dict(typed)
    for field in (each for each in fields if each.name in typed):
        text = typed[field.name]
        if isinstance(field, Number) and (number := whole_number(text)) is not None:
            values[field.name] = number
        elif isinstance(field, Flag):
            if text not in _SWITCHES:
                raise field.refuse("give on or off")
            values[field.name] = _SWITCHES[text]
    return values


def _flags(game: Game) -> dict[str, list[Field]]:
    flags = defaultdict(list)
    for question in game.questions:
        for field in question.fields[1:]:
            flags[field.name].append(field)
    return flags


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _meanings(fields: Sequence[Field]) -> str:
    return "; ".join(dict.fromkeys(field.label for field in fields)).replace("%", "%%")


def _forms(game: Game) -> list[str]:
    def written(question: Question, field: Field) -> str:
        if field.name in question.example:
            return f"{_flag(field.name)} {question.example[field.name]}"
        return f"[{_flag(field.name)}{'' if isinstance(field, Flag) else ' X'}]"

    return [
        f"  {question.label + ':':18} {question.example[question.fields[0].name]} "
        + " ".join(written(question, field) for field in question.fields[1:])
        for question in game.questions
    ]


def _manual(game: Game) -> str:
    words = {value: word for word, value in _SWITCHES.items()}
    settings = [
        f"  {field.name}={words[usual] if isinstance(usual, bool) else usual}: {field.label}"
        for field, usual in ((each, each.clean(None)) for each in game.settings)
    ]
    heading = ["", "house settings, at their defaults:"] if settings else []
    return "\n".join(["questions:", *_forms(game), *heading, *settings])
