"""The computer opponent. docs/arena-balance.md says how it plays, and how well."""

from larp.tabletop.arena.opponent.choosing import choose_action
from larp.tabletop.arena.opponent.mustering import build_team

__all__ = ["build_team", "choose_action"]
