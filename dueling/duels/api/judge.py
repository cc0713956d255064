from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import AnonRateThrottle
from rest_framework.views import APIView

from dueling import rules
from dueling.duels.api.shapes import STATUSES
from larp.base.refusals import Refusal
from larp.campaign.api.base import StrictSerializer
from larp.campaign.jobs.handover import has_long_body, move_to_worker

TAG = "judge"


@extend_schema_field(
    {
        "oneOf": [
            {"type": "string", "enum": list(rules.TRADITIONS)},
            {"$ref": "#/components/schemas/TraditionRules"},
        ]
    }
)
class NamedOrWrittenOut(serializers.JSONField):
    pass


# These two describe the judge in the schema. The rules read and write the real thing.
class RecordSerializer(StrictSerializer):
    tradition = NamedOrWrittenOut(help_text="`arcane`, `running`, or a TraditionRules object.")
    max_summons = serializers.IntegerField(required=False)
    white = serializers.DictField(help_text="`pool`, and `grimoire`: `movement`, `cost`, `limit`.")
    black = serializers.DictField(help_text="The same.")
    actions = serializers.ListField(help_text='Actions as text, or `{"position": ...}`.')
    version = serializers.IntegerField(required=False)
    position = serializers.DictField(required=False, help_text="Where to start.")
    result = serializers.DictField(required=False, help_text="`ending` and `winner`.")


class VerdictSerializer(StrictSerializer):
    status = serializers.ChoiceField(STATUSES)
    to_act = serializers.ChoiceField(["white", "black"])
    check = serializers.BooleanField()
    legal = serializers.ListField(child=serializers.CharField())
    refusal = serializers.DictField(allow_null=True, help_text="`index`, `code` and `message`.")


class JudgeThrottle(AnonRateThrottle):
    rate = "600/min"


class Judge(APIView):
    # It reads nothing of the site's, so it has nothing to keep from a stranger.
    authentication_classes = ()
    permission_classes = ()
    throttle_classes = (JudgeThrottle,)
    takes_operation_id = False

    @extend_schema(request=RecordSerializer, responses=VerdictSerializer)
    def post(self, request: Request) -> Response:
        """Judge one record, as `bonecaster judge --json` does. It needs no token."""
        if has_long_body(request):
            move_to_worker(request, is_public=True)
        try:
            return Response(rules.judge(request.data).to_json())
        except rules.RecordError as error:
            raise Refusal("invalid_record", f"The record is invalid: {error}.") from error
