from rest_framework import serializers

from larp.base.tabletop.distributions import in_lowest_terms
from larp.campaign.api.base import StrictSerializer
from larp.campaign.dice_forms.api import ChanceSerializer, RulesFieldSerializer, values_field
from larp.site.odds.calculator.questions import ResultOdds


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
