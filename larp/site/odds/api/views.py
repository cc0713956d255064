from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint
from larp.campaign.campaigns.roles import Role
from larp.site.odds.api.shapes import (
    OddsAnswerSerializer,
    OddsGameSerializer,
    OddsRequestSerializer,
)
from larp.site.odds.services import calculators_for, get_calculator


class OddsGames(CampaignEndpoint):
    readers = Role.PLAYER

    @extend_schema(responses=OddsGameSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The games that are on, each with the questions that it answers."""
        return self.paged(OddsGameSerializer, calculators_for(self.viewer))


class Odds(CampaignEndpoint):
    writers = Role.PLAYER
    takes_operation_id = False

    @extend_schema(request=OddsRequestSerializer, responses=OddsAnswerSerializer)
    def post(self, request: Request, slug: str, game: str, question: str) -> Response:
        """Work out exact odds under the campaign's settings. Nothing is stored."""
        calculator = get_calculator(calculators_for(self.viewer), game)
        asked = calculator.get_question(question)
        answer = calculator.ask(self.viewer, asked, self.read(OddsRequestSerializer)["values"])
        return Response(OddsAnswerSerializer(answer).data)
