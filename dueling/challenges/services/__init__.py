"""A challenge's writes. Each returns the challenge as it now is."""

from dueling.challenges.services.casters import ask, confirm, release
from dueling.challenges.services.invitations import arrange, issue, record
from dueling.challenges.services.opening import confirm_and_perform, perform, use_item, waive
from dueling.challenges.services.terms import accept, call_off, cancel, choose_pool, set_terms

__all__ = [
    "accept",
    "arrange",
    "ask",
    "call_off",
    "cancel",
    "choose_pool",
    "confirm",
    "confirm_and_perform",
    "issue",
    "perform",
    "record",
    "release",
    "set_terms",
    "use_item",
    "waive",
]
