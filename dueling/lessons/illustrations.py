"""The pictures of the rules page, drawn with the campaign's own pieces."""

from functools import partial

from dueling import rules
from dueling.lessons.basics import BLACKS_START, WHITES_START
from dueling.lessons.kit import Kit
from dueling.study.pictures import Picture, picture
from dueling.table.study_board import Marks
from dueling.table.views import Json

_SECOND_RANK = [f"{file}2" for file in "abcdefgh"]


def illustrations(kit: Kit) -> dict[str, Picture]:
    draw = partial(picture, cards={kit.slider["code"]: kit.slider})

    def at(white: str, black: str) -> Json:
        return kit.position(white, black).to_json()

    return {
        "moves": draw(
            at("Kb3 e1 g4", "Ke8 g5 h5"),
            label="Dots mark the wizard's eight steps, a pawn's two, and a pawn's capture on h5",
            targets=["a2", "a3", "a4", "b2", "b4", "c2", "c3", "c4", "e2", "e3", "h5"],
        ),
        "muster": draw(
            at(f"{WHITES_START} Rb2", f"{BLACKS_START} Rg7"),
            label="A muster, with a star on each empty square of White's second rank",
            marks=Marks(goal=[square for square in _SECOND_RANK if square != "b2"]),
        ),
        "salute": draw(
            at(f"{WHITES_START} Rc2", f"{BLACKS_START} Rc7"),
            label="White's first move may not go to c7 or e2, but may go to c4",
            marks=Marks(arrows=[("c2", "c4")]),
            faults=["c7", "e2"],
        ),
        "mate": draw(
            at("Kg6 Ra8", "Kh8"),
            label="Checkmate along the far rank",
            marks=Marks(arrows=[("a8", "h8")]),
            check=["h8"],
        ),
        "promotion": draw(
            at("Ke1 c7", "Kh6"),
            label="A pawn steps from c7 to the far rank",
            marks=Marks(goal=["c8"], arrows=[("c7", "c8")]),
        ),
        "passing": draw(
            at("Ke1 c6", "Kh8 d6"),
            label="Black's pawn has stepped from d8 to d6, and White's takes it by going to d7",
            marks=Marks(arrows=[("c6", "d7")]),
            last=["d8", "d6"],
        ),
        "running": draw(
            rules.TRADITIONS["running"].starting_position().to_json(),
            label="The Running start, with a star on each empty square of White's back rank",
            marks=Marks(goal=[f"{file}1" for file in "abcdfgh"]),
        ),
    }
