"""Every write to a scene."""

from larp.scenes.scenes.services.details import (
    add_characters,
    add_extras,
    change_scene,
    open_scene,
    remove_participant,
    reveal,
)
from larp.scenes.scenes.services.moves import act, close_scene, narrate, undo

__all__ = [
    "act",
    "add_characters",
    "add_extras",
    "change_scene",
    "close_scene",
    "narrate",
    "open_scene",
    "remove_participant",
    "reveal",
    "undo",
]
