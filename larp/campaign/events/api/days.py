from uuid import UUID

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.events import clock, take_back
from larp.campaign.events import services as events
from larp.campaign.events.api.events import GameDaySerializer
from larp.campaign.events.days import current_day, due_starts, get_day

TAG = "days"


class ClockConfirmationSerializer(StrictSerializer):
    now = serializers.DateTimeField(help_text="Within five minutes of the server's clock.")


class SystemClockSerializer(StrictSerializer):
    now = serializers.DateTimeField()
    is_doubted = serializers.BooleanField(help_text="While it is, no game day starts by itself.")
    jump_seconds = serializers.IntegerField(
        allow_null=True, help_text="How far it was set forward, where that is known."
    )
    days_due = serializers.IntegerField(help_text="The game days that confirming it would start.")


class WriteOffSerializer(StrictSerializer):
    character = serializers.UUIDField(source="character.uuid")
    pool = serializers.SlugField(source="pool.key")
    amount = serializers.IntegerField(help_text="What the two days used beyond the limit.")


class TakeBackSerializer(StrictSerializer):
    goes_on = GameDaySerializer()
    event_state = serializers.ChoiceField(Event.State.values, source="event.state")
    entries = serializers.IntegerField(help_text="Those that will count toward the earlier day.")
    tallies = serializers.IntegerField(help_text="Those that will move to it.")
    written_off = WriteOffSerializer(many=True)
    next_start = serializers.DateTimeField(
        allow_null=True, help_text="Null if none is to come, or the clock is in doubt."
    )
    passed_start = serializers.DateTimeField(
        allow_null=True, help_text="A scheduled start that has passed, and will start no day."
    )


class TakeBack(CampaignEndpoint):
    readers = writers = Role.STAFF

    @extend_schema(responses=TakeBackSerializer)
    def get(self, request: Request, slug: str, day_id: UUID) -> Response:
        """What taking today back would do. It changes nothing."""
        outcome = take_back.preview_take_back(self.viewer, get_day(self.viewer.campaign, day_id))
        return Response(TakeBackSerializer(outcome).data)

    @extend_schema(request=None, responses=GameDaySerializer)
    def post(self, request: Request, slug: str, day_id: UUID) -> Response:
        """Take today back. Its entries count toward the day before, which is returned."""
        day = self.write(
            take_back.take_back_day, self.viewer, get_day(self.viewer.campaign, day_id)
        )
        return Response(GameDaySerializer(day).data)


class Clock(CampaignEndpoint):
    readers = writers = Role.STAFF

    @extend_schema(responses=SystemClockSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The server's clock, and whether it has jumped during the open event."""
        today = current_day(self.viewer.campaign)
        doubt = clock.doubt_about(today.event)
        reading = {
            "now": timezone.now(),
            "is_doubted": doubt is not None,
            "jump_seconds": round(doubt.jump.total_seconds()) if doubt and doubt.jump else None,
            "days_due": len(due_starts(today)),
        }
        return Response(SystemClockSerializer(reading).data)

    @extend_schema(request=ClockConfirmationSerializer, responses=GameDaySerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Confirm that the clock is right. The days that are due start, and today is returned."""
        body = self.read(ClockConfirmationSerializer)
        today = self.write(events.confirm_clock, self.viewer, **body)
        return Response(GameDaySerializer(today).data)
