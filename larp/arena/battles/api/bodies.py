"""What the arena's endpoints take."""

from typing import Any

from rest_framework import serializers

from larp.arena.battles import models
from larp.arena.battles.terms import Lineup, Terms
from larp.arena.rules.actions import KINDS
from larp.arena.rules.modes import MODES, RULES
from larp.arena.rules.settings import MOST_BUDGET
from larp.campaign.api.base import StrictSerializer

_USUAL = Terms()


class CellField(serializers.ListField):
    """[q, r]."""

    child = serializers.IntegerField()

    def to_representation(self, data: Any) -> list[int]:
        return list(data)


def _side(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=1, required=False, help_text=help_text)


class BattleTermsSerializer(StrictSerializer):
    rules = serializers.ChoiceField(list(RULES), default=_USUAL.rules)
    mode = serializers.ChoiceField(list(MODES), default=_USUAL.mode)
    board = serializers.CharField(max_length=20, default=_USUAL.board)
    budget = serializers.IntegerField(
        min_value=1,
        max_value=MOST_BUDGET,
        required=False,
        help_text="In points, under Bogle rules. Else the campaign's usual one.",
    )
    is_draft = serializers.BooleanField(default=False)

    def validate(self, attrs: dict[str, Any]) -> Terms:
        return Terms(**attrs)


class LineupSerializer(StrictSerializer):
    fighters = serializers.ListField(
        child=serializers.CharField(max_length=40),
        max_length=models.MOST_FIGHTERS,
        default=list,
        help_text="Ids from the muster. None in a draft.",
    )
    runes = serializers.ListField(
        child=serializers.CharField(max_length=20), max_length=models.MOST_RUNES, default=list
    )

    def validate(self, attrs: dict[str, Any]) -> Lineup:
        return Lineup(tuple(attrs["fighters"]), tuple(attrs["runes"]))


def _lineup() -> LineupSerializer:
    return LineupSerializer(required=False, help_text="Else the muster's suggestion.")


class ComputerBattleSerializer(StrictSerializer):
    character = serializers.UUIDField(
        required=False, help_text="With none you play as yourself, with ready-made fighters."
    )
    terms = BattleTermsSerializer()
    lineup = _lineup()


class GuestBattleSerializer(ComputerBattleSerializer):
    guest_name = serializers.CharField(max_length=models.LONGEST_GUEST_NAME, required=False)
    guest_lineup = _lineup()


class SeatedBattleSerializer(StrictSerializer):
    first = serializers.UUIDField()
    second = serializers.UUIDField()
    terms = BattleTermsSerializer()
    first_lineup = _lineup()
    second_lineup = _lineup()


class BattleOfferSerializer(StrictSerializer):
    terms = BattleTermsSerializer()
    is_shared = serializers.BooleanField(
        default=False, help_text="On one device: either player then acts for both."
    )


class NewBattleChallengeSerializer(BattleOfferSerializer):
    challenger = serializers.UUIDField()
    challenged = serializers.UUIDField()
    lineup = LineupSerializer(required=False, help_text="With one, you have accepted already.")


class BattleAcceptanceSerializer(StrictSerializer):
    character = serializers.UUIDField()
    version = serializers.CharField(max_length=32, help_text="The challenge's, as you saw it.")
    lineup = LineupSerializer()


class BattleAfterSerializer(StrictSerializer):
    after = serializers.IntegerField(min_value=0, help_text="The `number`, as you saw it.")


class BattleActionSerializer(BattleAfterSerializer):
    kind = serializers.ChoiceField(list(KINDS))
    card = serializers.IntegerField(required=False, help_text="To pick: its place in `pool`.")
    fighter = serializers.IntegerField(
        required=False, help_text="To deploy, to name as chief, or to attack."
    )
    cell = CellField(required=False, max_length=2, help_text="To deploy or move to.")
    rune = serializers.CharField(max_length=20, required=False)
    side = _side("Needed only to concede, when you act for both.")


class BattlePlacingSerializer(BattleAfterSerializer):
    side = _side("Needed only when you act for both.")


class BattleEndingSerializer(BattleAfterSerializer):
    forfeit = _side("The side that left, which loses. With none there is no result.")


class BattleFilterSerializer(serializers.Serializer[None]):
    is_over = serializers.BooleanField(allow_null=True, default=None)
    is_own = serializers.BooleanField(default=False)


class BattleSinceSerializer(serializers.Serializer[None]):
    since = serializers.IntegerField(
        min_value=-1,
        required=False,
        help_text="Give the steps after this one: -1 for all. Otherwise the latest 30.",
    )


class ArenaMusterFilterSerializer(serializers.Serializer[None]):
    character = serializers.UUIDField(required=False, help_text="Else the ready-made fighters.")
    rules = serializers.ChoiceField(list(RULES), required=False)
    board = serializers.CharField(max_length=20, required=False)
    budget = serializers.IntegerField(required=False)
    is_draft = serializers.BooleanField(default=False)
