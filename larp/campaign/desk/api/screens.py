"""A person's screen at the desk, its tick-boxes, and lists of many people."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.models import HIGHEST_PRICE, Event, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.desk import ticks
from larp.campaign.desk.api.attendance import AttendanceSerializer
from larp.campaign.desk.lists import Who, desk_list
from larp.campaign.desk.screens import screen_of
from larp.campaign.downtime.api.shapes import EffectSerializer
from larp.campaign.events.services import get_event
from larp.campaign.fields.access import require_reader
from larp.campaign.fields.api.values import DeskFieldsSerializer, DeskLineSerializer
from larp.campaign.fields.queries import get_field
from larp.campaign.people.members import get_member


class TickSerializer(StrictSerializer):
    field = serializers.UUIDField(source="field.uuid", read_only=True)
    name = serializers.CharField(source="field.name", read_only=True)
    at = serializers.CharField(
        source="field.at_desk", read_only=True, help_text="`check_in` or `check_out`."
    )
    is_ticked = serializers.BooleanField()


class DeskScreenSerializer(StrictSerializer):
    attendance = AttendanceSerializer(read_only=True, allow_null=True)
    registration = serializers.UUIDField(
        source="registration.uuid", read_only=True, allow_null=True
    )
    details = DeskFieldsSerializer(source="fields", read_only=True)
    ticks = TickSerializer(many=True, read_only=True)
    owed = serializers.IntegerField(read_only=True)
    owed_on_arrival = serializers.IntegerField(
        read_only=True, help_text="What someone with no place will owe once checked in as a player."
    )
    effects = EffectSerializer(
        many=True, read_only=True, help_text="To hand over and collect, or lately marked done."
    )


class PaidSerializer(StrictSerializer):
    amount = serializers.IntegerField(
        min_value=0, max_value=HIGHEST_PRICE, help_text="All that they owe. Any other is refused."
    )


class DeskListFilterSerializer(serializers.Serializer[None]):
    who = serializers.ChoiceField(Who.values, required=False)
    columns = serializers.CharField(required=False, help_text="Fields' ids, with commas between.")
    by = serializers.CharField(required=False, help_text="The id of the field to sort by.")
    alerts = serializers.BooleanField(required=False, help_text="Add every alert as a column.")
    filled = serializers.BooleanField(required=False, help_text="Only those with an answer.")
    owing = serializers.BooleanField(required=False, help_text="Only those who owe.")


class DeskListRowSerializer(StrictSerializer):
    member = serializers.UUIDField(source="member.uuid", read_only=True)
    name = serializers.CharField(source="member.name", read_only=True)
    attendance = AttendanceSerializer(read_only=True, allow_null=True)
    owed = serializers.IntegerField(read_only=True)
    answers = DeskLineSerializer(source="lines", many=True, read_only=True)


class _Screen(CampaignEndpoint):
    serializer_class = DeskScreenSerializer
    readers = writers = Role.STAFF

    def whose(self, event_id: UUID, member_id: UUID) -> tuple[Event, Member]:
        return get_event(self.viewer, event_id), get_member(self.viewer, member_id)

    def screen(self, event: Event, member: Member) -> Response:
        return Response(DeskScreenSerializer(screen_of(self.viewer, event, member)).data)


class DeskScreen(_Screen):
    def get(self, request: Request, slug: str, event_id: UUID, member_id: UUID) -> Response:
        """A person's alerts, tick-boxes, what they owe, and what to hand over and collect."""
        return self.screen(*self.whose(event_id, member_id))


class DeskTick(_Screen):
    @extend_schema(request=TickSerializer)
    def post(
        self, request: Request, slug: str, event_id: UUID, member_id: UUID, field_id: UUID
    ) -> Response:
        """Tick or untick one box."""
        (event, member), field = self.whose(event_id, member_id), get_field(self.viewer, field_id)
        self.write(ticks.set_tick, self.viewer, event, member, field, **self.read(TickSerializer))
        return self.screen(event, member)


class DeskPaid(_Screen):
    @extend_schema(request=PaidSerializer)
    def post(self, request: Request, slug: str, event_id: UUID, member_id: UUID) -> Response:
        """Record that they have paid what they owe."""
        event, member = self.whose(event_id, member_id)
        self.write(ticks.mark_paid, self.viewer, event, member, **self.read(PaidSerializer))
        return self.screen(event, member)


class DeskListRows(_Screen):
    @extend_schema(
        parameters=[DeskListFilterSerializer], responses=DeskListRowSerializer(many=True)
    )
    def get(self, request: Request, slug: str, event_id: UUID) -> Response:
        """An event's people with some of their fields. A private alert takes one of its readers."""
        event, asked = get_event(self.viewer, event_id), self.filters(DeskListFilterSerializer)
        if "columns" in asked:
            asked["columns"] = asked["columns"].split(",")
        listed = desk_list(self.viewer, event, **asked)
        if listed.lacks_private_alerts:
            require_reader(self.viewer, "list every alert")
        return self.paged(DeskListRowSerializer, listed.rows)
