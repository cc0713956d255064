from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.base.jobs.tracking import State, Tracker
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.roles import Role


class JobSerializer(StrictSerializer):
    state = serializers.ChoiceField(
        [each.value for each in State],
        read_only=True,
        help_text="`none` before the job begins and after it ends, and for anyone else's.",
    )
    doing = serializers.CharField(read_only=True, help_text="The present stage. It may be empty.")
    done = serializers.IntegerField(read_only=True)
    total = serializers.IntegerField(read_only=True, help_text="Of this stage, or 0 if unknown.")


class JobDetail(CampaignEndpoint):
    serializer_class = JobSerializer
    readers = Role.PLAYER

    def get(self, request: Request, slug: str, job_id: UUID) -> Response:
        """How far the request has come that you sent with this id in its `Job-Id` header."""
        return Response(JobSerializer(Tracker(self.viewer.member.uuid, job_id).read()).data)


class CancelJob(CampaignEndpoint):
    writers = Role.PLAYER
    takes_operation_id = False

    @extend_schema(request=None, responses=JobSerializer)
    def post(self, request: Request, slug: str, job_id: UUID) -> Response:
        """Cancel your job. Unless it is too late, its own request ends with 409 `cancelled`."""
        self.read(StrictSerializer)
        tracker = Tracker(self.viewer.member.uuid, job_id)
        tracker.cancel()
        return Response(JobSerializer(tracker.read()).data)
