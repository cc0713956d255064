from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, field_from, public_id
from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.api.characters import pool_total_field
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import get_character
from larp.campaign.desk import arrivals, services
from larp.campaign.desk.exchanges import Action, exchanges_for
from larp.campaign.desk.queries import CheckInGone, attendance_of, attendances_at, get_attendance
from larp.campaign.events.services import get_event
from larp.campaign.people.api import namesake_field
from larp.campaign.people.members import get_member


def _papers_field(*, required: bool) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.CharField(max_length=16),
        required=required,
        help_text="The ids of the papers that were exchanged. One no longer due is passed over.",
    )


class AttendanceSerializer(StrictSerializer):
    id = public_id()
    member = serializers.UUIDField(source="member.uuid", read_only=True)
    character = serializers.UUIDField(
        source="character.uuid",
        allow_null=True,
        read_only=True,
        help_text="Whom they play there, or played last.",
    )
    checked_in_at = serializers.DateTimeField(read_only=True)
    checked_out_at = serializers.DateTimeField(allow_null=True, read_only=True)
    on_site = serializers.BooleanField(source="is_on_site", help_text="False checks them out.")


class AttendanceChangeSerializer(StrictSerializer):
    on_site = serializers.BooleanField(help_text="False checks them out.")
    character = serializers.UUIDField(help_text="Another of theirs, whom they play from now on.")


class CheckInSerializer(StrictSerializer):
    member = serializers.UUIDField()
    character = serializers.UUIDField(
        required=False, allow_null=True, help_text="Left out, the one that they registered with."
    )
    papers = _papers_field(required=False)


class HandOverSerializer(StrictSerializer):
    papers = _papers_field(required=True)


class PaperDueSerializer(StrictSerializer):
    id = serializers.CharField(read_only=True, help_text="It changes when the paper does.")
    action = serializers.ChoiceField(Action.values, read_only=True)
    character = serializers.UUIDField(source="character.uuid", read_only=True)
    name = serializers.CharField(source="paper.label", read_only=True)
    needs_printing = serializers.BooleanField(read_only=True)


class WalkInSerializer(StrictSerializer):
    name = field_from(Character, "name", help_text="The character's.")
    player = serializers.UUIDField(required=False, help_text="A known player, or else:")
    new_player = field_from(Member, "name", required=False)
    is_namesake = namesake_field()
    caster = field_from(Character, "caster")
    bones = pool_total_field()
    full_mana = pool_total_field()


class _Desk(CampaignEndpoint):
    serializer_class = AttendanceSerializer
    readers = writers = Role.STAFF

    def checked_in(self, event: Event, member: Member | None) -> Response:
        attendance = attendance_of(self.viewer, event, member) if member else None
        if attendance is None:
            # The operation was a repeat, and its check-in has been undone since.
            raise CheckInGone
        return Response(AttendanceSerializer(attendance).data, status=201)


class AttendanceList(_Desk):
    @extend_schema(responses=AttendanceSerializer(many=True))
    def get(self, request: Request, slug: str, event_id: UUID) -> Response:
        """Everyone who has checked in, whether or not they are still on site."""
        event = get_event(self.viewer, event_id)
        return self.paged(AttendanceSerializer, attendances_at(self.viewer, event))

    @extend_schema(request=CheckInSerializer, responses={201: AttendanceSerializer})
    def post(self, request: Request, slug: str, event_id: UUID) -> Response:
        """Check a person in."""
        event, body = get_event(self.viewer, event_id), self.read(CheckInSerializer)
        member, papers = get_member(self.viewer, body["member"]), body.get("papers", [])
        if "character" in body:
            character = body["character"] and get_character(self.viewer, body["character"])
            self.write(arrivals.check_in, self.viewer, event, member, character, papers)
        else:
            self.write(arrivals.check_in_as_registered, self.viewer, event, member, papers)
        return self.checked_in(event, member)


class AttendanceDetail(_Desk):
    @extend_schema(request=AttendanceChangeSerializer)
    def patch(self, request: Request, slug: str, attendance_id: UUID) -> Response:
        """Check a person out or back on site, or say whom they play from now on."""
        changes = self.read(AttendanceChangeSerializer)
        if "character" in changes:
            changes["character"] = get_character(self.viewer, changes["character"])
        self.write(arrivals.change_check_in, self.viewer, attendance_id, changes)
        return Response(AttendanceSerializer(get_attendance(self.viewer, attendance_id)).data)

    def delete(self, request: Request, slug: str, attendance_id: UUID) -> Response:
        """Undo the check-in, and all that was handed over under it."""
        self.write(services.undo_check_in, self.viewer, attendance_id)
        return Response(status=204)


class CheckOutEveryone(_Desk):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str, event_id: UUID) -> Response:
        """Check out all who are on site."""
        self.write(services.check_out_everyone, self.viewer, get_event(self.viewer, event_id))
        return Response(status=204)


class PapersDue(_Desk):
    @extend_schema(responses=PaperDueSerializer(many=True))
    def get(self, request: Request, slug: str, event_id: UUID, member_id: UUID) -> Response:
        """What to hand over, swap or take back. A character whom you are dueling is left out."""
        event, member = get_event(self.viewer, event_id), get_member(self.viewer, member_id)
        return self.paged(PaperDueSerializer, exchanges_for(self.viewer, event, member))


class HandOver(_Desk):
    @extend_schema(request=HandOverSerializer, responses={204: None})
    def post(self, request: Request, slug: str, attendance_id: UUID) -> Response:
        """Record papers that were exchanged after check-in."""
        self.write(arrivals.hand_over, self.viewer, attendance_id, **self.read(HandOverSerializer))
        return Response(status=204)


class WalkIn(_Desk):
    @extend_schema(request=WalkInSerializer, responses={201: AttendanceSerializer})
    def post(self, request: Request, slug: str, event_id: UUID) -> Response:
        """Create a character for a new or known player, and check them in."""
        event, values = get_event(self.viewer, event_id), self.read(WalkInSerializer)
        if "player" in values:
            values["player"] = get_member(self.viewer, values["player"])
        character = self.write(arrivals.walk_in, self.viewer, event, values)
        return self.checked_in(event, character.player)
