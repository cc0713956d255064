import pytest

from larp.base.tabletop.dice import Dice
from larp.base.tabletop.display import Line
from larp.base.tabletop.fields import Number
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import TABLE, Move, Play, make, offer_of, offers
from tests.scenes.rules.driving import moment


class Score(Move):
    kind, label = "score", "Score"

    def check(self, state, who):
        if who in state:
            raise Illegal("scored", "You have scored.")

    def fields(self, state, who):
        return [Number("bonus", "Bonus", default=2)]

    def perform(self, state, who, values, play):
        state[who] = play.dice.roll_one("Score", 6) + values["bonus"]
        play.tell("Scored.", str(state[who]))


class TableScore(Score):
    kind, is_for_table = "table_score", True


MOVES = [Score(), TableScore()]


@pytest.mark.parametrize(
    ("who", "kinds"), [("ann", []), ("bob", ["score"]), (TABLE, ["table_score"])]
)
def test_only_what_is_legal_is_offered(who, kinds):
    assert [offer.move.kind for offer in offers(MOVES, {"ann": 3}, who)] == kinds


@pytest.mark.parametrize(
    ("who", "kind", "code"),
    [
        ("ann", "score", "scored"),
        ("bob", "table_score", "wrong_mover"),
        (TABLE, "score", "wrong_mover"),
        ("bob", "fly", "unknown_move"),
    ],
)
def test_the_rest_is_refused_with_its_reason(who, kind, code):
    with pytest.raises(Illegal) as caught:
        offer_of(MOVES, {"ann": 3}, who, kind)
    assert caught.value.code == code


def test_making_a_move_gives_the_values_used():
    state, play = {}, Play(Dice([4]), moment())
    assert make(offer_of(MOVES, state, "ann", "score"), state, {}, play) == {"bonus": 2}
    assert (state, play.lines) == ({"ann": 6}, [Line("Scored.", "6")])


def test_faces_left_over_are_refused():
    with pytest.raises(Illegal, match="2 were given"):
        make(offer_of(MOVES, {}, "ann", "score"), {}, {}, Play(Dice([4, 5]), moment()))
