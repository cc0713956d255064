"""The reader of typed actions. The whole text must match: no token is ever skipped."""

import re
import string
import unicodedata
from collections.abc import Mapping

import chess

from dueling.rules.action import DONE, Action, Move, Summon
from dueling.rules.fields import LONGEST_NAME
from dueling.rules.formula import CODE, Formula
from dueling.rules.refusal import Refusal
from dueling.rules.words import quote

_LONGEST_ACTION = 2 * LONGEST_NAME
_NO_SPACES = str.maketrans("", "", string.whitespace)
_ANY_CASE = re.IGNORECASE | re.ASCII
_MOVE = re.compile("([a-h][1-8])[-x]?([a-h][1-8])(?:=(.+))?", _ANY_CASE)
_SUMMON = re.compile("(.+)@([a-h][1-8])", _ANY_CASE)
_DONE = re.compile("done", _ANY_CASE)
_LIKE_A_NAME = re.compile("[a-z][a-z'-]*", _ANY_CASE)


def parse_action(text: str, grimoire: Mapping[str, Formula]) -> Action:
    """Reads an action, whatever its case and spaces. Raises `Refusal` (`malformed`).

    Names are looked up in `grimoire` alone. One that is not there is kept, in capitals, in
    place of a code, so that it is refused in its turn like any unknown code.
    """
    compact = text.translate(_NO_SPACES) if len(text) <= _LONGEST_ACTION else ""
    if _DONE.fullmatch(compact):
        return DONE
    if match := _MOVE.fullmatch(compact):
        promotion = None if match[3] is None else _read_formula(match[3], grimoire)
        return Move(_read_square(match[1]), _read_square(match[2]), promotion)
    if match := _SUMMON.fullmatch(compact):
        return Summon(_read_formula(match[1], grimoire), _read_square(match[2]))
    raise Refusal(
        "malformed",
        f"{quote(text)} is not an action: write a move as e2e4, a promotion as e7e8=CODE, "
        "a summon as CODE@d2, or done",
    )


def _read_square(text: str) -> chess.Square:
    return chess.parse_square(text.lower())


def _read_formula(word: str, grimoire: Mapping[str, Formula]) -> str:
    if word in grimoire:
        return word
    key = _name_key(word)
    meanings = {
        code
        for code, formula in grimoire.items()
        if key in (_name_key(code), _name_key(formula.name))
    }
    if len(meanings) > 1:
        raise Refusal("malformed", f"{quote(word)} is ambiguous: write the code, in capitals")
    if meanings:
        return meanings.pop()
    has_names = any(formula.name for formula in grimoire.values())
    if _LIKE_A_NAME.fullmatch(word) and (has_names or CODE.fullmatch(word.upper())):
        return word.upper()
    wanted = "a formula's name or code" if has_names else "a code of 2 to 4 letters"
    raise Refusal("malformed", f"{quote(word)} is not {wanted}")


def _name_key(name: str) -> tuple[bool, str]:
    # Case folding turns the Kelvin sign into k and the long s into s: keep them apart.
    return name.isascii(), unicodedata.normalize("NFC", name.translate(_NO_SPACES)).casefold()
