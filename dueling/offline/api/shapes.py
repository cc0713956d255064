"""What a referee's phone is told, and what it sends."""

from typing import Any

from rest_framework import serializers

from dueling import rules
from dueling.challenges.api import TermsSerializer
from dueling.duels.api.shapes import POSITION_HELP, STATUSES, side_field
from dueling.duels.seats import DRAWS_ON
from dueling.offline.choices import CHOICES
from dueling.offline.comparison import SUMMARIES
from dueling.offline.models import PhoneCopy
from dueling.offline.services import VERDICTS
from dueling.offline.steps import as_step
from dueling.table.changes import ENDINGS, LONGEST_REASON
from dueling.table.kinds import PLAY, POSITION, RESULT
from dueling.table.lines import MOST_ACTIONS
from larp.base.validation import validate_one_line
from larp.campaign.api.base import StrictSerializer, public_id
from larp.campaign.formulas.api.grimoire import FormulaSerializer
from larp.campaign.web.pages import page_url

MOST_REVISIONS = 2**31 - 1


def _lines() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField())


def _reason() -> serializers.CharField:
    return serializers.CharField(max_length=LONGEST_REASON, allow_blank=True, default="")


class DuelReceiptSerializer(StrictSerializer):
    id = public_id()
    revision = serializers.IntegerField(help_text="The newest that the site has.")
    state = serializers.ChoiceField(PhoneCopy.State.values)
    message = serializers.CharField()
    duel = serializers.UUIDField(source="duel.uuid", allow_null=True)
    url = serializers.SerializerMethodField(help_text="Its duel's page, or else its own.")

    def get_url(self, copy: PhoneCopy) -> str:
        viewer = self.context["viewer"]
        if copy.duel and copy.state == PhoneCopy.State.COUNTED:
            return page_url(viewer, "duel", copy.duel.uuid)
        return page_url(viewer, "phone-copy", copy.uuid)


class PhoneCopySerializer(DuelReceiptSerializer):
    title = serializers.CharField()
    sender = serializers.CharField(source="sender.name")
    received_at = serializers.DateTimeField()


class PhoneCopyFilterSerializer(serializers.Serializer[None]):
    state = serializers.ChoiceField(PhoneCopy.State.values, required=False)


class OfflineSeatSerializer(StrictSerializer):
    character = serializers.UUIDField()
    name = serializers.CharField(max_length=200, validators=[validate_one_line])
    draws_on = serializers.ChoiceField(DRAWS_ON, allow_blank=True, default="")
    pool = serializers.IntegerField(required=False, help_text="The final budget. Ignored if sent.")


class OfflineGameSerializer(StrictSerializer):
    pairing = serializers.UUIDField(allow_null=True)
    duel = serializers.UUIDField(allow_null=True, help_text="Null while it waits to be opened.")
    title = serializers.CharField(allow_blank=True)
    white = OfflineSeatSerializer()
    black = OfflineSeatSerializer()
    terms = serializers.DictField(help_text="With only the bans that touch common formulas.")
    secret_bans = serializers.IntegerField(help_text="How many bans were left out.")
    words = _lines()
    has_moves = serializers.BooleanField()
    taken_by = serializers.CharField(allow_null=True)
    may_referee = serializers.BooleanField()


class StoredActionSerializer(StrictSerializer):
    number = serializers.IntegerField()
    kind = serializers.CharField()
    data = serializers.DictField()  # type: ignore[assignment]
    effects = serializers.DictField()
    is_aside = serializers.BooleanField()
    actor = serializers.CharField()
    at = serializers.DateTimeField()


class TakenDuelSerializer(OfflineGameSerializer):
    started_at = serializers.DateTimeField()
    settings = serializers.DictField(help_text="`setup`, `cards`, `terms` and `draws_on`.")
    log = StoredActionSerializer(many=True)


class OfflineTraditionSerializer(StrictSerializer):
    key = serializers.CharField()
    name = serializers.CharField()
    is_retired = serializers.BooleanField()
    rules = serializers.DictField()


class OfflineDuelistSerializer(StrictSerializer):
    character = serializers.UUIDField()
    name = serializers.CharField()
    pools = serializers.DictField(child=serializers.IntegerField())
    may_referee = serializers.BooleanField()


class HoldingsSerializer(StrictSerializer):
    generation = serializers.UUIDField(help_text="It changes with every restore.")
    csrf_token = serializers.CharField(help_text="For a browser's writes. A script needs none.")
    referee = serializers.DictField(child=serializers.CharField(), help_text="`id` and `name`.")
    words = serializers.DictField(child=serializers.CharField(), help_text="The campaign's own.")
    formulas = serializers.DictField(child=FormulaSerializer(), help_text="The common ones.")
    traditions = OfflineTraditionSerializer(many=True)
    duelists = OfflineDuelistSerializer(many=True)
    games = OfflineGameSerializer(many=True, help_text="Those that wait or run.")
    taken = TakenDuelSerializer(many=True, help_text="Those that you have taken on.")
    received = DuelReceiptSerializer(many=True, help_text="The newest 200 that you have sent.")


class TakingSerializer(StrictSerializer):
    """Give one of the three."""

    duel = serializers.UUIDField(required=False)
    pairing = serializers.UUIDField(required=False, help_text="If it waits, it opens.")
    tournament = serializers.UUIDField(required=False, help_text="Each game that has not begun.")


class _PlayData(serializers.Serializer[None]):
    action = serializers.CharField(max_length=200)


class _ResultData(serializers.Serializer[None]):
    status = serializers.ChoiceField(ENDINGS)
    winner = side_field(allow_null=True, default=None)
    reason = _reason()


class SentStepSerializer(StrictSerializer):
    kind = serializers.ChoiceField([PLAY, POSITION, RESULT])
    data = serializers.DictField(  # type: ignore[assignment]
        help_text="`action`, in canonical notation; `position`; or `status`, `winner` and `reason`."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        kind, data = attrs["kind"], attrs["data"]
        if kind == POSITION:
            try:
                return {"position": rules.Position.from_json(data.get("position")).to_json()}
            except rules.Refusal as refusal:
                raise serializers.ValidationError(f"{refusal.message}.") from refusal
        body = (_PlayData if kind == PLAY else _ResultData)(data=data)
        body.is_valid(raise_exception=True)
        return as_step(kind, body.validated_data)


class SentDuelSerializer(StrictSerializer):
    id = serializers.UUIDField(help_text="Made by the phone, once for each duel.")
    revision = serializers.IntegerField(
        min_value=0, max_value=MOST_REVISIONS, help_text="It grows with every change."
    )
    duel = serializers.UUIDField(allow_null=True, default=None, help_text="If it had opened.")
    pairing = serializers.UUIDField(allow_null=True, default=None)
    is_separate = serializers.BooleanField(
        default=False, help_text="It is not the game for which these two are paired."
    )
    white = OfflineSeatSerializer()
    black = OfflineSeatSerializer()
    terms = TermsSerializer(required=False, help_text="They count only for a new duel.")
    setup = serializers.DictField(
        help_text="As in a judge's record: `tradition`, `max_summons`, `white` and `black`."
    )
    steps = SentStepSerializer(  # type: ignore[call-arg]
        many=True, max_length=MOST_ACTIONS, help_text="All that stand."
    )
    started_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True, default=None)
    sent_at = serializers.DateTimeField(help_text="Now, by the clock that gave the other times.")

    def validate_setup(self, value: dict[str, Any]) -> dict[str, Any]:
        try:
            return rules.Record.from_json(value | {"actions": []}).setup.to_json()
        except rules.RecordError as error:
            raise serializers.ValidationError(f"This cannot be read: {error}.") from error


class CopySideSerializer(StrictSerializer):
    position = serializers.DictField(help_text=POSITION_HELP)
    status = serializers.ChoiceField(STATUSES)
    winner = side_field(allow_null=True)
    situation = serializers.CharField()
    steps = serializers.ListField(child=serializers.DictField())


class FaultSerializer(StrictSerializer):
    code = serializers.ChoiceField(list(SUMMARIES))
    message = serializers.CharField()
    card = serializers.DictField(allow_null=True, help_text="As the phone has it.")


class SettlingChoiceSerializer(StrictSerializer):
    key = serializers.ChoiceField(CHOICES)
    label = serializers.CharField()  # type: ignore[assignment]
    effects = serializers.CharField()


class DisputeSerializer(PhoneCopySerializer):
    version = serializers.CharField(help_text="Send it back with a choice.")
    site = CopySideSerializer(allow_null=True, help_text="Null if no duel has opened.")
    phone = CopySideSerializer()
    faults = FaultSerializer(many=True)
    choices = SettlingChoiceSerializer(many=True)


class SettlingSerializer(StrictSerializer):
    version = serializers.CharField(max_length=64)
    choice = serializers.ChoiceField(CHOICES)
    verdict = serializers.ChoiceField(
        VERDICTS, required=False, help_text="For `rule`, by the phone's colours."
    )
    reason = _reason()


class NamingSerializer(StrictSerializer):
    """The id of each character whom the site did not find."""

    white = serializers.UUIDField(required=False)
    black = serializers.UUIDField(required=False)
