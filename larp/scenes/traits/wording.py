"""Traits in few words, where there is no room to draw them."""

from collections.abc import Sequence
from itertools import groupby

from larp.base.tabletop.display import Fact

# Headings, which may be empty, each with the label and value of the facts under it.
Brief = tuple[tuple[str, tuple[tuple[str, str], ...]], ...]


def in_brief(facts: Sequence[Fact]) -> Brief:
    return tuple(
        (heading, tuple((fact.label, _value(fact)) for fact in grouped))
        for heading, grouped in groupby(facts, lambda fact: fact.group)
    )


def _value(fact: Fact) -> str:
    dice = " ".join(f"d{face.sides}" for face in fact.dice)
    meter = f"{fact.meter[0]} of {fact.meter[1]}" if fact.meter and not fact.text else ""
    return " ".join(filter(None, (dice, meter, fact.text)))
