"""A sparring partner for any tradition and any formulas, with no Django."""

from dueling.engine.levels import LEVELS
from dueling.engine.player import choose_action

__all__ = ["LEVELS", "choose_action"]
