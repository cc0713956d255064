"""The rules of registering. They work in memory, so that an import's preview shares them."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any

from django.db.models import Count, Max, Q
from django.utils.dateformat import format as format_date

from larp.base.edits import require_unchanged
from larp.base.refusals import Conflict, Invalid, NotFound
from larp.base.validation import assign, require_valid
from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.places import price_for

State = Registration.State
DETAILS = ("character", "is_crew", "state", "owed")


def why_closed(viewer: Viewer, event: Event) -> str:
    """Why the viewer can neither make nor change a registration of their own. Empty if they can."""
    if viewer.is_staff or event.takes_registrations:
        return ""
    if event.state == Event.State.CANCELLED:
        return f"{event} was called off."
    if event.state == Event.State.CLOSED:
        return f"{event} is over."
    if event.state == Event.State.OPEN:
        return f"{event} has started. Ask at the desk."
    return f"Registration closed on {format_date(event.deadline, 'j F')}. Ask the staff."


class Roll:
    """Some people's registrations for one event, with a count of everyone's."""

    def __init__(self, viewer: Viewer, event: Event, players: Iterable[Member]) -> None:
        self.viewer, self.event = viewer, event
        members = viewer.campaign.members.filter(pk__in={each.pk for each in players})
        self._members = {each.pk: each for each in members}
        theirs = event.registrations.filter(player__in=members)
        self._stored = {x.player_id: x for x in theirs.select_related("player", "character")}
        self._checked_in = set(event.attendances.values_list("member", flat=True))
        self._playable: dict[int | None, list[Character]] = {}
        for each in Character.objects.filter(player__in=members, status=Character.Status.ACTIVE):
            self._playable.setdefault(each.player_id, []).append(each)
        counts = event.registrations.aggregate(
            wanted=Count("pk", filter=Q(is_crew=False) & ~Q(state=State.WITHDRAWN)),
            last=Max("position", default=0),
        )
        # The places that are taken or waited for, and the end of the waiting list.
        self._wanted: int = counts["wanted"]
        self._last: int = counts["last"]

    def of(self, player: Member) -> Registration | None:
        return self._stored.get(player.pk)

    def change(
        self, player: Member, changes: Mapping[str, Any], *, rejoin: bool = False
    ) -> Registration:
        """Return their registration with these changes, unsaved, or raise a Refusal.

        A withdrawn one stays so, unless it is to `rejoin` or is given a state.
        """
        self._require_rights(player, changes)
        before = self.of(player)
        if before:
            after = copy(before)
            stored = {name: getattr(before, name) for name in DETAILS}
            require_unchanged(changes, stored | {"character": before.playing})
        else:
            before = Registration(event=self.event, player=player, state=State.WITHDRAWN)
            after, rejoin = copy(before), True
        assign(after, dict(changes), DETAILS)
        self._set_part(before, after, changes)
        self._set_state(before, after, changes.get("state"), rejoin=rejoin)
        if "owed" in changes:
            after.is_owed_set = True
        elif not after.is_owed_set and (
            after.is_crew != before.is_crew or (before.is_withdrawn and not after.is_withdrawn)
        ):
            after.owed = price_for(after)
        require_valid(after, check_relations=False)
        self._wanted += _wants_a_place(after) - _wants_a_place(before)
        self._last = max(self._last, after.position)
        self._stored[player.pk] = after
        return after

    def _require_rights(self, player: Member, changes: Mapping[str, Any]) -> None:
        if player != self.viewer.member or "owed" in changes:
            self.viewer.require(Role.STAFF)
        if player.pk not in self._members:
            raise NotFound("person")
        if reason := why_closed(self.viewer, self.event):
            raise Conflict("registration_closed", reason)

    def _set_part(
        self, before: Registration, after: Registration, changes: Mapping[str, Any]
    ) -> None:
        """Settle whom they play, or that they are crew."""
        playable = self._playable.get(after.player_id, [])
        if character := changes.get("character"):
            if changes.get("is_crew"):
                raise Invalid.field("is_crew", "Crew play no character. Choose one or the other.")
            if character not in playable and character != before.character:
                raise Invalid.field(
                    "character", f"{character} is not an active character of {after.player}."
                )
            after.is_crew = False
        elif after.is_crew:
            after.character = None
        elif after.character is None and len(playable) == 1 and "character" not in changes:
            after.character = playable[0]
        is_other = after.is_crew != before.is_crew or character not in (None, before.character)
        if is_other and before.pk and after.player_id in self._checked_in:
            raise Conflict(
                "checked_in", f"{after.player} has checked in, so the desk changes whom they play."
            )

    def _set_state(
        self, before: Registration, after: Registration, asked: str | None, *, rejoin: bool
    ) -> None:
        capacity = self.event.capacity
        has_room = capacity is None or self._wanted - _wants_a_place(before) < capacity
        if asked == State.WITHDRAWN or (before.is_withdrawn and not asked and not rejoin):
            after.state = State.WITHDRAWN
        elif asked and self.viewer.is_staff:
            after.state = asked
            if asked == State.WAITING and before.state != State.WAITING and has_room:
                raise Invalid.field("state", f"{self.event} has a free place, so nobody waits.")
            if asked == State.WAITING and after.is_crew:
                raise Invalid.field("state", "Crew need no place, so they do not wait.")
        elif after.is_crew:
            after.state = State.COMING
        elif _wants_a_place(before):
            after.state = before.state
        else:
            after.state = State.COMING if has_room else State.WAITING
        if after.state != before.state:
            self._move(before, after)

    def _move(self, before: Registration, after: Registration) -> None:
        if after.player_id in self._checked_in and not after.is_coming:
            raise Conflict(
                "checked_in", f"{after.player} has checked in. The desk must undo that first."
            )
        if before.is_withdrawn and self.event.state == Event.State.CANCELLED:
            raise Conflict("event_cancelled", f"{self.event} was called off. Plan it again first.")
        if before.is_withdrawn and self.event.state == Event.State.CLOSED:
            raise Conflict("event_closed", f"{self.event} is over.")
        after.is_walk_in, after.state_before_arrival = False, ""
        if after.state == State.WAITING:
            after.position = self._last + 1


def _wants_a_place(registration: Registration) -> bool:
    return not registration.is_crew and not registration.is_withdrawn
