"""The furnished campaign of tests/site, in which everything has a hostile name."""

import pytest
from django.db import models

from larp.arena.stables import unlockables
from larp.scenes.scenes import services as scenes
from larp.scenes.scenes.models import Scene as PlayedScene
from larp.scenes.traits.care import take_care
from tests.cast import Cast
from tests.site.every_route.routes import Scene

# A spreadsheet formula, quotes, a tag and an emoji, between words that read from right to left.
OPENING, TAG, CLOSING = "=אב\"'>", "<x>", "גד"
NAMED = ("name", "title")


def hostile(name):
    return f"{OPENING}{TAG}🦴{name[-16:].strip()} {CLOSING}"


def furnish():
    """Names change as they are first saved, so every sentence is written by the real services."""
    pre_save = models.CharField.pre_save

    def renaming(field, row, add):
        text = getattr(row, field.attname)
        if text and TAG not in text:
            if field.name in NAMED:
                setattr(row, field.attname, hostile(text))
            elif field.name.endswith("_term"):
                setattr(row, field.attname, f'">{TAG}{text}')
        return pre_save(field, row, add)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(models.CharField, "pre_save", renaming)
        cast = Cast()
        scene = Scene(cast)
    # These names are kept in JSON.
    bogle_type = unlockables.get_unlockable(cast.staff, scene.bogle_type_id)
    unlockables.change_type(cast.staff, bogle_type, {"name": hostile("Fenlight")})
    played = PlayedScene.objects.get(uuid=scene.scene_id)
    scenes.add_extras(cast.referee, played, name=hostile("Thug"))
    take_care(cast.referee, cast.marrow, "ripples", "give_imbalance", {})
    take_care(cast.referee, cast.marrow, "ripples", "reword", {"name": hostile("Limp")})
    return cast, scene
