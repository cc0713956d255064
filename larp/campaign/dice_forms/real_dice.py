"""Asks for real dice one handful at a time. Each step sends the whole form again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import TypeVar

from django.http import QueryDict

from larp.base.refusals import Invalid, Refusal
from larp.base.tabletop.dice import DiceNeeded, Die, Roll
from larp.base.tabletop.display import Face
from larp.campaign.dice_forms.form_data import whole_number

T = TypeVar("T")
# The faces of earlier handfuls, and those of this one.
_EARLIER, _TYPED = "rolled", "face"


@dataclass(frozen=True)
class Handful:
    """What dice_forms/handful.html draws."""

    sent: QueryDict
    done: Sequence[Roll]
    wanted: Roll
    typed: Sequence[str] = ()
    error: str = ""

    @property
    def status(self) -> int:
        return 400 if self.error else 200

    @property
    def carried(self) -> list[tuple[str, object]]:
        """The inputs to send again. With the operation id among them, a second tap counts once."""
        names = (name for name in self.sent if name not in (_EARLIER, _TYPED))
        form = [(name, value) for name in names for value in self.sent.getlist(name)]
        return [*form, *((_EARLIER, face) for roll in self.done for face in roll.faces)]

    @property
    def rolled(self) -> list[tuple[str, list[Face]]]:
        return [(roll.label, list(map(_face, roll.dice, roll.faces))) for roll in self.done]

    @property
    def dice(self) -> list[tuple[Die, str]]:
        return list(zip(self.wanted.dice, chain(self.typed, repeat("")), strict=False))


def with_real_dice(sent: QueryDict, attempt: Callable[[list[int]], T]) -> T | Handful:
    """Call `attempt` with the faces typed so far. Any refusal but a bad face passes through."""
    earlier, typed = sent.getlist(_EARLIER), sent.getlist(_TYPED)
    try:
        return attempt(_faces([*earlier, *typed]))
    except DiceNeeded as needed:
        return Handful(sent, needed.done, needed.wanted)
    except Refusal as refusal:
        if not typed or "faces" not in refusal.fields:
            raise
        error = " ".join(refusal.fields["faces"])
    try:
        return attempt(_faces(earlier))
    except DiceNeeded as needed:
        return Handful(sent, needed.done, needed.wanted, typed, error)


def _faces(texts: Sequence[str]) -> list[int]:
    faces = [face for face in map(whole_number, texts) if isinstance(face, int)]
    if len(faces) < len(texts):
        raise Invalid.field("faces", "Give the number that each die shows.")
    return faces


def _face(die: Die, face: int) -> Face:
    return Face(die.sides, face, die.label)
