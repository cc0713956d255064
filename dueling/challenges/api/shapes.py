from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from dueling.challenges.agreement import STAGES
from dueling.challenges.bans import check_proposal
from dueling.challenges.models import Challenge
from dueling.duels.seats import DRAWS_ON
from dueling.duels.sides import SIDES
from dueling.duels.terms import LONGEST_STAKE, RANGES, Terms
from larp.campaign.api.base import StrictSerializer, public_id
from larp.campaign.campaigns.viewer import Viewer


def _number(term: str, help_text: str = "") -> serializers.IntegerField:
    least, most = RANGES[term]
    return serializers.IntegerField(
        min_value=least, max_value=most, required=False, help_text=help_text
    )


def _bans(help_text: str) -> serializers.ListField:
    name = serializers.CharField(max_length=30)
    return serializers.ListField(child=name, max_length=500, required=False, help_text=help_text)


class TermsSerializer(StrictSerializer):
    """What is left out takes its default: a friendly arcane duel with no clock, ban or stake."""

    tradition = serializers.CharField(max_length=200, required=False, help_text="Its key.")
    max_summons = _number("max_summons")
    banned_types = _bans("Only those that you know of are taken, or shown.")
    banned_codes = _bans("Only those that you know of are taken, or shown.")
    level_pools = serializers.BooleanField(required=False)
    clock_seconds = _number("clock_seconds", "Each side's time. 0 for no clock.")
    increment_seconds = _number("increment_seconds")
    is_ranked = serializers.BooleanField(required=False)
    stake_story = serializers.CharField(max_length=LONGEST_STAKE, required=False, allow_blank=True)
    stake_amount = _number("stake_amount", "What the loser burns.")


def read_terms(viewer: Viewer, values: Mapping[str, Any]) -> Terms:
    """From a valid TermsSerializer. To show terms, pass them through `bans.known_terms`."""
    bans = {name: sorted(set(values.get(name, ()))) for name in ("banned_types", "banned_codes")}
    terms = Terms.from_json({**values, **bans})
    check_proposal(viewer, terms)
    return terms


class NewChallengeSerializer(StrictSerializer):
    challenger = serializers.UUIDField(help_text="Your character's id. A referee names anyone.")
    challenged = serializers.UUIDField(help_text="One of the campaign's `opponents`.")
    is_ranked = serializers.BooleanField(required=False)
    draws_on = serializers.ChoiceField(DRAWS_ON, required=False, help_text="Else the larger pool.")


class OpponentSerializer(StrictSerializer):
    id = public_id()
    name = serializers.CharField()
    is_ritualist = serializers.BooleanField(help_text="Whether they could assist in a Praxis.")


class PoolChoiceSerializer(StrictSerializer):
    side = serializers.ChoiceField(list(SIDES))
    draws_on = serializers.ChoiceField(DRAWS_ON)


class AcceptanceSerializer(StrictSerializer):
    version = serializers.CharField(max_length=32, help_text="As the challenge showed it.")
    side = serializers.ChoiceField(
        list(SIDES), required=False, help_text="If left out, your own, or both for a referee."
    )


class PraxisAssistantSerializer(StrictSerializer):
    character = serializers.UUIDField()


class CardCheckSerializer(StrictSerializer):
    character = serializers.UUIDField()
    fatigue = serializers.IntegerField(min_value=0, help_text="What the paper card shows.")
    game_day = serializers.UUIDField(help_text="The day on which it was read.")


class DuelOpeningSerializer(StrictSerializer):
    """With neither of these, the Praxis is performed."""

    item = serializers.UUIDField(required=False, help_text="A duelist's duel-opening item.")
    waiver = serializers.CharField(max_length=200, required=False, help_text="A referee's reason.")


class ChallengeSummarySerializer(StrictSerializer):
    id = public_id()
    state = serializers.ChoiceField(Challenge.State.values)
    white = serializers.UUIDField(source="white.uuid", help_text="The challenged.")
    white_name = serializers.CharField(source="white.name")
    black = serializers.UUIDField(source="black.uuid", help_text="The challenger.")
    black_name = serializers.CharField(source="black.name")
    is_arranged = serializers.BooleanField(help_text="A tournament's pairing.")
    is_by_lot = serializers.BooleanField(help_text="Whether a lot chose the challenged.")
    issued_at = serializers.DateTimeField()
    duel = serializers.UUIDField(source="duel.uuid", allow_null=True)


class ChallengeSideSerializer(StrictSerializer):
    side = serializers.ChoiceField(list(SIDES))
    draws_on = serializers.ChoiceField(DRAWS_ON, allow_blank=True)
    pool = serializers.IntegerField(help_text="Levelled, and with the tradition's base.")
    has_accepted = serializers.BooleanField()


class PraxisCasterSerializer(StrictSerializer):
    character = serializers.UUIDField(source="character.uuid")
    name = serializers.CharField(source="character.name")
    is_confirmed = serializers.BooleanField(help_text="Today.")


class PraxisSerializer(StrictSerializer):
    game_day = serializers.UUIDField(source="today.uuid")
    bones_needed = serializers.IntegerField(source="requirement.bones")
    casters_needed = serializers.IntegerField(source="requirement.casters")
    bones_short = serializers.IntegerField(source="shortfall.bones")
    casters_short = serializers.IntegerField(source="shortfall.casters")
    casters = PraxisCasterSerializer(source="places", many=True)


class ChallengeProgressSerializer(StrictSerializer):
    stage = serializers.ChoiceField(STAGES)
    next_step = serializers.CharField(help_text="Who must do what.")
    version = serializers.CharField(help_text="Send this to accept.")
    sides = ChallengeSideSerializer(many=True)
    warning = serializers.CharField(help_text="Not empty when the pools differ by more than 10.")
    terms = TermsSerializer(allow_null=True)
    terms_in_words = serializers.ListField(child=serializers.CharField())
    praxis = PraxisSerializer(source="circle", allow_null=True)


class ChallengeSerializer(ChallengeSummarySerializer):
    progress = ChallengeProgressSerializer(allow_null=True, help_text="Null unless it is pending.")
