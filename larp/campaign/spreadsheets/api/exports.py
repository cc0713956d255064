from functools import partial
from typing import Any

from django.http import FileResponse
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from larp.campaign.api.base import CampaignEndpoint
from larp.campaign.campaigns.roles import Role
from larp.campaign.jobs.handover import move_to_worker
from larp.campaign.spreadsheets.downloads import file_reply
from larp.campaign.spreadsheets.exports import write_export


class ExportQuerySerializer(serializers.Serializer[None]):
    private = serializers.BooleanField(
        default=False,
        help_text="Add private fields and email addresses to `characters`. It takes a reader.",
    )


class FileEndpoint(CampaignEndpoint):
    readers = Role.STAFF

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # The address says which format, so `Accept: text/csv` must not be refused.
        return super().perform_content_negotiation(request, force=True)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method in ("GET", "HEAD"):
            move_to_worker(request, self.viewer)


class Export(FileEndpoint):
    @extend_schema(
        parameters=[ExportQuerySerializer],
        responses={200: OpenApiResponse(description="The file.")},
    )
    def get(self, request: Request, slug: str, table: str, extension: str) -> FileResponse:
        """A table, as `csv` in UTF-8 or as `xlsx`.

        It is `characters`, `formulas`, `rituals`, `spells`, `skills`, `fields`, `ledger` or
        `attendance`.
        """
        with_private = self.filters(ExportQuerySerializer)["private"]
        write = partial(write_export, self.viewer, table, extension, with_private=with_private)
        return file_reply(extension, write)
