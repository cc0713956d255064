"""Putting first, in a picker, the characters who are at the event."""

from dataclasses import dataclass
from typing import Any

from django import forms

from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.events.services import event_at_hand
from larp.campaign.registrations.queries import expected_characters


@dataclass(frozen=True)
class Turnout:
    event: Event
    # Of the characters who are coming, or are on site.
    ids: set[str]

    def includes(self, value: object) -> bool:
        """Whether a picker's value, which starts with a character's id, names one of them."""
        return str(value).partition(" ")[0] in self.ids


def turnout_for(viewer: Viewer) -> Turnout | None:
    """Of the event at hand. None if it has no registrations, or the viewer may not know.

    A player is told only while they are at the event themselves, and can see who else is.
    """
    event = event_at_hand(viewer)
    if event is None or event.state == Event.State.CLOSED:
        return None
    if not viewer.is_referee:
        is_there = event.attendances.filter(member=viewer.member, checked_out_at=None)
        if event.state != Event.State.OPEN or not is_there.exists():
            return None
    expected = expected_characters(event, without_left=True)
    if expected is None:
        return None
    return Turnout(event, set(map(str, expected.values_list("uuid", flat=True))))


def put_expected_first(viewer: Viewer, *fields: forms.Field) -> None:
    """Group the options of these menus of characters. It offers nobody whom they did not."""
    turnout = turnout_for(viewer)
    if turnout is None:
        return
    for field in fields:
        widget: Any = field.widget
        choices = list(widget.choices)
        blank = [each for each in choices if not each[0]]
        there = [each for each in choices if turnout.includes(each[0])]
        rest = [each for each in choices if each[0] and not turnout.includes(each[0])]
        groups = (f"At {turnout.event}", there), ("Everyone else", rest)
        widget.choices = blank + [group for group in groups if group[1]]
