"""The shapes of what dice systems ask and show. Each takes the rules' own dataclass."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, get_args

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from larp.base.refusals import Refusal
from larp.base.tabletop import fields as asked
from larp.base.tabletop.dice import DiceNeeded
from larp.base.tabletop.display import Chance, Tone
from larp.base.tabletop.refusals import MOST_FACES
from larp.campaign.api.base import StrictSerializer

_TYPES = {
    asked.Number: "number",
    asked.Text: "text",
    asked.Flag: "flag",
    asked.Choice: "choice",
    asked.Choices: "choices",
    asked.Spread: "spread",
    asked.Rows: "rows",
}


def values_field(help_text: str = "By field name. One left out takes its default.") -> Any:
    return serializers.DictField(default=dict, help_text=help_text)


def faces_field() -> serializers.ListField:
    return serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=1000),
        max_length=MOST_FACES,
        required=False,
        help_text="Real dice: every face so far, in the order in which they were asked for.",
    )


def revision_seen() -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0,
        required=False,
        help_text="As last read. If given, a change made since is refused as `stale`.",
    )


def _tone() -> serializers.ChoiceField:
    return serializers.ChoiceField(get_args(Tone))


class RulesOptionSerializer(StrictSerializer):
    value = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    help = serializers.CharField()
    group = serializers.CharField()
    sides = serializers.IntegerField(allow_null=True, help_text="If it is a die.")
    face = serializers.IntegerField(allow_null=True, help_text="If that die has been rolled.")
    most = serializers.IntegerField(help_text="In a spread: the most that it takes.")
    cost = serializers.IntegerField(help_text="In a spread: the points that each one costs.")


class RulesConditionSerializer(StrictSerializer):
    field = serializers.CharField()
    values = serializers.ListField()

    def to_representation(self, instance: tuple[str, tuple[str | bool, ...]]) -> Any:
        return {"field": instance[0], "values": list(instance[1])}


class RulesColumnSerializer(StrictSerializer):
    """Something that the rules ask for. Each type has only the keys that apply to it."""

    name = serializers.CharField()
    type = serializers.SerializerMethodField(
        help_text="Send a `number` as an integer, `text` as a string, a `flag` as true or false, "
        "a `choice` as an option's value, `choices` as a list of them, a `spread` as a count by "
        "option's value, and `rows` as a list of objects."
    )
    label = serializers.CharField()  # type: ignore[assignment]
    help = serializers.CharField()
    is_advanced = serializers.BooleanField()
    shown_if = RulesConditionSerializer(allow_null=True, help_text="It matters only then.")
    default = serializers.JSONField(
        allow_null=True, help_text="A choice with none takes its first option."
    )
    least = serializers.IntegerField(required=False)
    most = serializers.IntegerField(required=False)
    step = serializers.IntegerField(required=False)
    longest = serializers.IntegerField(required=False)
    is_required = serializers.BooleanField(required=False)
    options = RulesOptionSerializer(many=True, required=False)
    points = serializers.IntegerField(required=False)
    must_use_all = serializers.BooleanField(required=False)

    @extend_schema_field(serializers.ChoiceField(list(_TYPES.values())))
    def get_type(self, field: asked.Field) -> str:
        return next(name for kind, name in _TYPES.items() if isinstance(field, kind))


class RulesFieldSerializer(RulesColumnSerializer):
    noun = serializers.CharField(required=False, help_text="What one of its rows is called.")
    columns = RulesColumnSerializer(
        source="fields", many=True, required=False, help_text="What each of its rows holds."
    )


class MoveOfferSerializer(StrictSerializer):
    """A move that is legal now."""

    who = serializers.CharField(help_text="Empty for a move of the table's.")
    kind = serializers.CharField(source="move.kind")
    label = serializers.CharField(source="move.label")  # type: ignore[assignment]
    help = serializers.CharField(source="move.help")
    group = serializers.CharField(source="move.group", help_text="Empty if play waits for it.")
    needs_referee = serializers.BooleanField(source="move.needs_referee")
    confirm = serializers.CharField(source="move.confirm", help_text="A question to ask first.")
    asks = RulesFieldSerializer(source="fields", many=True)


class FaceSerializer(StrictSerializer):
    sides = serializers.IntegerField()
    face = serializers.IntegerField(allow_null=True, help_text="Null for a rating, such as d8.")
    label = serializers.CharField()  # type: ignore[assignment]
    use = serializers.ChoiceField(["plain", "kept", "effect", "spoiled"])


class LineSerializer(StrictSerializer):
    text = serializers.CharField()
    arithmetic = serializers.CharField()
    dice = FaceSerializer(many=True)
    tone = _tone()


class FactSerializer(StrictSerializer):
    label = serializers.CharField()  # type: ignore[assignment]
    text = serializers.CharField()
    dice = FaceSerializer(many=True)
    meter = serializers.ListField(
        child=serializers.IntegerField(), allow_null=True, help_text="So many, of so many."
    )
    tone = _tone()
    group = serializers.CharField()


class HarmSerializer(StrictSerializer):
    name = serializers.CharField()
    severity = serializers.CharField()
    effect = serializers.CharField()
    healing = serializers.CharField()
    payoff = serializers.CharField()


class ChanceSerializer(StrictSerializer):
    event = serializers.CharField()
    odds = serializers.SerializerMethodField(help_text="Exact, in lowest terms: 101/200.")
    probability = serializers.FloatField(source="odds", help_text="From 0 to 1.")

    def get_odds(self, chance: Chance) -> str:
        return f"{chance.odds.numerator}/{chance.odds.denominator}"


class DieSerializer(StrictSerializer):
    sides = serializers.IntegerField()
    label = serializers.CharField()  # type: ignore[assignment]
    lowest = serializers.IntegerField()
    highest = serializers.IntegerField()


class RollSerializer(StrictSerializer):
    """One handful of dice."""

    label = serializers.CharField()  # type: ignore[assignment]
    dice = DieSerializer(many=True)
    faces = serializers.ListField(child=serializers.IntegerField())


class DiceNeededSerializer(StrictSerializer):
    """Nothing was stored. Roll `wanted`, and send again with its faces after those `rolled`."""

    code = serializers.ChoiceField(["dice_needed"])
    message = serializers.CharField()
    rolled = RollSerializer(many=True)
    wanted = RollSerializer()


class _MoreDice(Refusal):
    status = 422

    def __init__(self, needed: DiceNeeded) -> None:
        sizes = ", ".join(f"d{die.sides}" for die in needed.wanted.dice)
        super().__init__("dice_needed", f"Roll {sizes} for: {needed.wanted.label}")
        self.rolls: Mapping[str, object] = {"rolled": needed.done, "wanted": needed.wanted}

    def to_json(self) -> dict[str, object]:
        return dict(DiceNeededSerializer({**super().to_json(), **self.rolls}).data)


@contextmanager
def asking_for_dice() -> Iterator[None]:
    try:
        yield
    except DiceNeeded as needed:
        raise _MoreDice(needed) from needed
