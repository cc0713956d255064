"""The engine's choice for a learner, with words for it. The engine's process imports this."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import chess

from dueling import rules
from dueling.engine.levels import Skill
from dueling.engine.player import act
from dueling.rules.narration import formula_label, piece_on
from dueling.rules.state import DuelState
from dueling.rules.status import Status
from dueling.rules.words import join
from dueling.table.snapshot import square_names

# Between the Expert and the Master, since somebody is waiting.
_ADVISER = Skill(depth=30, noise=0, nodes=6_000, seconds=1, is_thorough=True)


@dataclass(frozen=True)
class Hint:
    action: str
    text: str
    # A move's two, a summon's one, or none.
    squares: list[str]


@dataclass(frozen=True)
class HintQuestion:
    # With only what the side to act may know of the other grimoire.
    setup: rules.Setup
    position: rules.Position
    earlier: Sequence[rules.Position]
    known: Sequence[str]

    def answer(self) -> Hint:
        duel = rules.Duel(self.setup, self.position, self.earlier)
        return hint_of(duel, act(duel, _ADVISER, random.Random(0), self.known))


def hint_of(duel: rules.Duel, action: rules.Action) -> Hint:
    """Tell the side to act to play a legal action, and what can be seen to come of it."""
    state = DuelState(duel.setup, duel.position)
    if isinstance(action, rules.Move):
        squares = square_names([action.from_square, action.to_square])
        text = f"Move your {piece_on(state, action.from_square)} to {squares[1]}"
        if action.promotion:
            text += f", and make it the {formula_label(state, action.promotion)}"
    elif isinstance(action, rules.Summon):
        squares = square_names([action.square])
        text = f"Summon the {formula_label(state, action.code)} on {squares[0]}"
    else:
        return Hint(str(action), "You can summon nothing more. Press “I am done”.", [])
    if duel.position.muster:
        gains = ["makes good use of your budget"]
    else:
        gains = list(_gains(duel, state, action))[:2]
    return Hint(str(action), f"{text}. That {join(gains)}." if gains else f"{text}.", squares)


def _gains(
    before: rules.Duel, state: DuelState, action: rules.Move | rules.Summon
) -> Iterator[str]:
    """What the action does, the weightiest first."""
    color, after = before.to_act, rules.Duel(before.setup, before.position)
    after.push(action)
    if after.status == Status.CHECKMATE:
        yield "is checkmate"
        return
    if before.is_check():
        yield "gets your wizard out of check"
    if isinstance(action, rules.Move):
        start, end, victim = action.from_square, action.to_square, state.victim(action)
    else:
        start, end, victim = None, action.square, None
    if victim is not None:
        yield f"takes the {piece_on(state, victim)}"
    if after.is_check():
        yield "gives check"
    is_piece = start is not None and state.board.pieces[start].kind != "wizard"
    if is_piece and start in _reached(before, not color) and end not in _reached(after, not color):
        yield "escapes an attack"
    old, new = [] if start is None else before.moves_from(start), after.moves_from(end)
    enemies = chess.SquareSet(state.board.summons(not color))
    if attacked := [each for each in new if each in enemies and each not in old]:
        yield f"attacks the {piece_on(state, attacked[0])}"
    elif is_piece and after.position.pieces[end].kind == "pawn":
        if chess.square_rank(end) in ((4, 5, 6) if color else (1, 2, 3)):
            yield "brings your pawn nearer to promotion"
    elif is_piece and len(new) > len(old) + 1 and not before.is_check():
        yield "gives your piece more room"


def _reached(duel: rules.Duel, color: chess.Color) -> set[chess.Square]:
    return {square for targets in duel.moves_of(color).values() for square in targets}
