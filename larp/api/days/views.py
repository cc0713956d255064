from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.api.base import CampaignEndpoint, Shape
from larp.api.events import GameDaySerializer
from larp.campaigns import clock, events
from larp.campaigns.days import current_day, due_starts
from larp.campaigns.roles import Role


class ClockConfirmationSerializer(Shape):
    now = serializers.DateTimeField(help_text="Within five minutes of the server's clock.")


class SystemClockSerializer(Shape):
    now = serializers.DateTimeField()
    is_doubted = serializers.BooleanField(help_text="While it is, no game day starts by itself.")
    jump_seconds = serializers.IntegerField(
        allow_null=True, help_text="How far it was set forward, where that is known."
    )
    days_due = serializers.IntegerField(help_text="The game days that confirming it would start.")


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
