"""The rules of the wizard duel, with no Django, database, clock or dice.

Colours are `chess.WHITE` and `chess.BLACK`, and squares are `chess.Square`. In JSON they are
"white", "black" and names such as "e4".
"""

from dueling.rules.action import DONE, Action, Move, Summon
from dueling.rules.betza import MovementError
from dueling.rules.card import Mark
from dueling.rules.duel import Duel
from dueling.rules.duelist import Duelist
from dueling.rules.formula import Formula
from dueling.rules.movement import PAWN_MOVEMENT, WIZARD_MOVEMENT, Movement
from dueling.rules.piece import Piece
from dueling.rules.position import Position
from dueling.rules.record import Record, RecordError, Result
from dueling.rules.refusal import Refusal
from dueling.rules.setup import Setup
from dueling.rules.tradition import TRADITIONS, Tradition
from dueling.rules.verdict import Verdict, judge

__all__ = [
    "DONE",
    "PAWN_MOVEMENT",
    "TRADITIONS",
    "WIZARD_MOVEMENT",
    "Action",
    "Duel",
    "Duelist",
    "Formula",
    "Mark",
    "Move",
    "Movement",
    "MovementError",
    "Piece",
    "Position",
    "Record",
    "RecordError",
    "Refusal",
    "Result",
    "Setup",
    "Summon",
    "Tradition",
    "Verdict",
    "judge",
]
