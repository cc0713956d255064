"""What a typed action may mean, whatever the position. The whole text must match.

`fitting` then finds the one meaning that is legal, and `san` is the writer.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import chess

from dueling.rules.action import DONE, Action, Move, Summon
from dueling.rules.chess_pieces import CHESS_PIECES
from dueling.rules.fields import LONGEST_NAME
from dueling.rules.formula import CODE, Formula
from dueling.rules.piece import PAWN, WIZARD
from dueling.rules.refusal import Refusal
from dueling.rules.words import quote

Grimoire = Mapping[str, Formula]

SQUARE = "[a-h][1-8]"
DASH = "[-\u2010-\u2015\u2212]"
_TAKES = "x:\u00d7"
LINK = f"(?:{DASH}>?|[{_TAKES}\u2192])"
MARK = r"(?:[+#!?\u203c\u2047-\u2049]|\(=\)|\$[0-9]{1,3}(?![0-9])|(?<![a-z])e(?:\. ?)?p\.?)"
CASTLING = f"[o0](?:{DASH}[o0]){{1,2}}"
FIGURINE = "[\u2654-\u265f][\ufe0e\ufe0f]?"

_LONGEST_ACTION = 2 * LONGEST_NAME
_ANY_CASE = re.IGNORECASE | re.ASCII
_SQUARES = {name: square for square, name in enumerate(chess.SQUARE_NAMES)}
_TWO_SQUARES = re.compile(f"({SQUARE}){LINK}?({SQUARE})(.*)", _ANY_CASE)
_AFTER_PIECE = re.compile(f"([a-h]?)([1-8]?)({LINK}?)({SQUARE})(.*)", _ANY_CASE)
_SUMMON = re.compile(f"(.+)@({SQUARE}){MARK}*", _ANY_CASE)
_DONE = re.compile(f"done{MARK}*", _ANY_CASE)
_CASTLING = re.compile(f"(?:{CASTLING}|ooo?){MARK}*", _ANY_CASE)
_MARKS = re.compile(f"{MARK}*", _ANY_CASE)
_MARKS_BEFORE_PROMOTION = re.compile(f"^{MARK}+(?==)", _ANY_CASE)
_LAST_MARK = re.compile(f"{MARK}$", _ANY_CASE)
_PROMOTION = re.compile(r"=?\((.+)\)|[=/](.+)|(.+)")
_LIKE_A_NAME = re.compile("[a-z][a-z'-]*", _ANY_CASE)
_STRANGER = re.compile(
    f"{CODE.pattern}(?=[a-h]?[1-8]?{LINK}?{SQUARE})|[A-Za-z][A-Za-z'-]+?(?={LINK}?(?i:{SQUARE}))"
)
_SPACED_SQUARES = re.compile(rf"\s*{SQUARE}\s+{SQUARE}\s*", _ANY_CASE)
_NUMBERED_OR_SEVERAL = re.compile(rf"^\s*[0-9]+\.|{SQUARE}[+#!?,]*\s+\S*{SQUARE}", _ANY_CASE)

# Each chess piece's letter, figurines and name, and the kind of piece that they mean here.
_CHESS_WORDS = {WIZARD: WIZARD} | {
    word: WIZARD if piece == chess.KING else chess.piece_name(piece)
    for piece in chess.PIECE_TYPES
    for word in (
        chess.piece_symbol(piece),
        chess.piece_name(piece),
        *(chess.Piece(piece, color).unicode_symbol() for color in chess.COLORS),
    )
}


class Spelling(IntEnum):
    """How closely a reading follows the case that was typed. It decides between legal moves."""

    EXACT = 0
    BY_NAME = 1
    LOOSE = 2


@dataclass(frozen=True)
class ShortMove:
    """A move of which only a position can tell the rest."""

    # A code, "wizard", "pawn" or one of CHESS_PIECES. None is whatever stands on the origin.
    kind: str | None
    # What the piece was called.
    word: str
    file: str
    rank: str
    target: chess.Square
    must_take: bool = False
    # A code, or one of CHESS_PIECES.
    promotion: str | None = None
    spelling: Spelling = Spelling.EXACT


@dataclass(frozen=True)
class ShortSummon:
    """A summon of whichever formula is meant by one of CHESS_PIECES."""

    piece: str
    square: chess.Square


def parse_action(text: str, grimoire: Grimoire) -> Action | ShortSummon | list[ShortMove]:
    """Reads an action, or lists the moves that it may be. Raises `Refusal` (`malformed`).

    Names are looked up in `grimoire` alone. One that is not there is kept, in capitals, in
    place of a code, so that it is refused in its turn like any unknown code.
    """
    if text[:2] in _SQUARES and text[2:] in _SQUARES:
        return Move(_SQUARES[text[:2]], _SQUARES[text[2:]])
    compact = _compact(text) if len(text) <= _LONGEST_ACTION else ""
    if _DONE.fullmatch(compact):
        return DONE
    if (match := _TWO_SQUARES.fullmatch(compact)) and (moves := _by_squares(match, grimoire)):
        return moves
    if match := _SUMMON.fullmatch(compact):
        kind, square = _read_formula(match[1], grimoire), _SQUARES[match[2].lower()]
        return ShortSummon(kind, square) if kind in CHESS_PIECES else Summon(kind, square)
    if readings := list(_short_moves(compact, grimoire)) or _by_a_stranger(compact, grimoire):
        return readings
    if _CASTLING.fullmatch(compact):
        raise Refusal("malformed", f"{quote(text)} is castling, and a duel has no castling")
    if compact and _NUMBERED_OR_SEVERAL.search(text):
        advice = "write one at a time, with no move number"
        raise Refusal("malformed", f"{quote(text)} is not an action: {advice}")
    raise Refusal(
        "malformed",
        f"{quote(text)} is not an action: write a move as e4, Nf3 or e2e4, a promotion as "
        "e8=CODE, a summon as CODE@d2, or done",
    )


def may_be_two_moves(text: str) -> bool:
    """Whether the text is two squares with only a space between, as `e4 e5` is."""
    return bool(_SPACED_SQUARES.fullmatch(text))


def _by_squares(match: re.Match[str], grimoire: Grimoire) -> Move | list[ShortMove]:
    origin, target = match[1].lower(), match[2].lower()
    promotions = _promotions(match[3], target, grimoire)
    # B2c3 is also how a bishop on the second rank goes to c3.
    may_be_bishop = match[1][0] == "B" and match[2] == target and promotions == [None]
    if not promotions or not (may_be_bishop or promotions[0] in CHESS_PIECES):
        return Move(_SQUARES[origin], _SQUARES[target], promotions[0]) if promotions else []
    file, rank, square = origin[0], origin[1], _SQUARES[target]
    moves = [ShortMove(None, "", file, rank, square, False, promotions[0], Spelling.BY_NAME)]
    return moves + [ShortMove("bishop", "B", "", rank, square)] * may_be_bishop


def _short_moves(text: str, grimoire: Grimoire) -> Iterator[ShortMove]:
    """Yields a move for each place at which the word for a piece may end."""
    for end in range(len(text)):
        if match := _AFTER_PIECE.fullmatch(text, end):
            for kind, spelling in _movers(text[:end], grimoire):
                yield from _moves_of(kind, text[:end], spelling, match, grimoire)


def _by_a_stranger(text: str, grimoire: Grimoire) -> list[ShortMove]:
    """Reads a move by a piece that is not in the grimoire, to be refused like a captured one."""
    word = _STRANGER.match(text)
    match = word and _AFTER_PIECE.fullmatch(text, word.end())
    if not word or not match:
        return []
    return list(_moves_of(word[0].upper(), word[0], Spelling.LOOSE, match, grimoire))


def _moves_of(
    kind: str, word: str, spelling: Spelling, match: re.Match[str], grimoire: Grimoire
) -> Iterator[ShortMove]:
    file, rank, link, target = (part.lower() for part in match.groups()[:4])
    # A pawn is told by the file beside its target, or Bb4 and Ae4 could pass for pawns' moves.
    is_beside = file and abs(ord(file) - ord(target[0])) == 1
    if kind == PAWN and bool(file) != bool(rank) and not is_beside:
        return
    if match.groups()[:4] != (file, rank, link, target):
        spelling = Spelling.LOOSE
    must_take = link != "" and link in _TAKES and not (file and rank)
    for promotion in _promotions(match[5], target, grimoire):
        yield ShortMove(kind, word, file, rank, _SQUARES[target], must_take, promotion, spelling)


def _movers(word: str, grimoire: Grimoire) -> Iterator[tuple[str, Spelling]]:
    if not word:
        yield PAWN, Spelling.EXACT
        return
    codes = _codes_called(word, grimoire)
    for code in codes:
        by_name = Spelling.BY_NAME if word == _compact(grimoire[code].name) else Spelling.LOOSE
        yield code, Spelling.EXACT if word == code else by_name
    if (kind := _chess_word(word)) and (len(word) == 1 or not codes):
        yield kind, Spelling.LOOSE if word.islower() else Spelling.EXACT


def _promotions(text: str, target: str, grimoire: Grimoire) -> list[str | None]:
    """Reads what follows the last square: [None] is no promotion, and [] is nonsense."""
    on_far_rank = target[1] in "18"
    if _MARKS.fullmatch(text) and not (on_far_rank and _codes_called(text[:2], grimoire)):
        return [None]
    text = _MARKS_BEFORE_PROMOTION.sub("", text)
    if not on_far_rank and text[0] != "=":
        return []
    # A name may itself end in a mark.
    while not _codes_called(text.removeprefix("="), grimoire) and _LAST_MARK.search(text, 1):
        text = _LAST_MARK.sub("", text)
    word = text.removeprefix("=")
    if not _codes_called(word, grimoire) and (match := _PROMOTION.fullmatch(text)):
        word = match[match.lastindex or 0]
    is_word = _codes_called(word, grimoire) or _chess_word(word) or _LIKE_A_NAME.fullmatch(word)
    return [_read_formula(word, grimoire)] if is_word or text[:1] == "=" else []


def _read_formula(word: str, grimoire: Grimoire) -> str:
    """Returns a code, or one of CHESS_PIECES."""
    if word in grimoire:
        return word
    codes = _codes_called(word, grimoire)
    if len(codes) > 1:
        raise Refusal("malformed", f"{quote(word)} is ambiguous: write the code, in capitals")
    if codes:
        return codes[0]
    if (piece := _chess_word(word)) in CHESS_PIECES:
        return piece
    has_names = any(formula.name for formula in grimoire.values())
    if _LIKE_A_NAME.fullmatch(word) and (has_names or CODE.fullmatch(word.upper())):
        return word.upper()
    wanted = "a formula's name or code" if has_names else "a code of 2 to 4 letters"
    raise Refusal("malformed", f"{quote(word)} is not {wanted}")


def _chess_word(word: str) -> str:
    if re.fullmatch(FIGURINE, word):
        return _CHESS_WORDS[word[0]]
    return _CHESS_WORDS.get(word.lower(), "") if word.isascii() else ""


def _codes_called(word: str, grimoire: Grimoire) -> list[str]:
    key = _name_key(word)
    return [
        code
        for code, formula in grimoire.items()
        if word and key in (_name_key(code), _name_key(formula.name))
    ]


@lru_cache(maxsize=1024)
def _name_key(name: str) -> tuple[bool, str]:
    # Case folding turns the Kelvin sign into k and the long s into s: keep them apart.
    compact = _compact(name)
    return compact.isascii(), unicodedata.normalize("NFC", compact).casefold()


def _compact(text: str) -> str:
    return "".join(text.split())
