"""A formula's lesson, made from its movement: a step for each thing that is special about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle, islice

import chess

from dueling import rules
from dueling.lessons import tours
from dueling.lessons.courses import Course
from dueling.lessons.exercises import Lesson, Run
from dueling.rules.card import describe_terms
from dueling.rules.term import Gait, Term, shape
from dueling.table.views import Json

_MOST_STARS = 4
# Of one kind. A movement with more terms than these can show has its oddest shown.
_MOST_TOURS = 2
# A longer description would push the board off a phone. The card has it.
_LONGEST_WORDS = 130
_IN_BRIEF = {
    Gait.BENT: "The {name} can take one step, and then turn and go on outward.",
    Gait.CROOKED: "The {name} can slide in a zigzag, turning at every square.",
    Gait.CIRCULAR: "The {name} can go round in a circle, stopping at any point of it.",
}


@dataclass(frozen=True)
class Drill:
    """A course with its words, in which `{name}` stands for the piece."""

    topic: str
    course: Course
    instruction: str
    praise: str


def formula_lesson(card: Json) -> Lesson:
    code, name = card["code"], card["name"]
    steps = [
        Run(
            instruction=drill.instruction.format(name=name),
            praise=drill.praise.format(name=name),
            cards={code: card},
            course=drill.course,
            kind=code,
        )
        for drill in drills(rules.Movement.parse(card["movement"]))
    ]
    return Lesson(code, name, steps, card["movement"])


@lru_cache(maxsize=256)
def drills(movement: rules.Movement) -> tuple[Drill, ...]:
    """At least one, since every term has a move somewhere on the board."""
    limits = [_leaping, _blocking, _confining]
    # A limit may be shown on a capture, so captures that are unlike its moves come first.
    rest = [*limits, _capturing] if _captures_as_it_moves(movement) else [_capturing, *limits]
    makers = [_moving, _hopping, *rest]
    return tuple(drill for make in makers for drill in make(movement))


def _moving(movement: rules.Movement) -> Iterator[Drill]:
    terms = [term for term in movement.terms if term.moves and not term.gait.hops]
    for course, shown in _tours(movement, terms, captures=False):
        task, praise = f"Land on {_the_stars(course)}.", "That is how the {name} moves."
        if not any(term.captures for term in movement.terms):
            course = tours.with_decoy(course) or course
            praise = "The {name} never captures, but it can block a line or shield your wizard."
        elif _never_goes_back(movement):
            praise = "The {name} never goes back, so think before you advance it."
        yield Drill("move", course, f"{_words(shown)} {task}", praise)


def _hopping(movement: rules.Movement) -> Iterator[Drill]:
    terms = [term for term in movement.terms if term.moves and term.gait.hops]
    for course, shown in _tours(movement, terms, captures=False):
        praise = "It hops a piece of either colour, which stays where it is."
        if all(term.gait.hops for term in movement.terms):
            praise = "With nothing to hop over, the {name} cannot move at all."
        yield Drill("hop", course, f"{_words(shown)} Hop to {_the_stars(course)}.", praise)


def _leaping(movement: rules.Movement) -> Iterator[Drill]:
    for term in islice(filter(_leaps, movement.terms), 1):
        instruction = "The {name} leaps over other pieces. Leave the ring, and land on the star."
        praise = "Only the square where it lands matters."
        yield Drill("leap", tours.fenced(movement, term), instruction, praise)


def _blocking(movement: rules.Movement) -> Iterator[Drill]:
    terms = [term for term in _oddest_first(movement.terms) if not term.gait.hops]
    for term in terms:
        if course := tours.blocked(movement, term):
            if term.gait is Gait.LAME:
                fact = "The {name} cannot leap past a piece that stands in its way."
            elif term.gait.bends:
                fact = "A piece anywhere on its path stops the {name}, even at a bend."
            elif _leaps(term):
                fact = "A piece on a square where it would land stops the {name} from leaping on."
            else:
                fact = "The {name} cannot slide through another piece."
            task = "Land on the unblocked star." if course.spare else "Go round to the star."
            if not term.moves:
                task = "Find a way to capture a starred pawn."
            yield Drill("block", course, f"{fact} {task}", "Your opponent can block it like this.")
            return


def _confining(movement: rules.Movement) -> Iterator[Drill]:
    if not (found := tours.confined(movement)):
        return
    course, roamed = found
    shades = {bool(chess.BB_SQUARES[square] & chess.BB_LIGHT_SQUARES) for square in roamed}
    if len(shades) == 1 and len(roamed) > 16:
        topic, fact = "colour", "The {name} stays on squares of one colour for the whole duel."
    elif _never_goes_back(movement):
        topic, fact = "forward", "The {name} never goes back, so some squares are closed to it."
    else:
        topic = "few"
        fact = f"From here, the {{name}} can only ever stand on {len(roamed)} of the 64 squares."
    praise = "So choose with care where you summon it."
    yield Drill(topic, course, f"{fact} Land on the one star that it can reach.", praise)


def _capturing(movement: rules.Movement) -> Iterator[Drill]:
    terms = [term for term in movement.terms if term.captures]
    as_it_moves = _captures_as_it_moves(movement)
    # Its moves have been shown, so one round of captures is enough.
    for course, shown in islice(_tours(movement, terms, captures=True), 1 if as_it_moves else None):
        pawns = "every starred pawn" if len(course.stars) > 1 else "the starred pawn"
        if as_it_moves:
            fact, praise = "The {name} captures just as it moves.", "You know the {name} now."
        elif any(term.moves for term in movement.terms):
            course = tours.with_decoy(course) or course
            fact = f"It captures differently. {_words(shown)}"
            praise = "Opponents often forget how the {name} captures."
        else:
            fact, praise = _words(shown), "With nothing to capture, the {name} cannot move at all."
        yield Drill("capture", course, f"{fact} Capture {pawns}.", praise)


def _tours(
    movement: rules.Movement, terms: Sequence[Term], *, captures: bool
) -> Iterator[tuple[Course, list[Term]]]:
    """Courses that show the terms, each with those that it shows."""
    left = _oddest_first(terms)
    for _ in range(_MOST_TOURS):
        if not left:
            return
        stars = min(_MOST_STARS, max(len(left), 2 if captures else 3))
        course, fitted = tours.tour(movement, list(islice(cycle(left), stars)), captures=captures)
        yield course, [term for term in terms if term in left[:fitted]]
        left = left[fitted:]


def _oddest_first(terms: Sequence[Term]) -> list[Term]:
    """One term of each kind, with the plain ones last, and then the rest."""
    ordered = sorted(dict.fromkeys(terms), key=lambda term: term.gait is Gait.PLAIN)
    kinds: dict[object, Term] = {}
    for term in ordered:
        kinds.setdefault((term.gait, term.repeats > 1, term.moves, term.captures), term)
    return list(dict.fromkeys([*kinds.values(), *ordered]))


def _leaps(term: Term) -> bool:
    return term.gait in (Gait.PLAIN, Gait.CIRCULAR) and min(map(shape, term.steps))[0] > 1


def _captures_as_it_moves(movement: rules.Movement) -> bool:
    return all(term.moves and term.captures for term in movement.terms)


def _never_goes_back(movement: rules.Movement) -> bool:
    forwards = [forward for _, forward in movement.diagram()]
    return min(forwards) >= 0 < max(forwards)


def _words(terms: Sequence[Term]) -> str:
    """The card's sentences for these terms, with the piece as their subject."""
    sentences = describe_terms(terms).rstrip(".").replace(". Or ", ". ").split(". ")
    first, *others = (sentence[0].lower() + sentence[1:] for sentence in sentences)
    words = " ".join([f"The {{name}} {first}.", *(f"It also {each}." for each in others)])
    if len(words) <= _LONGEST_WORDS:
        return words
    oddest = _oddest_first(terms)[0]
    if len(terms) > 1 and not oddest.gait.bends:
        return f"{_words([oddest])} It has other moves too."
    return _IN_BRIEF.get(oddest.gait, "Tap the {name} to see where it can go.")


def _the_stars(course: Course) -> str:
    return "every star" if len(course.stars) > 1 else "the star"
