"""A move says when it is legal, what it asks for, and what it does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Generic, TypeVar

from larp.base.tabletop.dice import Dice
from larp.base.tabletop.display import Chance, Face, Line, Tone
from larp.base.tabletop.fields import Field, Values, clean
from larp.base.tabletop.illegal import Illegal

S = TypeVar("S")
# Who makes a move that is no participant's.
TABLE = ""


@dataclass(frozen=True)
class Moment:
    # Campaign time, in UTC.
    at: datetime
    # Each of these is only ever compared with another, for "once a game day" or "once a scene".
    game_day: str
    scene: str = ""
    # The scene's, for a record that outlasts it.
    title: str = ""


@dataclass
class Play:
    """What one action is handed, and the story that it tells."""

    dice: Dice
    now: Moment
    lines: list[Line] = field(default_factory=list)

    def tell(
        self, text: str, arithmetic: str = "", dice: Sequence[Face] = (), tone: Tone = "plain"
    ) -> None:
        self.lines.append(Line(text, arithmetic, tuple(dice), tone))


class Move(ABC, Generic[S]):
    """Something that can be done. Only `perform` may change the state."""

    # At most 20 characters. Logs store it.
    kind: str
    label: str
    help: str = ""
    # Moves with no group are what play is waiting for. The rest are folded under their group.
    group: str = ""
    # Made by TABLE, which is the referee's, and not by a participant.
    is_for_table: bool = False
    # Made for a participant, but never by their player.
    needs_referee: bool = False
    # A question to ask first, for what is grave.
    confirm: str = ""
    # Its odds are those of a roll that a later move makes.
    rolls_later: bool = False

    @property
    def has_odds(self) -> bool:
        return type(self).chances is not Move.chances

    @property
    def may_roll(self) -> bool:
        """Whether making the move can call for dice at once."""
        return self.has_odds and not self.rolls_later

    @abstractmethod
    def check(self, state: S, who: str) -> None:
        """Raise Illegal, with the reason, unless `who` may make it now."""

    def fields(self, state: S, who: str) -> Sequence[Field]:
        return ()

    def chances(self, state: S, who: str, values: Values) -> Sequence[Chance]:
        """The exact odds of the roll that this leads to. It may raise Illegal."""
        return ()

    @abstractmethod
    def perform(self, state: S, who: str, values: Values, play: Play) -> None:
        """Change the state. After Illegal or DiceNeeded, raised at any point, it is thrown away."""


@dataclass(frozen=True)
class Offer(Generic[S]):
    move: Move[S]
    who: str
    fields: Sequence[Field]


def offers(moves: Sequence[Move[S]], state: S, who: str) -> list[Offer[S]]:
    """The moves that `make` would let `who` begin."""
    found = []
    for move in moves:
        try:
            found.append(_offer(move, state, who))
        except Illegal:
            continue
    return found


def offer_of(moves: Sequence[Move[S]], state: S, who: str, kind: str) -> Offer[S]:
    for move in moves:
        if move.kind == kind:
            return _offer(move, state, who)
    raise Illegal("unknown_move", f"These rules have no move called {kind[:40]!a}.")


def make(offer: Offer[S], state: S, given: object, play: Play) -> Values:
    """Change the state, and return the values that were used, defaults included."""
    values = clean(offer.fields, given)
    offer.move.perform(state, offer.who, values, play)
    play.dice.require_all_used()
    return values


def _offer(move: Move[S], state: S, who: str) -> Offer[S]:
    if move.is_for_table != (who == TABLE):
        whose = "the referee's move" if move.is_for_table else "a participant's move"
        raise Illegal("wrong_mover", f"{move.label} is {whose}.")
    move.check(state, who)
    return Offer(move, who, move.fields(state, who))
