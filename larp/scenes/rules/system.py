"""What a scene, a sheet and a settings page need from a dice system."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from larp.base.tabletop.display import Awaited, Fact, Harm, Table
from larp.base.tabletop.fields import Field, Values, clean
from larp.base.tabletop.moves import Moment, Move, Play

S = TypeVar("S")
C = TypeVar("C")


@dataclass
class Person(Generic[C]):
    """Someone as they are between scenes."""

    who: str
    name: str
    is_npc: bool
    # Checked against `trait_fields`. The rules never change them.
    traits: Values
    # All that lasts from scene to scene: harm, and such things as experience.
    condition: C
    settings: Values
    now: Moment


class System(ABC, Generic[S, C]):
    """A dice system. `S` is a scene's state, `C` a person's condition: `storing` keeps both.

    `C()` is someone unhurt. The methods change what they are given, in place.
    """

    key: str
    name: str
    summary: str
    state_type: type[S]
    condition_type: type[C]
    # House numbers and variants. A campaign sets them, and a scene freezes them.
    settings: Sequence[Field]
    # In the order in which to offer them.
    moves: Sequence[Move[S]]
    # Moves made from a sheet, between scenes.
    care: Sequence[Move[Person[C]]]
    # Ready-made NPCs, by name, so that a referee can begin with no templates.
    stock_npcs: Mapping[str, Values]

    @abstractmethod
    def trait_fields(self, settings: Values) -> Sequence[Field]:
        """The fields of a sheet, whose defaults make an ordinary person who can be played."""

    def clean_traits(self, given: object, settings: Values) -> dict[str, Any]:
        """Return checked traits. Override it to check one trait against another."""
        return clean(self.trait_fields(settings), given)

    @abstractmethod
    def describe(self, person: Person[C]) -> Sequence[Fact]:
        """Their traits as they stand, for the sheet and the printed card."""

    @abstractmethod
    def harms(self, person: Person[C]) -> Sequence[Harm]: ...

    @abstractmethod
    def heal(self, person: Person[C]) -> None:
        """Bring the condition up to `person.now`. Doing it in steps gives the same as at once."""

    @abstractmethod
    def unheal(self, person: Person[C], truly: C, falsely: C) -> None:
        """Give back the harm that time healed in `falsely`, and should have left as in `truly`.

        Both began as one earlier condition of theirs. What else has happened to them stays.
        """

    def awaited(self, condition: C) -> Sequence[Awaited]:
        """The rulings that a player's character in this condition waits for."""
        return ()

    def opening_fields(self, settings: Values) -> Sequence[Field]:
        """What the referee is asked on opening a scene."""
        return ()

    @abstractmethod
    def open(self, settings: Values, values: Values, play: Play) -> S:
        """An empty scene. It rolls nothing."""

    @abstractmethod
    def join(self, state: S, person: Person[C], play: Play) -> None:
        """Add a person, with no roll. It may raise Illegal while a roll is half resolved.

        Someone who has left comes back under the same `who`, as they were but for their sheet.
        """

    @abstractmethod
    def leave(self, state: S, who: str, play: Play) -> None:
        """Settle what leaving costs them, or raise Illegal. `lasting` still answers for them."""

    @abstractmethod
    def close(self, state: S, play: Play) -> None:
        """Clear what ends with a scene, or raise Illegal and say what must be settled first."""

    @abstractmethod
    def table(self, state: S) -> Table:
        """The scene to show, with a card for each who is present, in the order of play."""

    @abstractmethod
    def lasting(self, state: S, who: str) -> C:
        """What they would carry away now."""

    @abstractmethod
    def is_dead(self, condition: C) -> bool:
        """Whether they are dead, which a move that `needs_referee` must have confirmed."""

    def is_over(self, state: S) -> bool:
        """Whether a move has ended the scene by the rules, so that it closes at once."""
        return False
