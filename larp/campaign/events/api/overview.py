from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.roles import Role
from larp.campaign.events.overview import overview_of
from larp.campaign.events.preparation import tasks_for_player, tasks_for_staff
from larp.campaign.events.services import get_event
from larp.campaign.registrations.queries import places_left, registration_of


class GuestSerializer(StrictSerializer):
    character = serializers.CharField(source="character.name", allow_null=True)
    player = serializers.CharField(help_text="Empty unless you are staff.")


class GuestsSerializer(StrictSerializer):
    listed = GuestSerializer(many=True)
    unlisted = serializers.IntegerField(help_text="Crew and others whom only staff get by name.")


class EventOverviewSerializer(StrictSerializer):
    awaited = GuestsSerializer(help_text="Those who have a place and have not checked in.")
    came = GuestsSerializer()
    waiting = serializers.IntegerField(help_text="The length of the waiting list.")
    places_left = serializers.IntegerField(allow_null=True)
    to_prepare = serializers.ListField(child=serializers.CharField())
    awards = serializers.ListField(
        child=serializers.CharField(), help_text="In words: yours, or for staff everyone's."
    )


class EventOverview(CampaignEndpoint):
    serializer_class = EventOverviewSerializer
    readers = Role.PLAYER

    def get(self, request: Request, slug: str, event_id: UUID) -> Response:
        """What the event's page tells you: who is coming, who came, and what it awarded."""
        viewer = self.viewer
        event = get_event(viewer, event_id)
        own = registration_of(viewer, event, viewer.member)
        tasks = [*tasks_for_player(viewer, own), *tasks_for_staff(viewer, event)]
        more = {"places_left": places_left(event), "to_prepare": [each.text for each in tasks]}
        return Response(EventOverviewSerializer(vars(overview_of(viewer, event)) | more).data)
