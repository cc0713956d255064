import dataclasses
from collections import Counter
from collections.abc import Hashable, Sequence

import chess

from dueling.rules import movegen, notation
from dueling.rules.action import Action, Move, Summon
from dueling.rules.fitting import StandIns, fit_move, fit_summon
from dueling.rules.move_refusal import move_refusal
from dueling.rules.narration import describe_action
from dueling.rules.position import FIFTY_MOVES, Position
from dueling.rules.position_refusal import checked_state
from dueling.rules.refusal import Refusal
from dueling.rules.san import write_san
from dueling.rules.setup import Setup
from dueling.rules.state import DuelState
from dueling.rules.status import CAUSES, IN_PROGRESS, Status
from dueling.rules.summon_refusal import hand_refusal, placement_refusal, summon_refusal
from dueling.rules.words import side_name


class Duel:
    """A duel that accepts only legal actions. Do not share one between threads.

    It starts from `position`, or else from the tradition's start. `earlier` are the positions
    before it that count toward repetition, as `Duel.position` gave them, so a stored duel resumes
    with no replay.

    Raises `Refusal` (`bad_position`) if the position is impossible with this setup.
    """

    def __init__(
        self, setup: Setup, position: Position | None = None, earlier: Sequence[Position] = ()
    ) -> None:
        position = position or setup.tradition.starting_position()
        self.setup = setup
        self._state = checked_state(setup, position)
        self._earlier = tuple(earlier)
        self._seen = Counter(self._repetition_key(past) for past in earlier)
        self._history: list[tuple[Position, int]] = []
        self._arrive_at(position)

    @property
    def position(self) -> Position:
        return self._history[-1][0]

    @property
    def earlier(self) -> list[Position]:
        """The positions before this one, oldest first, as the constructor takes them."""
        return [*self._earlier, *(position for position, _ in self._history[:-1])]

    @property
    def to_act(self) -> chess.Color:
        """The side whose turn it is, or would be if the duel were not over."""
        return self._state.turn

    @property
    def status(self) -> Status:
        if self._state.muster:
            return Status.MUSTER
        if not movegen.has_legal_action(self._state):
            return Status.CHECKMATE if self.is_check() else Status.STALEMATE
        return self._draw() or Status.PLAYING

    @property
    def is_over(self) -> bool:
        return self.status not in IN_PROGRESS

    @property
    def winner(self) -> chess.Color | None:
        """The side that has won on the board: None in a draw and until the duel is over."""
        status, stalemate = self.status, self.setup.tradition.stalemate
        if status == Status.CHECKMATE or (status, stalemate) == (Status.STALEMATE, "loss"):
            return not self.to_act
        return self.to_act if (status, stalemate) == (Status.STALEMATE, "win") else None

    def can_win_on_time(self, color: chess.Color) -> bool:
        """Whether that side has more than a bare wizard, or a summon left to cast."""
        state = self._state
        return state.board.occupied_co[color].bit_count() > 1 or state.can_summon_again(color)

    def is_check(self) -> bool:
        return bool(self._state.board.checkers(self.to_act))

    def checkers(self) -> list[chess.Square]:
        """Returns the squares of the pieces that attack the wizard of the side to act."""
        return list(chess.scan_forward(self._state.board.checkers(self.to_act)))

    def pool_left(self, color: chess.Color) -> int:
        """Returns the pool less the cost of the summons cast, and never less than 0."""
        return self._state.hands[color].pool_left

    def legal_actions(self) -> list[Action]:
        """Returns exactly the actions that `push` accepts, in no promised order.

        Summons and promotions give away the grimoire: show them only to the side to act.
        """
        return [] if self._draw() else movegen.legal_actions(self._state)

    def moves_from(self, square: chess.Square) -> list[chess.Square]:
        """Returns where the piece on a square may move, or could if it were its side's move."""
        piece = self._state.board.pieces.get(square)
        return [] if piece is None else self.moves_of(piece.color)[square]

    def moves_of(self, color: chess.Color) -> dict[chess.Square, list[chess.Square]]:
        """Returns `moves_from` for each of a side's pieces, at the cost of one."""
        state = self._state
        if state.muster or color != state.turn:
            supposed = dataclasses.replace(
                self.position, to_act=color, muster=frozenset(), en_passant=None
            )
            state = DuelState(self.setup, supposed)
        own, wizard = state.board.occupied_co[color], state.board.wizard(not color)
        targets: dict[chess.Square, set[chess.Square]] = {
            square: set() for square in chess.scan_forward(own)
        }
        for action in movegen.legal_actions(state):
            if isinstance(action, Move) and action.to_square != wizard:
                targets[action.from_square].add(action.to_square)
        return {square: sorted(found) for square, found in targets.items()}

    def parse_action(self, text: str, stand_ins: StandIns | None = None) -> Action:
        """Reads a typed action. Raises `Refusal`.

        One that is written in full is returned, legal or not. Short notation, such as `Nf3`, must
        fit exactly one legal action. A formula may be given by its name in the grimoire of the
        side to act. `stand_ins` gives that side's codes their wooden pieces: `{"IMP": "bishop"}`.
        """
        read = notation.parse_action(text, self.setup.duelist(self.to_act).grimoire)
        if isinstance(read, Move) and notation.may_be_two_moves(text):
            self._require_one_move(read)
        if isinstance(read, Action):
            return read
        if refusal := self._phase_refusal(Move if isinstance(read, list) else Summon, self.to_act):
            raise refusal
        if isinstance(read, list):
            return fit_move(self._state, text, read, stand_ins or {})
        return fit_summon(self._state, text, read, stand_ins or {})

    def san(self, action: Action) -> str:
        """Writes an action yet to be pushed in short notation. Raises `Refusal` if it is illegal.

        Summons go by their codes: `e4`, `exd5`, `Kd2`, `STEgf3+`, `a8=DRA#`, `STE@g1`, `done`.
        """
        self.check_action(action)
        return write_san(self._state, action)

    def check_action(self, action: Action) -> None:
        """Raises the first `Refusal` that applies, unless the action is legal."""
        refusal = _shape_refusal(action) or self._phase_refusal(type(action), self.to_act)
        if refusal is None and isinstance(action, Move):
            refusal = move_refusal(self._state, action)
        elif refusal is None and isinstance(action, Summon):
            refusal = summon_refusal(self._state, action)
        if refusal:
            raise refusal

    def summon_refusal(self, code: str, color: chess.Color | None = None) -> Refusal | None:
        """Returns why a formula cannot be cast anywhere now, or None if it can.

        It answers for the side to act, or for `color`. For a side that is waiting it takes no
        notice of the squares, which may change before its turn.
        """
        color = self.to_act if color is None else color
        refusal = self._phase_refusal(Summon, color) or hand_refusal(self._state, color, code)
        if refusal or color != self.to_act:
            return refusal
        return placement_refusal(self._state, code)

    def describe(self, action: Action) -> str:
        """Returns a sentence for an action yet to be pushed. Raises `Refusal` if it is illegal."""
        self.check_action(action)
        return describe_action(self._state, action)

    def push(self, action: Action) -> None:
        """Plays an action. Raises `Refusal`, and changes nothing, if it is illegal."""
        self.check_action(action)
        self._state.push(action)
        self._arrive_at(self._state.snapshot())

    def push_text(self, text: str) -> Action:
        """Reads and plays an action. Raises `Refusal`, and changes nothing, if either fails."""
        action = self.parse_action(text)
        self.push(action)
        return action

    def pop(self) -> Action:
        """Takes back the last action pushed on this object. Raises `IndexError` if none was."""
        action = self._state.pop()
        position, _ = self._history.pop()
        self._seen[self._repetition_key(position)] -= 1
        return action

    def perft(self, depth: int) -> int:
        """Counts the sequences of `depth` actions, playing on through the draws by rule.

        Raises `ValueError` if the depth is negative.
        """
        if depth < 0:
            raise ValueError("a perft depth cannot be negative")
        return movegen.perft(self._state, depth)

    def _require_one_move(self, move: Move) -> None:
        refusal = self._phase_refusal(Move, self.to_act) or move_refusal(self._state, move)
        if refusal and refusal.code in ("no_piece", "not_yours"):
            message = f"{refusal.message}. If these are two moves, give one at a time"
            raise Refusal(refusal.code, message, refusal.squares)

    def _arrive_at(self, position: Position) -> None:
        key = self._repetition_key(position)
        self._seen[key] += 1
        self._history.append((position, self._seen[key]))

    def _repetition_key(self, position: Position) -> Hashable:
        if position.muster:
            return None
        passed = position.en_passant
        if passed is not None and not movegen.has_legal_en_passant(DuelState(self.setup, position)):
            passed = None
        return frozenset(position.pieces.items()), position.to_act, passed, position.cast

    def _draw(self) -> Status | None:
        state = self._state
        if state.muster:
            return None
        if len(state.board.pieces) == 2 and not any(map(state.can_summon_again, chess.COLORS)):
            return Status.BARE_WIZARDS
        if self._history[-1][1] >= 3:
            return Status.REPETITION
        return Status.FIFTY_MOVES if state.quiet_plies >= FIFTY_MOVES else None

    def _phase_refusal(self, kind: type[Action], color: chess.Color) -> Refusal | None:
        state, status = self._state, self.status
        if status not in IN_PROGRESS:
            return Refusal("duel_over", f"The duel has already ended by {CAUSES[status]}")
        if kind is Move:
            message = "No piece moves until both sides are done summoning" if state.muster else ""
        elif state.summons_in_play:
            message = "" if kind is Summon else "This duel has no muster to end: move or summon"
        elif color in state.muster:
            message = ""
        elif state.muster:
            message = f"{side_name(color)} is done summoning"
        else:
            message = "The muster is over: move a piece"
        return Refusal("wrong_phase", message) if message else None


def _shape_refusal(action: Action) -> Refusal | None:
    if isinstance(action, Move):
        squares = [action.from_square, action.to_square]
    else:
        squares = [action.square] if isinstance(action, Summon) else []
    if all(square in range(64) for square in squares):
        return None
    return Refusal("malformed", "That action names a square that is not on the board")
