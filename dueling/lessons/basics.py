"""The first lessons, for someone who knows no chess. They follow the Arcane tradition."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import chess

from dueling import rules
from dueling.lessons import judges
from dueling.lessons.courses import Course
from dueling.lessons.exercises import Exercise, Lesson, Run, Task, arcane_setup, muster_reply
from dueling.lessons.kit import Kit
from dueling.rules.piece import PAWN, WIZARD
from dueling.table.snapshot import square_names

WHITES_START = "Ke1 a1 b1 c1 d1 f1 g1 h1"
BLACKS_START = "Ke8 a8 b8 c8 d8 f8 g8 h8"
_ARCANE = rules.TRADITIONS["arcane"]


def _course(movement: rules.Movement, start: str, stars: str, black: str = "") -> Course:
    squares = frozenset(map(chess.parse_square, stars.split()))
    pawns = dict.fromkeys(map(chess.parse_square, black.split()), chess.BLACK)
    return Course(movement, chess.parse_square(start), squares, pawns)


def _wizard_and_pawns(kit: Kit) -> list[Exercise]:
    wizard = partial(Run, kind=WIZARD, cards=kit.hand)
    pawn = partial(Run, kind=PAWN, cards=kit.hand)
    return [
        wizard(
            instruction="This is your wizard, on its gold disc. Tap it, and then tap the star.",
            praise="That is how you move. You can also drag a piece.",
            course=_course(rules.WIZARD_MOVEMENT, "e1", "e2"),
            is_led=True,
        ),
        wizard(
            instruction="The wizard steps one square in any direction. Land on every star.",
            praise="Keep your wizard safe: if it is trapped, you lose.",
            course=_course(rules.WIZARD_MOVEMENT, "e2", "d3 d4 c4"),
        ),
        pawn(
            instruction="A pawn steps one square forward, or two from the row where it starts. "
            "Walk it to the star.",
            praise="A pawn never goes back, so each step is for good.",
            course=_course(rules.PAWN_MOVEMENT, "d1", "d4"),
        ),
        pawn(
            instruction="To capture a piece, move onto it. A pawn captures only diagonally "
            "forward. Capture both starred pawns.",
            praise="In a duel, White and Black take turns to move one piece.",
            course=_course(rules.PAWN_MOVEMENT, "d3", "e4 d5", black="d4 e4 d5"),
        ),
    ]


def _muster(kit: Kit) -> list[Exercise]:
    costs = [card["cost"] for card in kit.hand.values()]
    pool = costs[-1] + costs[0]
    duel = rules.Duel(arcane_setup(kit.hand, pool))
    if not _summons(duel):
        # Each would give check from every square.
        return _muster(replace(kit, commons=[]))
    start = duel.position
    squares = {action.square for action in _summons(duel)}
    stars = [square for square in sorted(squares) if chess.square_rank(square) == 1]
    duel.push(min(_summons(duel), key=lambda each: (-kit.hand[each.code]["cost"], str(each))))
    duel.push(muster_reply(duel) or rules.DONE)
    task = partial(Task, cards=kit.hand, pool=pool, opening="Your hand is the numbered pieces.")
    return [
        task(
            instruction="A duel opens with the muster, when you summon your army. "
            "Tap a piece in your hand, and then a star.",
            praise="Summons go on your second row, which is called rank 2.",
            start=start,
            judge=judges.summons,
            stars=square_names(stars),
        ),
        task(
            instruction="Each summon costs the number on it, from your budget. "
            "Take turns to summon until you can afford no more.",
            praise=f"In a real duel, your budget is {kit.budget}.",
            start=start,
            judge=judges.summons,
            until=lambda duel: chess.WHITE not in duel.position.muster or not _summons(duel),
        ),
        task(
            instruction="When your army is ready, press “I am done”. That is final, "
            "and any budget that is left is lost.",
            praise="Once both sides are done, White makes the first move.",
            start=duel.position,
            until=lambda duel: chess.WHITE not in duel.position.muster,
        ),
    ]


def _summons(duel: rules.Duel) -> list[rules.Summon]:
    return [action for action in duel.legal_actions() if isinstance(action, rules.Summon)]


def _salute(kit: Kit) -> list[Exercise]:
    name = kit.slider["name"]
    task = partial(Task, cards={kit.slider["code"]: kit.slider})
    first_move = partial(kit.position, salute=["white", "black"])
    return [
        task(
            instruction=f"Your first move is a salute, and may not capture. So spare the black "
            f"{name} for now, and make any other move.",
            praise="Black must salute too, so nobody loses a piece before they have moved.",
            start=first_move(f"{WHITES_START} Rc2", f"{BLACKS_START} Rc7"),
        ),
        task(
            instruction=f"Nor may a salute attack the other wizard. Your {name} slides in "
            "straight lines. Move it, but not into line with the wizard.",
            praise="On e2 it would have attacked the wizard, which is called giving check.",
            start=first_move(f"{WHITES_START} Rc2", BLACKS_START),
            judge=judges.moves("c2", "", f"this time move the {name}."),
        ),
        task(
            instruction=f"Both sides have saluted, so now you may capture. Take the black {name}.",
            praise="The salute binds only the first move of each side.",
            start=kit.position(f"{WHITES_START.replace('g1', 'g3')} Rc2", f"{BLACKS_START} Rc5"),
            judge=judges.moves("c2", "c5", f"the black {name} is there for the taking."),
            stars=["c5"],
        ),
    ]


def _check(kit: Kit) -> list[Exercise]:
    name = kit.slider["name"]
    task = partial(Task, cards={kit.slider["code"]: kit.slider})
    return [
        task(
            instruction=f"A wizard under attack is in check. Your {name} slides in straight "
            "lines: move it into line with the black wizard.",
            praise="That is check. Black must now save the wizard.",
            start=kit.position("Kg1 Ra3", "Ke7"),
            judge=judges.checks,
            stars=["e3", "a7"],
        ),
        task(
            instruction=f"Now the black {name} has you in check, and you must answer at once. "
            "Step your wizard out of its line.",
            praise="A wizard may never move into check, or stay in it.",
            start=kit.position("Ke1", "Ke8 Re6"),
            stars=["d1", "d2", "f1", "f2"],
        ),
        task(
            instruction=f"You can also block a check, or capture the attacker. "
            f"Put your {name} in the way.",
            praise="So there are three answers to check: step away, block, or capture.",
            start=kit.position("Ke1 Ra2", "Ke8 Re6"),
            judge=judges.moves("a2", "e2", f"this time block the line with your {name}."),
            stars=["e2"],
        ),
        task(
            instruction="A check with no answer is checkmate, and wins the duel. "
            "Give a check that the black wizard cannot escape.",
            praise=f"Checkmate! The {name} attacks the whole row, and your wizard guards the rest.",
            start=kit.position("Kg6 Ra1", "Kh8"),
            judge=judges.mates,
        ),
    ]


def _promotion(kit: Kit) -> list[Exercise]:
    task = partial(Task, cards=kit.hand | {kit.slider["code"]: kit.slider})
    return [
        task(
            instruction="A pawn that reaches the far row becomes a summon of your choice. "
            "Move the pawn to the star, and choose one.",
            praise="That is promotion. It is free, and you may choose any formula that you know.",
            start=kit.position("Ke1 b7", "Kh5 h4"),
            judge=judges.moves("b7", "b8", "your pawn is one step from the far row."),
            stars=["b8"],
        ),
        task(
            instruction="This pawn's way is blocked, but a capture can take it to the far row "
            "too. Promote it.",
            praise="You won one piece and made another, in one move.",
            start=kit.position("Ka1 d7", "Kh5 h4 d8 Re8"),
            judge=judges.moves("d7", "e8", "your pawn can capture diagonally forward."),
            stars=["e8"],
        ),
        task(
            instruction="Now win the duel. Promote the pawn to a piece that gives checkmate.",
            praise="Checkmate! You know enough to duel.",
            start=kit.position("Kg6 c7", "Kh8"),
            judge=judges.mates,
            stars=["c8"],
        ),
    ]


def _pawns_differ(way: rules.Tradition) -> str:
    if not way.double_step:
        return "pawns never step two"
    return "" if way.start == _ARCANE.start else "the pieces start on other squares"


def _muster_differs(way: rules.Tradition) -> str:
    if not way.cap:
        return "there are no summons"
    if way.summoning == "play":
        return "there is no muster, and you may summon in place of any move"
    return "" if way.summon_ranks == _ARCANE.summon_ranks else "summons go on other rows"


def _salute_differs(way: rules.Tradition) -> str:
    return "" if way.salute else "there is no salute"


def _stalemate_differs(way: rules.Tradition) -> str:
    result = {"loss": "loses", "win": "wins"}.get(way.stalemate)
    return f"a side that has no move, yet is not in check, {result}" if result else ""


def _promotion_differs(way: rules.Tradition) -> str:
    return {
        "grimoire": "",
        "cast": "a pawn becomes only a formula that you have cast in that duel",
        "none": "pawns are never promoted",
    }[way.promotion]


@dataclass(frozen=True)
class Basic:
    title: str
    gist: str
    icon: str
    steps: Callable[[Kit], list[Exercise]]
    # How a tradition differs from what the lesson teaches, if it does.
    difference: Callable[[rules.Tradition], str]


BASICS = {
    "wizard": Basic(
        "The wizard and pawns", "Moving and capturing", "wizard", _wizard_and_pawns, _pawns_differ
    ),
    "muster": Basic("The muster", "Summoning your army", "summon", _muster, _muster_differs),
    "salute": Basic("The salute", "A peaceful first move", "candle", _salute, _salute_differs),
    "check": Basic("Check and mate", "How a duel is won", "duel", _check, _stalemate_differs),
    "promotion": Basic(
        "Promotion", "What a pawn can become", "pawn", _promotion, _promotion_differs
    ),
}


def basic_lesson(kit: Kit, key: str) -> Lesson:
    basic = BASICS[key]
    differences = {name: basic.difference(way) for name, way in kit.traditions.items()}
    notes = [f"In the {name} tradition, {how}." for name, how in differences.items() if how]
    return Lesson(key, basic.title, basic.steps(kit), notes=notes)
