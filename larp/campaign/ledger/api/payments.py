from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, named
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import fellow_characters, get_character
from larp.campaign.ledger import payments
from larp.campaign.ledger.models import LARGEST_TOTAL, Entry

TAG = "payments"


class NewPaymentSerializer(StrictSerializer):
    payer = serializers.UUIDField(help_text="A character's id.")
    to = serializers.UUIDField(help_text="Another active character's id.")
    pool = serializers.SlugField(help_text="The key of a pool that `is_payable`.")
    amount = serializers.IntegerField(min_value=1, max_value=LARGEST_TOTAL)
    reason = serializers.CharField(
        max_length=payments.LONGEST_REASON, required=False, allow_blank=True
    )


class PaymentSerializer(StrictSerializer):
    id = serializers.UUIDField(help_text="The payer's entry. Reversing it undoes the payment.")
    payer = serializers.UUIDField(allow_null=True, help_text="Null for an NPC, to a player.")
    to = serializers.UUIDField(allow_null=True, help_text="Null for an NPC, to a player.")
    pool = serializers.SlugField()
    amount = serializers.IntegerField()
    reason = serializers.CharField(help_text="As the payer's history has it.")
    actor = serializers.CharField()
    at = serializers.DateTimeField()
    is_undone = serializers.BooleanField()


class PaymentList(CampaignEndpoint):
    readers = writers = Role.PLAYER

    @extend_schema(responses=PaymentSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The payments to and from the characters whose sheets you may open, newest first."""
        page = map(self._shown, self.page_of(payments.visible_payments(self.viewer)))
        return self.get_paginated_response(PaymentSerializer(list(page), many=True).data)

    @extend_schema(request=NewPaymentSerializer, responses={201: PaymentSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Pay another character. Both histories get an entry, or neither does."""
        body = self.read(NewPaymentSerializer)
        body["payer"] = get_character(self.viewer, body["payer"])
        body["to"] = named(fellow_characters(self.viewer), body["to"], "to")
        paid = self.write(payments.pay, self.viewer, **body)
        return Response(PaymentSerializer(self._shown(paid)).data, status=201)

    def _shown(self, paid: Entry) -> dict[str, object]:
        assert paid.pool is not None
        return {
            "id": paid.uuid,
            "payer": self._id_of(paid.character),
            "to": self._id_of(paid.receipt.character),
            "pool": paid.pool.key,
            "amount": -paid.amount,
            "reason": paid.reason,
            "actor": paid.actor.name,
            "at": paid.at,
            "is_undone": paid.is_reversed,
        }

    def _id_of(self, character: Character) -> UUID | None:
        return character.uuid if character.player_id or self.viewer.is_referee else None
