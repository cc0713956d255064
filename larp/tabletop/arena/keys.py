"""Refuses a key that is not in one of the rules' tables."""

from collections.abc import Collection

from larp.tabletop.illegal import Illegal


def require_known(key: object, known: Collection[str], field: str, noun: str = "") -> str:
    if not isinstance(key, str) or key not in known:
        message = f"There is no such {noun or field}. Choose from {', '.join(known)}."
        raise Illegal.value(field, message)
    return key
