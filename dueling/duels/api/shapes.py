"""What the duels' endpoints answer with, and what they are sent."""

from typing import Any

from rest_framework import serializers

from dueling.duels.models import Duel
from dueling.duels.seats import DRAWS_ON
from dueling.duels.services.moves import ANSWERS, OFFERS
from dueling.rules.status import Status
from dueling.table.changes import ENDINGS
from dueling.table.sides import SIDES
from larp.campaign.api.base import StrictSerializer, public_id
from larp.campaign.formulas.api.grimoire import FormulaSerializer

STATUSES = [status.value for status in Status]
POSITION_HELP = "`pieces`, `to_act`, `muster`, `salute`, `cast`, `en_passant` and `quiet_plies`."


def _squares(help_text: str = "") -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


def side_field(**options: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField(list(SIDES), **options)


class DuelistSerializer(StrictSerializer):
    character = serializers.UUIDField()
    name = serializers.CharField()
    pools = serializers.DictField(
        child=serializers.IntegerField(), help_text="By `bones` or `mana`, before any base budget."
    )


class DuelSummarySerializer(StrictSerializer):
    id = public_id()
    white = serializers.UUIDField(source="white.uuid")
    white_name = serializers.CharField(source="white.name")
    black = serializers.UUIDField(source="black.uuid")
    black_name = serializers.CharField(source="black.name")
    tradition = serializers.CharField()
    status = serializers.ChoiceField(STATUSES)
    winner = serializers.SerializerMethodField()
    is_ranked = serializers.BooleanField()
    in_recess = serializers.BooleanField()
    started_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)

    def get_winner(self, duel: Duel) -> str | None:
        return duel.winner or None


class SeatSerializer(StrictSerializer):
    character = serializers.UUIDField()
    name = serializers.CharField()
    pool = serializers.IntegerField()
    pool_left = serializers.IntegerField()
    has_player = serializers.BooleanField(help_text="False for an NPC.")
    can_ask_take_back = serializers.BooleanField()


class ClockSerializer(StrictSerializer):
    white = serializers.IntegerField(help_text="Milliseconds left as this was sent.")
    black = serializers.IntegerField(help_text="The same.")
    running = side_field(allow_null=True)


class OpenOfferSerializer(StrictSerializer):
    kind = serializers.ChoiceField(list(OFFERS))
    by = side_field()


class OpenCallSerializer(StrictSerializer):
    by = side_field()
    reason = serializers.CharField()


class StandInSerializer(StrictSerializer):
    side = side_field()
    code = serializers.CharField()
    stand_in = serializers.CharField(help_text="What to put on a wooden board for it.")


class LogLineSerializer(StrictSerializer):
    number = serializers.IntegerField()
    kind = serializers.CharField(help_text="Such as `play`, `position`, `result` or `undo`.")
    is_aside = serializers.BooleanField(help_text="Such as an offer: it changed no position.")
    action = serializers.CharField(allow_null=True, help_text="In canonical notation.")
    text = serializers.CharField()
    taken_back = serializers.BooleanField()
    actor = serializers.CharField()
    at = serializers.DateTimeField()

    def to_representation(self, instance: dict[str, Any]) -> dict[str, Any]:
        # Every move sends the whole log to each screen. All but the time is JSON already.
        return instance | {"at": instance["at"].isoformat().replace("+00:00", "Z")}


class TraditionSummarySerializer(StrictSerializer):
    has_muster = serializers.BooleanField()
    has_salute = serializers.BooleanField()
    summon_ranks = serializers.ListField(child=serializers.IntegerField())
    words = serializers.ListField(child=serializers.CharField(), help_text="All of its rules.")


class BoardShape(StrictSerializer):
    """What real duels and practice have in common."""

    id = serializers.UUIDField()
    number = serializers.IntegerField(help_text="Of the newest action. Send it back as `after`.")
    tradition = serializers.CharField()
    status = serializers.ChoiceField(STATUSES)
    winner = serializers.ChoiceField(list(SIDES), allow_null=True)
    is_over = serializers.BooleanField()
    is_summoning = serializers.BooleanField(help_text="Whether this phase allows summons.")
    to_act = serializers.ChoiceField(list(SIDES))
    situation = serializers.CharField(help_text="The status as a sentence.")
    position = serializers.DictField(help_text=POSITION_HELP)
    last_squares = _squares()
    check_squares = _squares("The wizard in check, then its attackers.")
    moves = serializers.DictField(
        child=_squares(), help_text="Where each piece can go, or could on its side's turn."
    )
    formulas = serializers.DictField(
        child=FormulaSerializer(), help_text="By code: only those that have reached the board."
    )
    tradition_rules = TraditionSummarySerializer()
    stand_ins = StandInSerializer(many=True)
    move_list = serializers.ListField(
        child=serializers.DictField(),
        help_text="Each play that stands, with its `number`, `side`, `short` notation, `is_muster` "
        "and the piece `captured`. A correction has the pieces `missing` instead.",
    )
    log = LogLineSerializer(many=True)
    own_sides = serializers.ListField(child=side_field(), help_text="Those of your own characters.")
    acts_for = serializers.ListField(
        child=side_field(), help_text="Those whose actions you may send."
    )


class DuelSerializer(BoardShape):
    terms = serializers.ListField(child=serializers.CharField(), help_text="In words.")
    is_ranked = serializers.BooleanField()
    stake = serializers.CharField(help_text="What the result has cost the loser, in words.")
    white = SeatSerializer()
    black = SeatSerializer()
    clock = ClockSerializer(allow_null=True)
    clocks_held = serializers.BooleanField(help_text="They wait, since the position was set up.")
    in_recess = serializers.BooleanField()
    offer = OpenOfferSerializer(allow_null=True)
    call = OpenCallSerializer(allow_null=True, help_text="An unanswered call for a referee.")
    shared_on = side_field(allow_null=True, help_text="Whose device both sides play on.")
    can_take_back = serializers.BooleanField()
    may_referee = serializers.BooleanField()


class StepSerializer(StrictSerializer):
    number = serializers.IntegerField()
    text = serializers.CharField()
    situation = serializers.CharField()
    status = serializers.ChoiceField(STATUSES)
    winner = side_field(allow_null=True)
    position = serializers.DictField(help_text=POSITION_HELP)
    pool_left = serializers.DictField(child=serializers.IntegerField())
    last_squares = _squares()
    check_squares = _squares()
    clock = ClockSerializer(allow_null=True)


class HistorySerializer(StrictSerializer):
    steps = StepSerializer(many=True)


class HandCardSerializer(FormulaSerializer):
    words = serializers.CharField(help_text="The movement in plain words.")
    squares = _squares("Where it may be cast now.")
    refusal = serializers.CharField(allow_null=True, help_text="Why it cannot be cast now.")
    copies_left = serializers.IntegerField()
    is_promotion = serializers.BooleanField(help_text="Whether a pawn may become it.")


class HandSerializer(StrictSerializer):
    formulas = HandCardSerializer(many=True)


class SidesHandSerializer(HandSerializer):
    side = side_field()


class DuelWithHandSerializer(DuelSerializer):
    hand = SidesHandSerializer(
        required=False,
        allow_null=True,
        help_text="Only if you ask for it. Null where `hands/` would refuse.",
    )


class AnswerSerializer(StrictSerializer):
    refusal = serializers.DictField(allow_null=True, help_text="If not null, nothing else is sent.")
    text = serializers.CharField(required=False)
    status = serializers.ChoiceField(STATUSES, required=False)
    check = serializers.BooleanField(required=False)
    situation = serializers.CharField(required=False)
    pool_left = serializers.DictField(child=serializers.IntegerField(), required=False)
    warnings = serializers.ListField(child=serializers.CharField(), required=False)
    squares = serializers.ListField(child=serializers.CharField(), required=False)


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
        max_length=200,
        help_text="Such as `e4`, `Nf3`, `STExf3`, `e2e4`, `e8=DRA`, `dragon@d2` or `done`.",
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
