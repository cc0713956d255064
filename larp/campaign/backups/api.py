from dataclasses import asdict

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.base.models import Site
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.backups.status import read_status
from larp.campaign.campaigns.roles import Role


class BackupStatusSerializer(StrictSerializer):
    succeeded_at = serializers.DateTimeField(read_only=True, allow_null=True)
    problem = serializers.CharField(read_only=True, help_text="Empty if the last one worked.")
    read_only_reason = serializers.CharField(read_only=True, help_text="Empty if it takes writes.")


class BackupStatus(CampaignEndpoint):
    serializer_class = BackupStatusSerializer
    readers = Role.STAFF

    def get(self, request: Request, slug: str) -> Response:
        """How the site's automatic backups are going. No token can download one."""
        status = asdict(read_status()) | {"read_only_reason": Site.why_read_only()}
        return Response(BackupStatusSerializer(status).data)
