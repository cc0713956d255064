"""Ann and Bob, with dice chosen to give the values that a test wants."""

from contextlib import contextmanager

import pytest

from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import TABLE
from larp.scenes.rules.ripples.imbalances import Condition, Wording
from larp.scenes.rules.ripples.kinds import FACULTIES
from larp.scenes.rules.ripples.state import Ripple
from larp.scenes.rules.ripples.system import Ripples
from tests.scenes.rules.driving import Scene, Sheet, moment, person

RIPPLES = Ripples()


def faces(value, dice=7):
    count, face = divmod(value, 10)
    others = [each for each in range(face if count == 1 else 10) if each != face]
    assert count <= dice <= count + len(others), f"{dice} dice cannot show {value} this way"
    return [face] * count + others[: dice - count]


def hurt(**aggravations):
    """Each is worded with the first faculty of its kind."""
    condition = Condition()
    for kind, aggravation in aggravations.items():
        imbalance = condition.add(kind, aggravation, moment())
        imbalance.wording = Wording(imbalance.rank, FACULTIES[kind][0])
    return condition


def gathering(settings=None, opening=None, **people):
    """Ann, Bob and anyone else named. Each takes the arguments of `Scene.join`, as a dict."""
    scene = Scene(RIPPLES, settings, opening)
    for who, arguments in ({"ann": {}, "bob": {}} | people).items():
        scene.join(who, **arguments)
    return scene


def fight(settings=None, opening=None, *, track=0, **people):
    """It is Ann's turn, and Bob has `track` physical Ripples."""
    scene = gathering(settings, opening, **people)
    next_round(scene, "begin")
    scene.state["bob"].track = [Ripple("physical", "ann")] * track
    return scene


def next_round(scene, kind="next_round"):
    people = scene.state.living if kind == "begin" else scene.state.fighting
    order = [faces(29 - place, each.traits.dice) for place, each in enumerate(people)]
    scene.do(TABLE, kind, [face for roll in order for face in roll])


def strike(scene, attack, defence, **values):
    scene.do("ann", "attack", faces(attack), target="bob", **values)
    scene.do("bob", "defend", faces(defence))
    if scene.state.attempt:
        raise AssertionError("Bob's defence waits to be judged")


def wound(scene, ripple_faces, **values):
    """A deadly hit on Bob, and his Ripple roll."""
    strike(scene, 45, 20, **values)
    scene.do("bob", "ripple_roll", ripple_faces)


def held(scene, who="bob"):
    return [(each.kind, each.aggravation) for each in scene.lasting(who).imbalances]


def sheet(condition, settings=None):
    return Sheet(RIPPLES, person(RIPPLES, "bob", settings=settings, condition=condition))


@contextmanager
def refused(code, reason=None):
    with pytest.raises(Illegal, match=reason) as caught:
        yield
    assert caught.value.code == code


# The referee takes each player's word, so a roll needs no further step.
TRUSTING = {"referee_judges": False}
