"""Plays a system's moves as a scene or a sheet would, with no database."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from larp.base.tabletop.dice import Dice
from larp.base.tabletop.fields import clean
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import TABLE, Moment, Play, make, offer_of, offers
from larp.base.tabletop.serialization import from_json, to_json
from larp.scenes.rules.system import Person

START = datetime(2027, 5, 7, 23, 30, tzinfo=UTC)


def moment(days=0, scene="first"):
    return Moment(START + timedelta(days=days), game_day=f"day {int(days)}", scene=scene)


def stored(value, kind):
    return from_json(json.loads(json.dumps(to_json(value))), kind)


def person(system, who, traits=None, *, settings=None, condition=None, is_npc=False, now=None):
    """Their name is `who` with a capital."""
    settings = clean(system.settings, settings or {})
    traits = system.clean_traits(traits or {}, settings)
    condition = system.condition_type() if condition is None else condition
    return Person(who, who.title(), is_npc, traits, condition, settings, now or moment())


class Driver:
    """Each action works on a copy, so a refused one leaves `state` as it was."""

    def __init__(self, moves, state, now):
        self.moves = moves
        self.state = state
        self.now = now
        self.lines = []
        self.last = []

    def copy(self):
        raise NotImplementedError

    def do(self, who, kind, dice=(), /, **values):
        """`dice` is the faces in order, or a Random to roll with. Returns the lines told."""
        offer = self.offer(who, kind)
        return self.apply(lambda state, play: make(offer, state, values, play), dice)

    def apply(self, change, dice=()):
        play = Play(Dice((), dice) if isinstance(dice, Random) else Dice(dice), self.now)
        state = self.copy()
        try:
            change(state, play)
        except Illegal:
            was_rolled = isinstance(dice, Random) and play.dice.rolls
            assert not was_rolled, "A refusal after the server has rolled is a free reroll."
            raise
        self.state, self.last = state, play.lines
        self.lines += play.lines
        return play.lines

    def offer(self, who, kind):
        return offer_of(self.moves, self.state, who, kind)

    def offered(self, who=TABLE):
        return [offer.move.kind for offer in offers(self.moves, self.state, who)]

    def fields(self, who, kind):
        return {field.name: field for field in self.offer(who, kind).fields}

    def chances(self, who, kind, /, **values):
        offer = self.offer(who, kind)
        found = offer.move.chances(self.state, who, clean(offer.fields, values))
        return {chance.event: chance.odds for chance in found}

    @property
    def told(self):
        """The last action's text and arithmetic."""
        return "\n".join(f"{line.text} {line.arithmetic}".strip() for line in self.last)


class Scene(Driver):
    def __init__(self, system, settings=None, opening=None, now=None):
        self.system = system
        self.settings = clean(system.settings, settings or {})
        play = Play(Dice(), now or moment())
        values = clean(system.opening_fields(self.settings), opening or {})
        super().__init__(system.moves, system.open(self.settings, values, play), play.now)
        self.lines += play.lines

    def copy(self):
        return stored(self.state, self.system.state_type)

    def join(self, who, traits=None, *, condition=None, is_npc=False):
        rest = {"condition": condition, "is_npc": is_npc, "now": self.now}
        joiner = person(self.system, who, traits, settings=self.settings, **rest)
        self.apply(lambda state, play: self.system.join(state, joiner, play))
        return self

    def leave(self, who):
        return self.apply(lambda state, play: self.system.leave(state, who, play))

    def close(self):
        return self.apply(self.system.close)

    @property
    def table(self):
        return self.system.table(self.state)

    def lasting(self, who):
        return self.system.lasting(self.state, who)


class Sheet(Driver):
    """Care moves between scenes. `state` is the Person."""

    def __init__(self, system, someone):
        self.system = system
        super().__init__(system.care, someone, someone.now)

    def copy(self):
        return replace(self.state, condition=stored(self.condition, self.system.condition_type))

    @property
    def condition(self):
        return self.state.condition

    def wait_until(self, now):
        self.now = self.state.now = now
        self.system.heal(self.state)
