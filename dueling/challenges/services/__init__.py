"""A challenge's writes. Each returns the challenge as it now is."""

from dueling.challenges.services.agreeing import accept, call_off, cancel, choose_pool, set_terms
from dueling.challenges.services.casting import ask, confirm, release
from dueling.challenges.services.issuing import arrange, issue, record
from dueling.challenges.services.opening import confirm_and_perform, perform, use_item, waive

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
