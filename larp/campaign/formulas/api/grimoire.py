from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, field_from
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.queries import get_character
from larp.campaign.formulas import services
from larp.campaign.formulas.models import Formula
from larp.campaign.formulas.queries import formulas_as_seen, grimoire_of
from larp.campaign.learning.models import Grant

TAG = "grimoire"


class FormulaSerializer(StrictSerializer):
    code = serializers.CharField()
    name = serializers.CharField()
    movement = serializers.CharField(help_text="In Betza notation.")
    cost = serializers.IntegerField()
    limit = serializers.IntegerField(help_text="Copies per side in one duel.")
    type = serializers.CharField()
    rarity = serializers.ChoiceField(Formula.Rarity.values)
    icon = serializers.CharField()
    flavour = serializers.CharField(allow_blank=True)


class NewFormulaSerializer(FormulaSerializer):
    code = serializers.CharField(help_text="2 to 4 capital letters. It never changes.")
    icon = serializers.CharField(help_text="The id or the label of an icon.")
    flavour = serializers.CharField(allow_blank=True, required=False)


class KnownFormulaSerializer(StrictSerializer):
    formula = FormulaSerializer()
    source = serializers.CharField(help_text="Where it came from.")  # type: ignore[assignment]


class GrantSerializer(StrictSerializer):
    codes = serializers.ListField(child=field_from(Formula, "code"), min_length=1, max_length=200)
    source = field_from(Grant, "source", required=False)


class FormulaList(CampaignEndpoint):
    readers = Role.PLAYER
    writers = Role.STAFF

    @extend_schema(responses=FormulaSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Every formula for staff. For anyone else, those their characters know or have faced.

        One that was only faced is given as it was last met.
        """
        return self.paged(FormulaSerializer, formulas_as_seen(self.viewer))

    @extend_schema(request=NewFormulaSerializer, responses={201: FormulaSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Create a formula."""
        formula = self.write(services.create_formula, self.viewer, self.read(NewFormulaSerializer))
        return Response(FormulaSerializer(formula).data, status=201)


class Grimoire(CampaignEndpoint):
    readers = Role.PLAYER
    writers = Role.STAFF

    @extend_schema(responses=KnownFormulaSerializer(many=True))
    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """A character's formulas. Closed to anyone who is dueling that character."""
        character = get_character(self.viewer, character_id)
        return self.paged(KnownFormulaSerializer, grimoire_of(self.viewer, character))

    @extend_schema(request=GrantSerializer, responses={204: None})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Grant formulas. Those already known are left as they are."""
        character = get_character(self.viewer, character_id)
        self.write(services.grant_formulas, self.viewer, character, **self.read(GrantSerializer))
        return Response(status=204)


class GrimoireEntry(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, character_id: UUID, code: str) -> Response:
        """Withdraw a granted formula."""
        character = get_character(self.viewer, character_id)
        self.write(services.withdraw_formula, self.viewer, character, code)
        return Response(status=204)
