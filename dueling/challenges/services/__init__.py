"""A challenge's writes. Each returns the challenge as it now is."""

from dueling.challenges.services.agreeing import (
    accept,
    arrange,
    call_off,
    cancel,
    choose_pool,
    issue,
    record,
    require_terms_right,
    set_terms,
)
from dueling.challenges.services.announcing import announce
from dueling.challenges.services.opening import (
    ask,
    confirm,
    confirm_and_perform,
    perform,
    release,
    use_item,
    waive,
)
from dueling.challenges.services.shortcuts import accept_and_open, offer

__all__ = [
    "accept",
    "accept_and_open",
    "announce",
    "arrange",
    "ask",
    "call_off",
    "cancel",
    "choose_pool",
    "confirm",
    "confirm_and_perform",
    "issue",
    "offer",
    "perform",
    "record",
    "release",
    "require_terms_right",
    "set_terms",
    "use_item",
    "waive",
]
