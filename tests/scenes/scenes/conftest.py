from copy import deepcopy

import pytest
from django.db import transaction

from larp.scenes.rules.systems import SYSTEMS
from larp.scenes.scenes import services
from larp.scenes.scenes.models import Scene
from larp.scenes.scenes.story import story_of
from larp.scenes.scenes.view import view_scene
from larp.scenes.traits.edits import set_traits
from larp.scenes.traits.profiles import profile_of
from larp.scenes.traits.rulesets import set_rules
from tests.cast import Cast
from tests.scenes.scenes.toy import Toy


class Brawl:
    """An open scene with Ysolde as p1, Marrow as p2 and a thug as p3."""

    def __init__(self, cast):
        self.cast, self.referee = cast, cast.referee
        set_rules(cast.organiser, "toy", is_on=True)
        set_traits(cast.staff, cast.ysolde, "toy", {"secret": "LEFT-HANDED"})
        self.scene = services.open_scene(cast.referee, "The brawl", "toy")
        services.add_characters(cast.referee, self.scene, [cast.ysolde, cast.marrow])
        services.add_extras(cast.referee, self.scene, stock="Thug")

    @property
    def number(self):
        return Scene.objects.get(pk=self.scene.pk).number

    def act(self, who, kind, faces=None, *, by=None, after=None, dice=None, **values):
        after = self.number if after is None else after
        return services.act(by or self.referee, self.scene, after, who, kind, values, faces, dice)

    def hit(self, target="p1"):
        return self.act("p3", "strike", [5], target=target)

    def undo(self):
        return services.undo(self.referee, self.scene, self.number)

    def close(self):
        return services.close_scene(self.referee, self.scene, self.number)

    def change(self, **changes):
        return services.change_scene(self.referee, self.scene, changes)

    def view(self, viewer=None):
        return view_scene(viewer or self.referee, self.scene)

    def told(self, viewer=None, **options):
        story = story_of(viewer or self.referee, self.scene, **options)
        return [line.text for passage in story for line in passage.lines]

    def profile(self, character=None):
        return profile_of(character or self.cast.ysolde, "toy")

    @property
    def wounds(self):
        return self.profile().condition["wounds"]


@pytest.fixture(scope="module")
def begun(django_db_setup, django_db_blocker):
    """Built once for a module, in a transaction that each test nests in."""
    with pytest.MonkeyPatch.context() as patch, django_db_blocker.unblock(), transaction.atomic():
        patch.setitem(SYSTEMS, "toy", Toy())
        yield Brawl(Cast())
        transaction.set_rollback(True)


@pytest.fixture
def brawl(begun, db):
    return deepcopy(begun)


@pytest.fixture
def cast(brawl):
    return brawl.cast
