"""The computer opponent. docs/arena-balance.md says how it plays, and how well."""

from larp.arena.rules.opponent.choice import choose_action
from larp.arena.rules.opponent.deployment import build_team

__all__ = ["build_team", "choose_action"]
