"""The movements whose worth is measured, all together. docs/balance.md has the method."""

import json
import statistics
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from dueling import rules
from dueling.appraisal.cost import Weights, suggested_cost
from scripts.starters import STARTERS

MEASURED = Path(__file__).with_name("measured.json")
# With the starters, the cost model is fitted to these.
FITTED = """
    D A Z fhN mWcF mFcW fsWfF B2 B3 R4 Q3 pB pQ pRW nAF nNW CD WC FZ NW NF NA KD KAD KH RA BD BC
    fBsR frlR mRcN mQcN mNcR mWcQ mKcB DD AA NNW NC NCZ QN RNN zB FyafsF qK WafsW
"""
# These show its error. They have no part in its shape or its weights.
HELD_OUT = """
    FD DA B2W R3 fhNbW mRcB mBcR pR nAW CF (4,1)W AAW vRsW gQW ND BW RF mKcN Q2 HFD
    qN WyafsW zR BNW
"""


def _formulas(letter: str, movements: str) -> dict[str, rules.Formula]:
    codes = (f"{letter}{first}{second}" for first in "ABC" for second in "ABCDEFGHIJKLMNOPQRSTUVWX")
    return {
        code: rules.Formula(code, rules.Movement.parse(text), 1, 2)
        for code, text in zip(codes, movements.split(), strict=False)
    }


UNSEEN = _formulas("Y", HELD_OUT)
FORMULAS = {**STARTERS, **_formulas("X", FITTED), **UNSEEN}


class Measurement(NamedTuple):
    """A worth in bones, and half the width of its 95% interval."""

    worth: float
    margin: float


def measurements() -> dict[str, Measurement]:
    """By code, as `scripts.prices.measure` last wrote them."""
    rows = json.loads(MEASURED.read_text(encoding="utf-8"))
    return {code: Measurement(**rows[str(each.movement)]) for code, each in FORMULAS.items()}


def mean_error(formulas: Iterable[rules.Formula], weights: Weights) -> float:
    """How far the costs that these weights suggest lie from the measured worths."""
    measured = measurements()
    return statistics.mean(
        abs(suggested_cost(each.movement, weights) - measured[each.code].worth) for each in formulas
    )
