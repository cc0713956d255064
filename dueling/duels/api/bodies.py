"""What the duels' endpoints are sent."""

from rest_framework import serializers

from dueling.duels.api.shapes import POSITION_HELP, side_field
from dueling.duels.models import SIDES
from dueling.duels.seats import DRAWS_ON
from dueling.duels.services.offers import ANSWERS, OFFERS
from dueling.duels.services.rulings import ENDINGS
from larp.campaign.api.base import StrictSerializer


def _speaker() -> serializers.ChoiceField:
    return side_field(required=False, help_text="For whom. A duelist's own side if left out.")


def _reason(help_text: str = "") -> serializers.CharField:
    return serializers.CharField(
        max_length=200, required=False, allow_blank=True, help_text=help_text
    )


class NewDuelSerializer(StrictSerializer):
    white = serializers.UUIDField(help_text="A character's id.")
    black = serializers.UUIDField(help_text="A character's id.")
    tradition = serializers.CharField(default="arcane", help_text="A tradition's key.")
    white_draws_on = serializers.ChoiceField(DRAWS_ON, required=False, help_text="Else the larger.")
    black_draws_on = serializers.ChoiceField(DRAWS_ON, required=False, help_text="Else the larger.")


class AfterSerializer(StrictSerializer):
    after = serializers.IntegerField(
        min_value=0,
        help_text="The duel's `number` as you last saw it. It is `stale` if the board has changed.",
    )


class ActionSerializer(AfterSerializer):
    action = serializers.CharField(
        max_length=200, help_text="`e2e4`, `e7e8=DRA`, `DRA@d2`, `dragon@d2` or `done`."
    )


class NewPositionSerializer(AfterSerializer):
    position = serializers.JSONField(help_text=POSITION_HELP)


class ResultSerializer(AfterSerializer):
    status = serializers.ChoiceField(ENDINGS)
    winner = serializers.ChoiceField(list(SIDES), allow_null=True, default=None)
    reason = _reason("A ruling needs one.")


class ResignationSerializer(AfterSerializer):
    side = _speaker()


class OfferSerializer(AfterSerializer):
    kind = serializers.ChoiceField(list(OFFERS))
    side = _speaker()


class OfferAnswerSerializer(AfterSerializer):
    answer = serializers.ChoiceField(ANSWERS)


class CallSerializer(StrictSerializer):
    side = _speaker()
    reason = _reason()


class SharingSerializer(StrictSerializer):
    on = side_field(allow_null=True, help_text="Whose device both play on. Null ends the sharing.")


class TimeSerializer(AfterSerializer):
    side = side_field()
    seconds = serializers.IntegerField(help_text="Negative to take time away.")
    reason = _reason()


class RecessSerializer(AfterSerializer):
    in_recess = serializers.BooleanField()


class QuestionSerializer(AfterSerializer):
    action = serializers.CharField(max_length=200, required=False)
    position = serializers.JSONField(required=False, help_text="In place of `action`.")
