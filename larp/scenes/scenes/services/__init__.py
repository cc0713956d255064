"""Every write to a scene."""

from larp.scenes.scenes.services.details import change_scene, open_scene, reveal
from larp.scenes.scenes.services.moves import act, close_scene, narrate, undo
from larp.scenes.scenes.services.participants import add_characters, add_extras, remove_participant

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
