from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.base.tabletop.distributions import in_lowest_terms
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.roles import Role
from larp.campaign.dice_forms.api import ChanceSerializer, RulesFieldSerializer, values_field
from larp.campaign.jobs.handover import move_to_worker
from larp.site.odds.calculator.questions import ResultOdds
from larp.site.odds.services import COUNTING, calculators_for, get_calculator


class OddsQuestionSerializer(StrictSerializer):
    key = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    asks = RulesFieldSerializer(source="fields", many=True)
    example = serializers.DictField(help_text="A value for each field that must be given.")


class OddsGameSerializer(StrictSerializer):
    key = serializers.CharField(source="game.key")
    name = serializers.CharField(source="game.name")
    settings = serializers.DictField(help_text="The campaign's settings that its answers follow.")
    questions = OddsQuestionSerializer(source="game.questions", many=True)


class OddsRequestSerializer(StrictSerializer):
    values = values_field()


class OddsOutcomeSerializer(StrictSerializer):
    result = serializers.IntegerField()
    label = serializers.CharField()  # type: ignore[assignment]
    odds = serializers.SerializerMethodField(help_text="Of exactly this, in lowest terms.")
    probability = serializers.FloatField(source="odds", help_text="From 0 to 1.")

    def get_odds(self, outcome: ResultOdds) -> str:
        return in_lowest_terms(outcome.odds)


class OddsChartSerializer(StrictSerializer):
    title = serializers.CharField()
    note = serializers.CharField(help_text="What it leaves out, if its odds add up to less than 1.")
    outcomes = OddsOutcomeSerializer(many=True)


class OddsAnswerSerializer(StrictSerializer):
    chances = ChanceSerializer(many=True, help_text="The first is what was asked.")
    charts = OddsChartSerializer(many=True)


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
        values = self.read(OddsRequestSerializer)["values"]
        if calculator.is_long(asked, values):
            move_to_worker(request, self.viewer, allowance=COUNTING)
        answer = calculator.ask(self.viewer, asked, values)
        return Response(OddsAnswerSerializer(answer).data)
