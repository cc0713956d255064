from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, public_id
from larp.campaign.campaigns.roles import Role
from larp.campaign.ledger.api.entries import SpendSerializer
from larp.campaign.ledger.models import LARGEST_TOTAL
from larp.campaign.outbox import services as outbox
from larp.campaign.outbox.models import OUTCOMES, QueuedSpend
from larp.campaign.outbox.queries import get_refused_spend, waiting_spends

TAG = "phone"


class QueuedSpendSerializer(SpendSerializer):
    format = serializers.IntegerField(min_value=1, max_value=1, help_text="Always 1.")
    id = serializers.UUIDField(help_text="Made up by the sender. Under one id, it counts once.")
    member = serializers.UUIDField(help_text="Who made it. Nobody else may send it.")
    character = serializers.UUIDField()
    character_name = serializers.CharField(max_length=80, help_text="For staff, if it is refused.")
    pool = serializers.SlugField(max_length=50, required=False, help_text="Give this or `stock`.")
    stock = serializers.UUIDField(
        required=False,
        allow_null=True,
        help_text="An item or prepared ritual to use. `amount` is 1.",
    )
    pool_name = serializers.CharField(
        max_length=80, help_text="The pool's or the stock's. For staff, if it is refused."
    )
    game_day = serializers.UUIDField(help_text="The newest game day that the sender knew of.")
    event = serializers.UUIDField(
        required=False, allow_null=True, help_text="With `day_number`, finds a day after a restore."
    )
    day_number = serializers.IntegerField(min_value=0, max_value=LARGEST_TOTAL, required=False)
    made_at = serializers.DateTimeField(
        help_text="If a later game day had begun by then, the spend belongs to that one."
    )
    is_undone = serializers.BooleanField(required=False, help_text="Cancel or undo it.")


class ReceiptSerializer(StrictSerializer):
    outcome = serializers.ChoiceField(OUTCOMES)
    refusal = serializers.CharField(allow_blank=True)
    is_held = serializers.BooleanField(
        help_text="Refused since a restore lost its game day. Send it again once that has begun."
    )
    generation = serializers.UUIDField(help_text="Changes with a restore: then send it again.")


class RefusedSpendSerializer(StrictSerializer):
    id = public_id()
    sender = serializers.CharField(source="member.name")
    character = serializers.UUIDField(source="character.uuid", allow_null=True)
    character_name = serializers.CharField()
    pool = serializers.SlugField(source="pool_key", allow_blank=True)
    stock = serializers.UUIDField(source="stock_uuid", allow_null=True)
    amount = serializers.IntegerField()
    reason = serializers.CharField(allow_blank=True)
    game_day = serializers.UUIDField(source="game_day.uuid")
    made_at = serializers.DateTimeField()
    refusal = serializers.CharField()
    state = serializers.ChoiceField(QueuedSpend.State.values)


class RecordingSerializer(StrictSerializer):
    amount = serializers.IntegerField(
        min_value=1, max_value=LARGEST_TOTAL, required=False, help_text="All of it, unless given."
    )


# Made once, since copying a serializer's fields takes longer than using them.
_RECEIPT = ReceiptSerializer()


class Outbox(CampaignEndpoint):
    writers = Role.PLAYER

    @extend_schema(request=QueuedSpendSerializer, responses=ReceiptSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Send a spend that was made out of range. One that cannot be made is kept for staff."""
        body = self.read(QueuedSpendSerializer)
        del body["format"]
        spend = self.write(outbox.receive, self.viewer, outbox.SentSpend(**body))
        return Response(_RECEIPT.to_representation(spend))


class RefusedSpendList(CampaignEndpoint):
    readers = Role.STAFF

    @extend_schema(responses=RefusedSpendSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Queued spends that were refused and wait for staff, oldest first."""
        return self.paged(RefusedSpendSerializer, waiting_spends(self.viewer))


class Recording(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(request=RecordingSerializer, responses=RefusedSpendSerializer)
    def post(self, request: Request, slug: str, spend_id: UUID) -> Response:
        """Record a refused spend, or a part of it, on its own game day."""
        spend, body = get_refused_spend(self.viewer, spend_id), self.read(RecordingSerializer)
        spend = self.write(outbox.record_refused, self.viewer, spend, **body)
        return Response(RefusedSpendSerializer(spend).data)


class Dismissal(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(request=None, responses=RefusedSpendSerializer)
    def post(self, request: Request, slug: str, spend_id: UUID) -> Response:
        """Decide that a refused spend does not count."""
        spend = get_refused_spend(self.viewer, spend_id)
        spend = self.write(outbox.dismiss_refused, self.viewer, spend)
        return Response(RefusedSpendSerializer(spend).data)
