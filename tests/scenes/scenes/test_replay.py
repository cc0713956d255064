import json

import pytest
from django.db.models import QuerySet

from larp.campaign.backups.verification import verify
from larp.campaign.matches.models import Action
from larp.scenes.scenes import services
from larp.scenes.scenes.models import Participant, Scene
from larp.scenes.traits.models import Profile

STRIKE = 3


@pytest.fixture
def played(cast, brawl):
    brawl.hit()
    brawl.act("p1", "strike", by=cast.player)
    services.narrate(cast.player, brawl.scene, "Ow.")
    brawl.close()
    brawl.undo()
    services.remove_participant(cast.referee, brawl.scene, "p2")
    return brawl


def step(number):
    """Past the guard that keeps a log from being edited."""
    return QuerySet(Action).filter(number=number)


def edit(number, column, old, new):
    stored = getattr(step(number).get(), column)
    text = stored if column == "state" else json.dumps(stored)
    assert old in text
    changed = text.replace(old, new)
    step(number).update(**{column: changed if column == "state" else json.loads(changed)})


TAMPERING = {
    "another state": lambda: edit(STRIKE, "state", '"wounds":1', '"wounds":0'),
    "action 3 replays": lambda: edit(STRIKE, "data", "[5]", "[1]"),
    "more dice": lambda: edit(STRIKE, "data", "[5]", "[6]"),
    "is refused": lambda: edit(STRIKE, "data", '"p1"', '"p9"'),
    "other dice": lambda: edit(STRIKE, "effects", '"face": 5', '"face": 4'),
    "cannot be read": lambda: edit(STRIKE, "state", "fighters", '":'),
    "takes back another": lambda: edit(7, "data", "6", "5"),
    "action 4 is missing": lambda: step(4).delete(),
    "should end at action 8": lambda: step(8).delete(),
    "listed as closed": lambda: Scene.objects.update(closed_at="2030-01-01T00:00Z"),
    "other participants": lambda: Participant.objects.update(state="present"),
    "sheet of Ysolde": lambda: Profile.objects.update(condition={"wounds": 0}),
}


def test_a_scene_replays_from_what_is_stored_alone(played):
    verdict = verify()
    assert (verdict.replayed["scenes"], verdict.differences) == (1, [])


@pytest.mark.parametrize("complaint", TAMPERING)
def test_tampering_is_caught(played, complaint):
    TAMPERING[complaint]()
    (difference,) = verify().differences
    assert "The scene The brawl" in difference
    assert complaint in difference
