from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.roles import Role
from larp.campaign.formulas.api.grimoire import FormulaSerializer, NewFormulaSerializer
from larp.campaign.formulas.queries import get_formula
from larp.campaign.formulas.services import delete_formula, revise_formula
from larp.campaign.learning.models import Version
from larp.campaign.learning.queries import versions_of
from larp.campaign.paper.swaps import outdated_commons, swaps_for

TAG = "catalogue"


class ErratumSerializer(NewFormulaSerializer):
    note = serializers.CharField(
        required=False, allow_blank=True, help_text="Why. All who know the formula may read it."
    )
    withdraw = serializers.BooleanField(
        required=False,
        help_text="If it stops being common, take it from all who have not learned it. "
        "Otherwise today's characters keep it.",
    )


class FormulaVersionSerializer(StrictSerializer):
    number = serializers.IntegerField()
    before = serializers.SerializerMethodField()
    formula = FormulaSerializer(source="card")
    note = serializers.CharField()
    made_by = serializers.CharField(help_text="Their name.")
    made_at = serializers.DateTimeField()

    @extend_schema_field(FormulaSerializer(allow_null=True))
    def get_before(self, version: Version) -> object:
        return version.before or None


class CardSwapSerializer(StrictSerializer):
    character = serializers.UUIDField(source="character.uuid")
    name = serializers.CharField(source="label", help_text="Of the card.")
    is_held = serializers.BooleanField(help_text="If not, the old card has not crossed the desk.")
    is_replaced = serializers.BooleanField(help_text="If not, it is only taken back.")
    needs_printing = serializers.BooleanField()


class SwapListSerializer(StrictSerializer):
    cards = CardSwapSerializer(many=True)
    common = serializers.ListField(
        child=serializers.CharField(),
        help_text="The names of the formulas that the printed common set has wrong.",
    )


class FormulaDetail(CampaignEndpoint):
    readers = Role.PLAYER
    writers = Role.STAFF

    @extend_schema(responses=FormulaSerializer)
    def get(self, request: Request, slug: str, code: str) -> Response:
        """One formula. If it was only faced, it is given as it was last met."""
        return Response(FormulaSerializer(get_formula(self.viewer, code)).data)

    @extend_schema(request=ErratumSerializer, responses=FormulaSerializer)
    def patch(self, request: Request, slug: str, code: str) -> Response:
        """Issue an erratum. Duels that have started keep their version."""
        formula, changes = get_formula(self.viewer, code), self.read(ErratumSerializer)
        note, withdraw = changes.pop("note", ""), changes.pop("withdraw", False)
        formula = self.write(revise_formula, self.viewer, formula, changes, note, withdraw=withdraw)
        return Response(FormulaSerializer(formula).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, code: str) -> Response:
        """Delete a formula that nobody knows or has met. Any other is `formula_in_use`."""
        self.write(delete_formula, self.viewer, code)
        return Response(status=204)


class FormulaVersions(CampaignEndpoint):
    readers = Role.PLAYER

    @extend_schema(responses=FormulaVersionSerializer(many=True))
    def get(self, request: Request, slug: str, code: str) -> Response:
        """The versions that staff have made, newest first. None if it was only faced."""
        versions = versions_of(self.viewer, get_formula(self.viewer, code))
        return self.paged(FormulaVersionSerializer, versions)


class SwapList(CampaignEndpoint):
    readers = Role.STAFF

    @extend_schema(responses=SwapListSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The printed formula cards that are out of date."""
        swaps = {"cards": swaps_for(self.viewer), "common": outdated_commons(self.viewer)}
        return Response(SwapListSerializer(swaps).data)
