from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import (
    CampaignEndpoint,
    StrictModelSerializer,
    StrictSerializer,
    field_from,
    named,
    public_id,
)
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.queries import fellow_characters, get_character
from larp.campaign.events.days import current_day
from larp.campaign.ledger import exemptions, stocks
from larp.campaign.ledger.api.entries import EntrySerializer
from larp.campaign.ledger.models import MOST_IN_A_STOCK, Entry, Stock

TAG = "belongings"


class StockSerializer(StrictModelSerializer):
    id = public_id()
    kind = serializers.CharField(read_only=True, help_text="`item`, `prepared` or `skill`.")
    left = serializers.IntegerField(read_only=True, help_text="Charges, uses, or items in a stack.")
    is_stack = serializers.BooleanField(read_only=True)
    quantity = serializers.IntegerField(
        min_value=1,
        max_value=MOST_IN_A_STOCK,
        required=False,
        write_only=True,
        help_text="Makes a stack of items that get used up, or adds to a like one.",
    )

    class Meta:
        model = Stock
        fields = ["id", "kind", "name", "description", "capacity", "left", "opens_duels"]
        fields += ["is_stack", "quantity"]
        extra_kwargs = {"capacity": {"help_text": "Null if no charges."}}


class RechargeSerializer(StrictSerializer):
    amount = serializers.IntegerField(min_value=-999, max_value=999)
    reason = field_from(Entry, "reason", required=True, allow_blank=False)


class NewHolderSerializer(StrictSerializer):
    to = serializers.UUIDField(help_text="A character's id.")
    quantity = serializers.IntegerField(
        min_value=1,
        max_value=MOST_IN_A_STOCK,
        required=False,
        help_text="Of a stack. All, unless given.",
    )


class ExemptionSerializer(StrictSerializer):
    reason = serializers.CharField(max_length=200)


class StockList(CampaignEndpoint):
    readers = Role.PLAYER
    writers = Role.STAFF

    @extend_schema(responses=StockSerializer(many=True))
    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """A character's items, usable prepared rituals, and skills with daily uses."""
        character, today = (
            get_character(self.viewer, character_id),
            current_day(self.viewer.campaign),
        )
        return self.paged(StockSerializer, stocks.shown_to(self.viewer, character, today))

    @extend_schema(request=StockSerializer, responses={201: StockSerializer})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Give them a new item, fully charged."""
        character = get_character(self.viewer, character_id)
        item = self.write(stocks.give_item, self.viewer, character, **self.read(StockSerializer))
        return Response(StockSerializer(stocks.get_stock(self.viewer, item.uuid)).data, status=201)


class StockDetail(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, stock_id: UUID) -> Response:
        """Take an item out of play."""
        self.write(stocks.take_away, self.viewer, stocks.get_stock(self.viewer, stock_id))
        return Response(status=204)


class StockUse(CampaignEndpoint):
    writers = Role.PLAYER

    @extend_schema(request=None, responses={201: EntrySerializer})
    def post(self, request: Request, slug: str, stock_id: UUID) -> Response:
        """Use one charge, one activation, one daily use or one of a stack."""
        entry = self.write(stocks.use, self.viewer, stocks.get_stock(self.viewer, stock_id))
        return Response(EntrySerializer(entry).data, status=201)


class StockRecharge(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(request=RechargeSerializer, responses={201: EntrySerializer})
    def post(self, request: Request, slug: str, stock_id: UUID) -> Response:
        """Add charges or like items, or with a negative amount take them away."""
        stock = stocks.get_stock(self.viewer, stock_id)
        entry = self.write(stocks.recharge, self.viewer, stock, **self.read(RechargeSerializer))
        return Response(EntrySerializer(entry).data, status=201)


class StockHandOver(CampaignEndpoint):
    writers = Role.PLAYER

    @extend_schema(request=NewHolderSerializer, responses={204: None})
    def post(self, request: Request, slug: str, stock_id: UUID) -> Response:
        """Pass an item, or some of a stack, to another character."""
        item = stocks.get_stock(self.viewer, stock_id)
        body = self.read(NewHolderSerializer)
        to = named(fellow_characters(self.viewer), body.pop("to"), "to")
        self.write(stocks.hand_over, self.viewer, item, to, **body)
        return Response(status=204)


class Exemption(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(request=ExemptionSerializer, responses={204: None})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Curse a character: new game days no longer refresh them."""
        character = get_character(self.viewer, character_id)
        self.write(exemptions.exempt, self.viewer, character, **self.read(ExemptionSerializer))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Lift the curse."""
        self.write(exemptions.lift_exemption, self.viewer, get_character(self.viewer, character_id))
        return Response(status=204)
