"""Offers, purchases, requests and refunds."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.base.bidi import without_controls
from larp.campaign.api.base import (
    CampaignEndpoint,
    StrictSerializer,
    field_from,
    named,
    public_id,
)
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.queries import get_character
from larp.campaign.learning.models import Grant
from larp.campaign.learning.queries import readable
from larp.campaign.skills import services
from larp.campaign.skills.models import Purchase, Skill
from larp.campaign.skills.offers import Shop
from larp.campaign.skills.queries import (
    dependants_of,
    get_purchase,
    purchases_of,
    waiting_requests,
)
from larp.campaign.skills.shapes import MOST_RANKS


class SkillOfferSerializer(StrictSerializer):
    skill = serializers.UUIDField(source="skill.uuid")
    name = serializers.CharField(source="skill.name")
    held = serializers.IntegerField(help_text="The rank that the character has.")
    rank = serializers.IntegerField(allow_null=True, help_text="The next, if there is one to buy.")
    price = serializers.IntegerField(allow_null=True, help_text="For this character.")
    why_not = serializers.ListField(
        child=serializers.CharField(), help_text="Empty if it can be bought while buying is open."
    )


class SkillShopSerializer(StrictSerializer):
    pool = serializers.CharField(source="pool.key", allow_null=True, help_text="The one that pays.")
    points = serializers.IntegerField(help_text="What the character has in that pool.")
    needs_approval = serializers.BooleanField(help_text="Whether your purchase would be a request.")
    why_closed = serializers.CharField(
        allow_blank=True, help_text="Empty if buying is open to you."
    )
    offers = SkillOfferSerializer(many=True)


class PurchaseSerializer(StrictSerializer):
    id = public_id()
    character = serializers.UUIDField(source="character.uuid")
    skill = serializers.UUIDField(source="skill.uuid")
    rank = serializers.IntegerField()
    title = serializers.SerializerMethodField(
        help_text="The skill and its rank, as they were called then."
    )
    state = serializers.ChoiceField(Purchase.State.values)
    is_gift = serializers.BooleanField()
    price = serializers.IntegerField(help_text="What was paid, or is set aside.")
    uses = serializers.IntegerField(help_text="The uses a day that it added.")
    comment = serializers.CharField(allow_blank=True, help_text="Why staff refused it.")
    made_at = serializers.DateTimeField()

    def get_title(self, purchase: Purchase) -> str:
        return without_controls(purchase.title)


class _RankSerializer(StrictSerializer):
    skill = serializers.UUIDField()
    rank = serializers.IntegerField(min_value=1, max_value=MOST_RANKS)


class NewPurchaseSerializer(_RankSerializer):
    price = serializers.IntegerField(
        min_value=0, help_text="The price that you showed. Any other is `price_changed`."
    )
    pool = serializers.CharField(required=False, help_text="The key of the pool that you showed.")


class SkillGiftSerializer(_RankSerializer):
    source = field_from(Grant, "source", required=False)
    raise_pools = serializers.BooleanField(
        default=True, help_text="False if the character's totals include the skill already."
    )


class PurchaseRefusalSerializer(StrictSerializer):
    comment = field_from(Purchase, "comment", required=True, help_text="The player is told this.")


class RefundSerializer(StrictSerializer):
    along_with = serializers.ListField(
        child=serializers.UUIDField(),
        default=list,
        help_text="The ids of all that depends on it. Any other list is `dependants_changed`.",
    )


class SkillOffers(CampaignEndpoint):
    readers = Role.PLAYER

    @extend_schema(responses=SkillShopSerializer)
    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """The next rank of each skill that is on offer to a character, and why not, if not."""
        shop = Shop(self.viewer, get_character(self.viewer, character_id))
        return Response(SkillShopSerializer(shop).data)


class PurchaseList(CampaignEndpoint):
    readers = writers = Role.PLAYER

    @extend_schema(responses=PurchaseSerializer(many=True))
    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Every rank that a character has asked for, bought or been given, oldest first."""
        character = get_character(self.viewer, character_id)
        return self.paged(PurchaseSerializer, purchases_of(self.viewer, character))

    @extend_schema(request=NewPurchaseSerializer, responses={201: PurchaseSerializer})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Buy the next rank. If it needs approval, it is `waiting`, and its price is set aside."""
        character, body = get_character(self.viewer, character_id), self.read(NewPurchaseSerializer)
        body["skill"] = named(readable(self.viewer, Skill), body["skill"], "skill")
        purchase = self.write(services.buy, self.viewer, character, **body)
        return Response(PurchaseSerializer(purchase).data, status=201)


class SkillGifts(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(request=SkillGiftSerializer, responses={204: None})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Bring a character up to a rank for nothing, whatever its prerequisites."""
        character, body = get_character(self.viewer, character_id), self.read(SkillGiftSerializer)
        body["skill"] = named(readable(self.viewer, Skill), body["skill"], "skill")
        self.write(services.give_ranks, self.viewer, character, **body)
        return Response(status=204)


class SkillRequests(CampaignEndpoint):
    readers = Role.STAFF

    @extend_schema(responses=PurchaseSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The purchases that await approval, oldest first."""
        return self.paged(PurchaseSerializer, waiting_requests(self.viewer))


class PurchaseApproval(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(request=None, responses=PurchaseSerializer)
    def post(self, request: Request, slug: str, purchase_id: UUID) -> Response:
        """Approve a request. Staff approve their own character's only if there are no others."""
        purchase = self.write(services.approve, self.viewer, get_purchase(self.viewer, purchase_id))
        return Response(PurchaseSerializer(purchase).data)


class PurchaseRefusal(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(request=PurchaseRefusalSerializer, responses=PurchaseSerializer)
    def post(self, request: Request, slug: str, purchase_id: UUID) -> Response:
        """Refuse a request, and the requests that rest on it. Their prices come back."""
        purchase = get_purchase(self.viewer, purchase_id)
        body = self.read(PurchaseRefusalSerializer)
        purchase = self.write(services.refuse, self.viewer, purchase, **body)
        return Response(PurchaseSerializer(purchase).data)


class PurchaseWithdrawal(CampaignEndpoint):
    writers = Role.PLAYER

    @extend_schema(request=None, responses=PurchaseSerializer)
    def post(self, request: Request, slug: str, purchase_id: UUID) -> Response:
        """Withdraw a request, and the requests that rest on it. Their prices come back."""
        purchase = get_purchase(self.viewer, purchase_id)
        purchase = self.write(services.withdraw_request, self.viewer, purchase)
        return Response(PurchaseSerializer(purchase).data)


class PurchaseRefund(CampaignEndpoint):
    readers = writers = Role.STAFF

    @extend_schema(responses=PurchaseSerializer(many=True))
    def get(self, request: Request, slug: str, purchase_id: UUID) -> Response:
        """What depends on a rank, and would be refunded along with it."""
        purchase = get_purchase(self.viewer, purchase_id)
        services.require_held(purchase)
        return self.paged(PurchaseSerializer, dependants_of(self.viewer, purchase))

    @extend_schema(request=RefundSerializer, responses=PurchaseSerializer)
    def post(self, request: Request, slug: str, purchase_id: UUID) -> Response:
        """Refund a rank at the price that was paid, and reverse what it gave."""
        purchase, body = get_purchase(self.viewer, purchase_id), self.read(RefundSerializer)
        purchase = self.write(services.refund, self.viewer, purchase, **body)
        return Response(PurchaseSerializer(purchase).data)
