from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import AnonRateThrottle
from rest_framework.views import APIView

from dueling.appraisal.report import appraise
from dueling.appraisal.warnings import CODES
from dueling.rules import Movement, MovementError
from larp.base.refusals import Invalid
from larp.campaign.api.base import StrictSerializer


class MovementToAppraiseSerializer(StrictSerializer):
    movement = serializers.CharField(help_text="In Betza notation.")


# These three describe an appraisal in the schema. `Appraisal.to_json` writes the real thing.
class AppraisalWarningSerializer(StrictSerializer):
    code = serializers.CharField(help_text=f"One of {', '.join(f'`{code}`' for code in CODES)}.")
    message = serializers.CharField()


class AppraisalRemedySerializer(StrictSerializer):
    movement = serializers.CharField(help_text="The whole movement, with a weak ride added.")
    reach = serializers.IntegerField(help_text="From the best square of the second rank.")
    suggested_cost = serializers.IntegerField()
    message = serializers.CharField()


class AppraisalSerializer(StrictSerializer):
    reach = serializers.DictField(
        child=serializers.IntegerField(),
        help_text="For each of the 64 squares, how many it can ever visit, counting the start.",
    )
    warnings = AppraisalWarningSerializer(many=True)
    suggested_cost = serializers.IntegerField()
    remedy = AppraisalRemedySerializer(required=False, help_text="Only with `few_squares`.")


class AppraisalThrottle(AnonRateThrottle):
    scope = "appraisal"
    rate = "600/min"


class Appraise(APIView):
    # It reads nothing of the site's, so it has nothing to keep from a stranger.
    authentication_classes = ()
    permission_classes = ()
    throttle_classes = (AppraisalThrottle,)
    takes_operation_id = False

    @extend_schema(request=MovementToAppraiseSerializer, responses=AppraisalSerializer)
    def post(self, request: Request) -> Response:
        """Appraise a movement, as `bonecaster appraise --json` does. It needs no token."""
        body = MovementToAppraiseSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        try:
            movement = Movement.parse(body.validated_data["movement"])
        except MovementError as error:
            message = f"At position {error.position}, {error.cause}."
            raise Invalid.field("movement", message) from None
        return Response(appraise(movement).to_json())
