from contextlib import suppress

from dueling.rules import Record
from tests.dueling.rules.chance import random_rules


def random_setup(rng):
    """One that a record may hold: a tradition with no room for a summon is refused there."""
    while True:
        with suppress(ValueError):
            return Record.from_json(Record(random_rules(rng)[0]).to_json()).setup
