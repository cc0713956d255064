"""Every write to a scene."""

from larp.scenes.services.opening import change_scene, open_scene, reveal
from larp.scenes.services.participants import add_characters, add_extras, remove_participant
from larp.scenes.services.playing import act, close_scene, narrate, undo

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
