"""Laying out courses that show the terms of a movement. The same movement gets the same ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import chess

from dueling import rules
from dueling.lessons.courses import Course
from dueling.rules.route import routes_of
from dueling.rules.term import Gait, Term

# From d3 outward, so that a piece starts near its owner, with room on every side.
_STARTS = sorted(chess.SQUARES, key=lambda at: chess.square_manhattan_distance(at, chess.D3))
_LONGEST_DETOUR = 4
_LEGS_TRIED = 60


@dataclass(frozen=True)
class Leg:
    """One move by one term, over the squares `between`."""

    start: chess.Square
    between: tuple[chess.Square, ...]
    target: chess.Square
    screen: chess.Square | None


def tour(movement: rules.Movement, terms: Sequence[Term], *, captures: bool) -> tuple[Course, int]:
    """A star for each of the terms in turn, each one move from the last, and how many fitted.

    The first always fits. With `captures`, a black pawn stands on each star.
    """
    best = Course(movement, chess.A1, frozenset(), {})
    for start in _STARTS:
        course = _tour_from(movement, start, terms, captures=captures)
        if len(course.stars) > len(best.stars):
            best = course
        if len(best.stars) == len(terms):
            break
    return best, len(best.stars)


def with_decoy(course: Course) -> Course | None:
    """The course with one more black pawn, on a square where the piece can move but not capture."""
    way = course.solve() or []
    for square in sorted(course.targets(), key=lambda at: chess.square_distance(at, course.start)):
        if square not in course.pawns and square not in course.stars:
            decoyed = replace(course, pawns={**course.pawns, square: chess.BLACK})
            if square not in decoyed.targets() and len(decoyed.solve() or ()) == len(way):
                return decoyed
    return None


def fenced(movement: rules.Movement, term: Term) -> Course:
    """One leap, out of a ring of the piece's own pawns."""
    leg = next(leg for leg in _all_legs(replace(term, repeats=1)))
    ring = chess.scan_forward(chess.BB_KING_ATTACKS[leg.start])
    pawns = {square: _bystander(square) for square in ring} | _victim(term, leg)
    return Course(movement, leg.start, frozenset([leg.target]), pawns)


def blocked(movement: rules.Movement, term: Term) -> Course | None:
    """A star whose straight way is blocked, to go round to.

    If there is no way round, it is two stars of which one is blocked, or else a start one move
    earlier, from which there is. None if the term cannot be blocked, or has only the one way.
    """
    courses = []
    for leg in islice((leg for leg in _all_legs(term) if leg.between), _LEGS_TRIED):
        pawns = {leg.between[-1]: _bystander(leg.between[-1])} | _victim(term, leg)
        course = Course(movement, leg.start, frozenset([leg.target]), pawns)
        if leg.target not in course.targets():
            courses.append((course, course.solve()))
    detours = [(len(way), course) for course, way in courses if way]
    if detours and (shortest := min(detours, key=lambda each: each[0]))[0] <= _LONGEST_DETOUR:
        return shortest[1]
    for course, _ in courses:
        for leg in _legs(term, course.start):
            stars, pawns = course.stars | {leg.target}, _victim(term, leg) | dict(course.pawns)
            choice = Course(movement, course.start, stars, pawns, spare=1)
            if len(stars) == 2 and leg.target in choice.targets():
                return choice
    for course, _ in courses:
        for start in _STARTS:
            earlier = replace(course, start=start)
            is_free = start not in course.pawns and start not in course.stars
            is_before = is_free and course.start in earlier.targets()
            if is_before and 1 < len(earlier.solve() or ()) <= _LONGEST_DETOUR:
                return earlier
    return None


def confined(movement: rules.Movement) -> tuple[Course, set[chess.Square]] | None:
    """Two stars, of which the piece could never reach one, and all the squares that it could.

    None if it can go everywhere, or nowhere on an empty board.
    """
    for start in _STARTS:
        near = Course(movement, start, frozenset(), {}).targets()
        if not near:
            continue
        roamed = _roam(movement, start)
        barred = set(chess.SQUARES) - roamed
        if not barred:
            return None
        onward = {at for step in near for at in Course(movement, step, frozenset(), {}).targets()}
        goal = min(onward - {start, *near} or near, key=_STARTS.index)
        lure = min(barred, key=lambda at: (chess.square_distance(at, start), _STARTS.index(at)))
        return Course(movement, start, frozenset([goal, lure]), {}, spare=1), roamed
    return None


def _roam(movement: rules.Movement, start: chess.Square) -> set[chess.Square]:
    """Every square that the piece could come to, given pieces to hop over and to capture."""
    found, queue = {start}, [start]
    for square in queue:
        fresh = {leg.target for term in movement.terms for leg in _legs(term, square)} - found
        found |= fresh
        queue += fresh
    return found


def _tour_from(
    movement: rules.Movement, start: chess.Square, terms: Sequence[Term], *, captures: bool
) -> Course:
    pawns: dict[chess.Square, chess.Color] = {}
    stars: list[chess.Square] = []
    crossed, here, headings = {start}, start, set()
    slants: set[tuple[Term, bool]] = set()
    # A star on one of these could be taken out of turn, and so by another term.
    short_cuts: set[chess.Square] = set()
    for term in terms:
        others = [each for each in movement.terms if each != term and each.gait == term.gait]
        shared = {leg.target for other in others for leg in _legs(other, here)}
        legs = [
            leg
            for leg in _legs(term, here)
            if not {leg.target, leg.screen} & crossed and not {*leg.between} & {*pawns, *stars}
        ]
        if not legs:
            break
        leg = min(
            legs,
            key=lambda leg: (
                leg.target in shared,
                # No black pawn stands on its far rank in a duel.
                captures and chess.square_rank(leg.target) == 0,
                # A queen is shown going both straight and diagonally.
                (term, all(_heading(leg))) in slants,
                leg.target in short_cuts,
                _heading(leg) in headings,
                _plainness(term, leg),
            ),
        )
        if leg.screen is not None:
            pawns[leg.screen] = _bystander(leg.screen)
        if captures:
            pawns[leg.target] = chess.BLACK
        right, forward = _heading(leg)
        slants.add((term, all(_heading(leg))))
        headings |= {(right, forward), (-right, -forward)}
        crossed |= {*leg.between, leg.target}
        short_cuts |= {way.target for each in movement.terms for way in _legs(each, here)}
        stars.append(here := leg.target)
    return Course(movement, start, frozenset(stars), pawns)


def _all_legs(term: Term) -> Iterator[Leg]:
    for start in _STARTS:
        yield from sorted(_legs(term, start), key=lambda leg: _plainness(term, leg))


def _legs(term: Term, start: chess.Square) -> Iterator[Leg]:
    rank, file = divmod(start, 8)
    for route in routes_of(term):
        between: tuple[chess.Square, ...] = ()
        for right, forward in route.offsets:
            if not (0 <= file + right < 8 and 0 <= rank + forward < 8):
                break
            target = chess.square(file + right, rank + forward)
            if len(between) >= route.passed + term.gait.hops:
                behind = -1 if term.gait is Gait.GRASSHOPPER else (len(between) - 1) // 2
                yield Leg(start, between, target, between[behind] if term.gait.hops else None)
            between += (target,)


def _plainness(term: Term, leg: Leg) -> tuple[int, bool, int]:
    """Least for a leg that is long enough to show how its line goes, and that stays central."""
    passed = 3 if term.gait is Gait.CANNON else 2
    is_back = chess.square_rank(leg.target) < chess.square_rank(leg.start)
    return abs(len(leg.between) - passed), is_back, chess.square_distance(leg.target, chess.E5)


def _heading(leg: Leg) -> tuple[int, int]:
    (rank, file), (to_rank, to_file) = divmod(leg.start, 8), divmod(leg.target, 8)
    return (to_file > file) - (to_file < file), (to_rank > rank) - (to_rank < rank)


def _bystander(square: chess.Square) -> chess.Color:
    """White, but for on the far rank, where no white pawn stands in a duel."""
    return chess.square_rank(square) < 7


def _victim(term: Term, leg: Leg) -> dict[chess.Square, chess.Color]:
    return {} if term.moves else {leg.target: chess.BLACK}
