"""A slow, plain statement of the rules that shares no logic with the package.

It has no parser either: a movement is made as a list of `Term`, and written out as notation.
"""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import hypot

import chess

from dueling.rules import Piece

STRAIGHT = {
    "f": lambda x, y: y > 0,
    "b": lambda x, y: y < 0,
    "l": lambda x, y: x < 0,
    "r": lambda x, y: x > 0,
    "v": lambda x, y: x == 0,
    "s": lambda x, y: y == 0,
}
STRAIGHT_WORDS = [*STRAIGHT, "fs", "bs", "fl", "rb", "vl", "fb", "lr", "fbr"]
DIAGONAL_WORDS = ["f", "b", "l", "r", "fl", "lf", "fr", "rf", "bl", "lb", "br", "rb"]
OBLIQUE_WORDS = [*DIAGONAL_WORDS, "ff", "bb", "fs", "bs", "fh", "bh", "lh", "rh", "v", "s"]
OBLIQUE_WORDS += ["hl", "hr"]
# Runs of several words, with a space where a reader must part them.
DIAGONAL_RUNS = ["lf rb", "rf lb", "f bl", "l rf", "f b"]
OBLIQUE_RUNS = ["f b", "l r", "f bs", "fs b", "fh b", "hl f", "lf rb", "s f", "v fl"]
ROYAL_WORDS = ["f", "b", "fs", "sb", "fl", "rb", "fb", "rlb", "fbl"]
BENDS = {"afs": "WF", "yafs": "WF", "z": "RB", "q": ["K", "N", "C", "Z", "(1,4)", "(5,2)"]}
LEAPS = dict(
    zip(
        "WFDNAHCZG",
        [(1, 0), (1, 1), (2, 0), (2, 1), (2, 2), (3, 0), (3, 1), (3, 2), (3, 3)],
        strict=True,
    )
)


@dataclass(frozen=True)
class Term:
    text: str
    leaps: tuple
    word: str = ""
    repeats: int = 1
    mode: str = ""
    gait: str = ""

    def steps(self):
        return [
            (x, y)
            for a, b in self.leaps
            for x, y in {
                (i * p, j * q) for p, q in ((a, b), (b, a)) for i in (1, -1) for j in (1, -1)
            }
            if self.keeps(x, y)
        ]

    def keeps(self, x, y):
        if not self.word:
            return True
        if len(self.leaps) == 2:
            return faces(self.word, x, y) if y == 0 else ("f" if y > 0 else "b") in self.word
        return any(faces(word, x, y) for word in self.word.split())


WIZARD = [Term("K", ((1, 0), (1, 1)))]


def faces(word, x, y):
    if x == 0 or y == 0:
        return any(STRAIGHT[letter](x, y) for letter in word)
    if word in ("hl", "hr"):
        # As a knight's player sees it: the longer leg, then a turn to that side.
        turns_right = (x * y > 0) == (abs(y) > abs(x))
        return turns_right == (word == "hr")
    if not all(STRAIGHT[letter](x, y) for letter in word if letter in "fblr"):
        return False
    if abs(x) == abs(y) or word.endswith("h"):
        return True
    is_narrow = abs(y) > abs(x)
    return is_narrow == (word[-1] in "fbv")


def random_term(rng):
    gait = rng.choice(["", "", "", "", "", "n", "p", "g", *BENDS])
    if gait == "n":
        atom = rng.choice("NADZ")
    elif gait in BENDS:
        atom = rng.choice(BENDS[gait])
    elif gait:
        atom = rng.choice("RBQ")
    else:
        atom = rng.choice([*LEAPS, *"KRBQ", f"({rng.randint(0, 7)},{rng.randint(1, 7)})"])
    compounds = {"K": "WF", "Q": "WF", "R": "W", "B": "F"}
    if atom.startswith("("):
        leaps = ((int(atom[1]), int(atom[3])),)
    else:
        leaps = tuple(LEAPS[letter] for letter in compounds.get(atom, atom))

    repeats, suffix = 7 if atom in "RBQ" else 1, ""
    if not gait and rng.random() < 0.4:
        repeats, suffix = rng.choice([(7, atom), (7, "0"), (2, "2"), (3, "3"), (1, "1")])
    if gait in ("z", "q"):
        repeats, suffix = rng.choice([(99, ""), (99, ""), (99, "0"), (2, "2"), (5, "5")])
    word, (x, y) = "", leaps[0]
    if gait not in BENDS and rng.random() < 0.4:
        slanted = DIAGONAL_WORDS + DIAGONAL_RUNS if x == y else OBLIQUE_WORDS + OBLIQUE_RUNS
        word = rng.choice(ROYAL_WORDS if leaps[1:] else STRAIGHT_WORDS if 0 in (x, y) else slanted)
    mode = rng.choice(["", "", "m", "c"])
    prefixes = "".join(rng.sample([word.replace(" ", ""), mode, gait], 3))
    return Term(prefixes + atom + suffix, leaps, word, repeats, mode, gait)


def random_movement(rng):
    while True:
        terms = [random_term(rng) for _ in range(rng.randint(1, 3))]
        # Side by side, two like atoms would read as one rider.
        if all(first.leaps != second.leaps for first, second in pairwise(terms)):
            return terms


def shifted(square, color, right, forward):
    sign = 1 if color == chess.WHITE else -1
    file, rank = square % 8 + right * sign, square // 8 + forward * sign
    return rank * 8 + file if 0 <= file < 8 and 0 <= rank < 8 else None


def own_rank(square, color):
    return square // 8 + 1 if color == chess.WHITE else 8 - square // 8


def bent_walks(term):
    """Yields each way as a list of legs, with the number of legs that it must take at least."""
    steps = term.steps()

    def nearness(a, b):
        return (a[0] * b[0] + a[1] * b[1]) / hypot(*a) / hypot(*b)

    for first in steps:
        if term.gait == "z":
            for second in (step for step in steps if nearness(first, step) == 0):
                yield ([first, second] * 8)[: term.repeats], 1
        elif term.gait == "q":
            for side in (1, -1):
                legs = [first]
                while len(legs) < min(7, term.repeats):
                    x, y = legs[-1]
                    onward = [(a, b) for a, b in steps if (x * b - y * a) * side > 0]
                    legs.append(max(onward, key=partial(nearness, (x, y))))
                yield legs, 1
        else:
            for second in WIZARD[0].steps():
                if 0.5 < nearness(first, second) < 0.9:
                    yield [first] + [second] * (7 if term.gait == "yafs" else 1), 2


def bent_landings(board, square, term):
    for legs, fewest in bent_walks(term):
        here = square
        for taken, leg in enumerate(legs, start=1):
            here = shifted(here, board[square].color, *leg)
            if here is not None and taken >= fewest:
                yield here
            if here is None or here in board:
                break


def landings(board, square, term):
    color = board[square].color
    if term.gait in BENDS:
        yield from bent_landings(board, square, term)
        return
    for x, y in term.steps():
        line = [shifted(square, color, x * n, y * n) for n in range(1, term.repeats + 1)]
        for index, target in enumerate(line):
            if target is None:
                break
            passed = [each for each in line[:index] if each in board]
            if term.gait == "n" and 3 in (abs(x), abs(y)):
                # Back from the target, diagonally.
                legs = [(x - n * x // abs(x), y - n * y // abs(y)) for n in (1, 2)]
                is_open = all(shifted(square, color, *leg) not in board for leg in legs)
            elif term.gait == "n":
                leg = [length // 2 if abs(length) == 2 else 0 for length in (x, y)]
                is_open = shifted(square, color, *leg) not in board
            elif term.gait == "p":
                is_open = len(passed) == 1
            elif term.gait == "g":
                is_open = passed == [line[index - 1]]
            else:
                is_open = not passed
            if is_open:
                yield target


class Reference:
    def __init__(self, setup, terms):
        self.setup, self.tradition, self.terms = setup, setup.tradition, terms

    def targets(self, board, square):
        color, kind = board[square]
        if kind == "pawn":
            start = self.tradition.start
            home = {own_rank(each, color) for each in start if start[each] == (color, "pawn")}
            steps = 2 if self.tradition.double_step and own_rank(square, color) in home else 1
            terms = [Term("", ((1, 0),), "f", steps, "m"), Term("", ((1, 1),), "f", 1, "c")]
        else:
            terms = WIZARD if kind == "wizard" else self.terms[color][kind]
        return {
            target
            for term in terms
            for target in landings(board, square, term)
            if (target not in board and term.mode != "c")
            or (target in board and board[target].color != color and term.mode != "m")
        }

    def is_attacked(self, board, color):
        wizard = next(square for square in board if board[square] == (color, "wizard"))
        enemies = [square for square in board if board[square].color != color]
        return any(wizard in self.targets(board, square) for square in enemies)

    def legal(self, position):
        color = position.to_act
        if position.muster:
            return sorted(["done", *self.summons(position)])
        boards = {
            text: board
            for text, board in self.moves(position)
            if not self.is_attacked(board, color)
        }
        if self.tradition.summoning == "play":
            boards |= self.summons(position)
        if color in position.salute:
            polite = [
                text
                for text, board in boards.items()
                if len(board) >= len(position.pieces) and not self.is_attacked(board, not color)
            ]
            return sorted(polite or boards)
        return sorted(boards)

    def moves(self, position):
        board, color = dict(position.pieces), position.to_act
        duelist = self.setup.duelist(color)
        choices = set(duelist.grimoire) - duelist.banned
        if self.tradition.promotion == "cast":
            choices &= set(position.cast[color])
        for origin, piece in board.items():
            if piece.color != color:
                continue
            rest = {square: board[square] for square in board if square != origin}
            may_promote = piece.kind == "pawn" and self.tradition.promotion != "none"
            for target in self.targets(board, origin):
                text = chess.square_name(origin) + chess.square_name(target)
                if may_promote and own_rank(target, color) == 8:
                    for code in choices:
                        yield f"{text}={code}", rest | {target: Piece(color, code)}
                else:
                    yield text, rest | {target: piece}
            passed = position.en_passant
            aslant = [shifted(origin, color, right, 1) for right in (-1, 1)]
            if piece.kind == "pawn" and passed is not None and passed in aslant:
                del rest[shifted(passed, color, 0, -1)]
                yield chess.square_name(origin) + chess.square_name(passed), rest | {passed: piece}

    def summons(self, position):
        color = position.to_act
        duelist, cast = self.setup.duelist(color), position.cast[color]
        spent = sum(duelist.grimoire[code].cost * times for code, times in cast.items())
        found = {}
        for code, formula in duelist.grimoire.items():
            if (
                code not in duelist.banned
                and sum(cast.values()) < min(self.tradition.cap, self.setup.max_summons)
                and cast.get(code, 0) < formula.limit
                and formula.cost <= max(0, duelist.pool - spent)
            ):
                preferred = self.placements(position, code, self.tradition.summon_ranks)
                found |= preferred or self.placements(position, code, self.tradition.overflow_ranks)
        return found

    def placements(self, position, code, ranks):
        color = position.to_act
        protected = chess.COLORS if position.muster else [color]
        boards = {
            f"{code}@{chess.square_name(square)}": {**position.pieces, square: Piece(color, code)}
            for square in chess.SQUARES
            if square not in position.pieces and own_rank(square, color) in ranks
        }
        return {
            text: board
            for text, board in boards.items()
            if not any(self.is_attacked(board, side) for side in protected)
        }
