from rest_framework import serializers

from dueling.duels.api.bodies import NewDuelSerializer
from dueling.records.import_questions import QUESTIONS
from dueling.records.score_sheets import LONGEST_SHEET, RESULTS
from dueling.rules.tradition import MOST_SUMMONS
from larp.campaign.api.base import StrictSerializer
from larp.campaign.formulas.api.grimoire import FormulaSerializer


def _writing(help_text: str) -> serializers.CharField:
    return serializers.CharField(
        default="",
        allow_blank=True,
        trim_whitespace=False,
        max_length=LONGEST_SHEET,
        help_text=help_text,
    )


class DuelRecordSerializer(StrictSerializer):
    record = serializers.JSONField(help_text="A judge's record.")
    text = serializers.CharField(help_text="The same as PGN-style text.")


class PaperSerializer(StrictSerializer):
    white_summons = _writing("White's muster, unless it is among the moves.")
    black_summons = _writing("Black's muster, unless it is among the moves.")
    moves = _writing("As they are written, with or without move numbers.")
    result = serializers.ChoiceField(list(RESULTS), required=False, help_text="Else as they end.")
    keep = serializers.IntegerField(
        min_value=0,
        required=False,
        help_text="The `index` of a refusal, to store the actions before it and no result.",
    )


class EnteredDuelSerializer(PaperSerializer, NewDuelSerializer):
    is_ranked = serializers.BooleanField(default=False)
    level_pools = serializers.BooleanField(default=False)
    max_summons = serializers.IntegerField(
        min_value=0, max_value=MOST_SUMMONS, default=MOST_SUMMONS
    )


class ScoreSheetSerializer(PaperSerializer):
    after = serializers.IntegerField(help_text="The `number` of the duel as you last saw it.")
    from_start = serializers.BooleanField(
        default=True, help_text="False if it holds only what follows the stored actions."
    )


class ImportedDuelSerializer(StrictSerializer):
    white = serializers.UUIDField(help_text="A character's id.")
    black = serializers.UUIDField(help_text="A character's id.")
    file = serializers.CharField(
        trim_whitespace=False, help_text="The content of an exported file, JSON or text."
    )
    confirmed = serializers.ListField(
        child=serializers.ChoiceField(QUESTIONS),
        max_length=len(QUESTIONS),
        required=False,
        help_text="The codes of the refusals to overrule.",
    )


class BeastSerializer(StrictSerializer):
    formula = FormulaSerializer(source="first.card", help_text="As it was first met.")
    first_opponent = serializers.UUIDField(source="first.opponent.uuid")
    first_opponent_name = serializers.CharField(source="first.opponent.name")
    first_duel = serializers.UUIDField(source="first.contest")
    first_met_at = serializers.DateTimeField(source="first.met_at")
    duels = serializers.IntegerField(help_text="In how many it was faced.")
