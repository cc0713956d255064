from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, field_from, public_id
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.queries import get_character
from larp.campaign.events.days import get_day
from larp.campaign.ledger import services
from larp.campaign.ledger.models import LARGEST_TOTAL, Entry
from larp.campaign.ledger.queries import get_entry, history


class EntrySerializer(StrictSerializer):
    id = public_id()
    character = serializers.UUIDField(source="character.uuid")
    pool = serializers.SlugField(source="pool.key", allow_null=True)
    stock = serializers.UUIDField(
        source="stock.uuid", allow_null=True, help_text="An item or prepared ritual, if no pool."
    )
    kind = serializers.ChoiceField(Entry.Kind.values)
    amount = serializers.IntegerField(
        help_text="Signed: what it added to the total. Handing over a single item adds 0."
    )
    reason = serializers.CharField(allow_blank=True)
    actor = serializers.CharField(source="actor.name")
    at = serializers.DateTimeField(help_text="When it happened, even if a phone sent it later.")
    game_day = serializers.UUIDField(source="game_day.counts_as.uuid")
    reversed_by = serializers.UUIDField(source="reversal.uuid", allow_null=True)


class ReversalSerializer(StrictSerializer):
    reason = field_from(Entry, "reason")


class SpendSerializer(ReversalSerializer):
    pool = serializers.SlugField(help_text="`fatigue`, `mana` or the key of a further pool.")
    amount = serializers.IntegerField(min_value=1, max_value=LARGEST_TOTAL)


class AdjustmentSerializer(StrictSerializer):
    pool = serializers.SlugField(help_text="Any pool's key, `bones` and `full-mana` included.")
    amount = serializers.IntegerField(
        min_value=-LARGEST_TOTAL, max_value=LARGEST_TOTAL, help_text="Signed: what to add."
    )
    reason = field_from(Entry, "reason", required=True, allow_blank=False)
    game_day = serializers.UUIDField(
        required=False, help_text="An earlier day on which to correct a daily pool."
    )


# Made once, since copying a serializer's fields takes longer than using them.
_ENTRY = EntrySerializer()


class EntryList(CampaignEndpoint):
    readers = Role.PLAYER

    @extend_schema(responses=EntrySerializer(many=True))
    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """A character's history, newest first."""
        character = get_character(self.viewer, character_id)
        return self.paged(EntrySerializer, history(self.viewer, character))


class Spend(CampaignEndpoint):
    writers = Role.PLAYER

    @extend_schema(request=SpendSerializer, responses={201: EntrySerializer})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Take on Fatigue, or spend mana or another pool."""
        character = get_character(self.viewer, character_id)
        entry = self.write(services.spend, self.viewer, character, **self.read(SpendSerializer))
        return Response(_ENTRY.to_representation(entry), status=201)


class Adjustment(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(request=AdjustmentSerializer, responses={201: EntrySerializer})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Award or correct, with a reason."""
        character, body = get_character(self.viewer, character_id), self.read(AdjustmentSerializer)
        if day_id := body.pop("game_day", None):
            body["day"] = get_day(self.viewer.campaign, day_id)
        entry = self.write(services.adjust, self.viewer, character, **body)
        return Response(_ENTRY.to_representation(entry), status=201)


class Reversal(CampaignEndpoint):
    writers = Role.PLAYER

    @extend_schema(request=ReversalSerializer, responses={201: EntrySerializer})
    def post(self, request: Request, slug: str, entry_id: UUID) -> Response:
        """Undo your own recent spend, gift or payment with its opposite. Staff may undo any."""
        entry = get_entry(self.viewer, entry_id)
        reversal = self.write(services.reverse, self.viewer, entry, **self.read(ReversalSerializer))
        return Response(EntrySerializer(reversal).data, status=201)
