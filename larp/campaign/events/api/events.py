from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, field_from, public_id
from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.events import services as events
from larp.campaign.events.closing import close_event, loose_ends
from larp.campaign.events.days import current_day
from larp.campaign.ledger.awards import awarded_for
from larp.campaign.ledger.models import LARGEST_TOTAL
from larp.campaign.paper.api import TallySerializer


class EventSerializer(StrictSerializer):
    id = public_id()
    name = serializers.CharField(max_length=80)
    place = serializers.CharField(max_length=120, required=False, allow_blank=True)
    starts_on = serializers.DateField()
    ends_on = serializers.DateField()
    description = field_from(Event, "description")
    price = field_from(Event, "price")
    capacity = field_from(Event, "capacity")
    register_by = field_from(Event, "register_by")
    time_zone = serializers.CharField(
        max_length=64, required=False, help_text="The campaign's, unless given."
    )
    day_starts_at = serializers.TimeField(required=False, help_text="10:00, unless given.")
    praxis_bones = serializers.IntegerField(
        required=False, allow_null=True, help_text="To open a duel. The campaign's, if null."
    )
    state = serializers.ChoiceField(Event.State.values, read_only=True)


class GameDaySerializer(StrictSerializer):
    id = public_id()
    event = serializers.UUIDField(source="event.uuid", allow_null=True, read_only=True)
    number = serializers.IntegerField(read_only=True)
    started_at = serializers.DateTimeField(read_only=True)


class NewDaySerializer(StrictSerializer):
    after = serializers.IntegerField(min_value=0, help_text="The number of the day to end.")


class MissingTalliesSerializer(StrictSerializer):
    game_day = serializers.UUIDField()
    characters = serializers.ListField(child=serializers.UUIDField())


class DisputedTalliesSerializer(StrictSerializer):
    game_day = serializers.UUIDField()
    tallies = TallySerializer(many=True)


class LooseEndsSerializer(StrictSerializer):
    missing_tallies = MissingTalliesSerializer(many=True)
    disputed_tallies = DisputedTalliesSerializer(many=True)
    unfinished_duels = serializers.ListField(child=serializers.UUIDField())
    open_challenges = serializers.ListField(child=serializers.UUIDField())
    phone_conflicts = serializers.ListField(
        child=serializers.UUIDField(), help_text="Duels from phones that are not counted yet."
    )
    unfinished_scenes = serializers.ListField(child=serializers.UUIDField())
    on_site = serializers.IntegerField(help_text="People who have not checked out.")
    refused_spends = serializers.IntegerField(help_text="Those that staff have yet to settle.")
    awarded = serializers.DictField(
        child=serializers.IntegerField(), help_text="What an earlier closing gave, by pool key."
    )


class ClosingSerializer(StrictSerializer):
    awards = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=LARGEST_TOTAL),
        required=False,
        help_text="What each attendee gets, by the key of a lasting pool.",
    )


class _Events(CampaignEndpoint):
    serializer_class = EventSerializer
    readers = Role.PLAYER
    writers = Role.STAFF


class EventList(_Events):
    @extend_schema(responses=EventSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Events, latest first."""
        return self.paged(EventSerializer, events.visible_events(self.viewer))

    @extend_schema(responses={201: EventSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Plan an event."""
        event = self.write(events.create_event, self.viewer, self.read(EventSerializer))
        return Response(EventSerializer(event).data, status=201)


class EventDetail(_Events):
    def get(self, request: Request, slug: str, event_id: UUID) -> Response:
        """One event."""
        return Response(EventSerializer(events.get_event(self.viewer, event_id)).data)

    def patch(self, request: Request, slug: str, event_id: UUID) -> Response:
        """Change an event."""
        event, changes = events.get_event(self.viewer, event_id), self.read(EventSerializer)
        event = self.write(events.update_event, self.viewer, event, changes)
        return Response(EventSerializer(event).data)


class EventOpening(_Events):
    @extend_schema(request=None)
    def post(self, request: Request, slug: str, event_id: UUID) -> Response:
        """Open the event, which starts a fresh game day."""
        event = self.write(events.open_event, self.viewer, events.get_event(self.viewer, event_id))
        return Response(EventSerializer(event).data)


class EventCancellation(_Events):
    @extend_schema(request=None)
    def post(self, request: Request, slug: str, event_id: UUID) -> Response:
        """Call off a planned event, so that the desk and Print pass it over."""
        event = events.get_event(self.viewer, event_id)
        return Response(EventSerializer(self.write(events.cancel_event, self.viewer, event)).data)


class EventReinstatement(_Events):
    @extend_schema(request=None)
    def post(self, request: Request, slug: str, event_id: UUID) -> Response:
        """Plan a cancelled event again."""
        event = events.get_event(self.viewer, event_id)
        event = self.write(events.reinstate_event, self.viewer, event)
        return Response(EventSerializer(event).data)


class EventClosing(_Events):
    readers = Role.STAFF

    @extend_schema(responses=LooseEndsSerializer)
    def get(self, request: Request, slug: str, event_id: UUID) -> Response:
        """What is unfinished. None of it stops the event from closing."""
        event = events.get_event(self.viewer, event_id)
        ends = loose_ends(self.viewer, event)
        tallies = [
            {"game_day": day.uuid, "characters": [each.uuid for each in characters]}
            for day, characters in ends.tallies
        ]
        disputes = [{"game_day": day.uuid, "tallies": cells} for day, cells in ends.disputes]
        ids = {noun: [each.uuid for each in rows] for noun, rows in ends.unfinished.items()}
        return Response(
            {
                "missing_tallies": tallies,
                "disputed_tallies": DisputedTalliesSerializer(disputes, many=True).data,
                "unfinished_duels": ids.get("duels", []),
                "open_challenges": ids.get("challenges", []),
                "phone_conflicts": ids.get("phone_copies", []),
                "unfinished_scenes": ids.get("scenes", []),
                "on_site": ends.on_site,
                "refused_spends": ends.refused_spends,
                "awarded": awarded_for(event),
            }
        )

    @extend_schema(request=ClosingSerializer)
    def post(self, request: Request, slug: str, event_id: UUID) -> Response:
        """Close the event. Game days stop, and those who checked in get BGAs and awards, once."""
        event = events.get_event(self.viewer, event_id)
        event = self.write(close_event, self.viewer, event, **self.read(ClosingSerializer))
        return Response(EventSerializer(event).data)


class NewDay(_Events):
    @extend_schema(request=NewDaySerializer, responses=GameDaySerializer)
    def post(self, request: Request, slug: str, event_id: UUID) -> Response:
        """Start the next game day now, in place of the next scheduled one."""
        event = events.get_event(self.viewer, event_id)
        day = self.write(events.start_new_day, self.viewer, event, **self.read(NewDaySerializer))
        return Response(GameDaySerializer(day).data)


class Today(_Events):
    @extend_schema(responses=GameDaySerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The game day that spends count toward now."""
        return Response(GameDaySerializer(current_day(self.viewer.campaign)).data)
