from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from larp.api.base import CampaignEndpoint, Shape
from larp.api.parsers import BoundedJSONParser
from larp.campaigns.roles import Role
from larp.core.refusals import Invalid
from larp.tabular import LARGEST_FILE
from larp.workflows.spreadsheets.importing import import_roster
from larp.workflows.spreadsheets.planning import plan_import
from larp.workflows.spreadsheets.roster_file import Roster, read_roster, require_whole_file


class RosterFileSerializer(Shape):
    file = serializers.FileField(required=False, help_text="CSV or XLSX, as multipart/form-data.")
    csv = serializers.CharField(
        required=False, trim_whitespace=False, help_text="In place of `file`: CSV text, in JSON."
    )


class RosterImportSerializer(RosterFileSerializer):
    allow_losses = serializers.BooleanField(
        default=False, help_text="Also remove formulas, and lower bones or mana."
    )
    previewed = serializers.CharField(
        required=False,
        max_length=64,
        help_text="A preview's fingerprint. The import is refused if it would now do otherwise.",
    )


class RosterDifferenceSerializer(Shape):
    column = serializers.CharField()
    old = serializers.CharField()
    new = serializers.CharField()
    is_loss = serializers.BooleanField()


class RosterChangeSerializer(Shape):
    row = serializers.IntegerField()
    player = serializers.CharField(help_text="Empty for an NPC.")
    character = serializers.CharField(source="name")
    is_new = serializers.BooleanField()
    differences = RosterDifferenceSerializer(many=True)
    warning = serializers.CharField()


class RosterPreviewSerializer(Shape):
    fingerprint = serializers.CharField()
    changes = RosterChangeSerializer(many=True)
    unchanged = serializers.IntegerField()
    notices = serializers.ListField(child=serializers.CharField())


class RosterReceiptSerializer(Shape):
    summary = serializers.CharField()


class _Roster(CampaignEndpoint):
    parser_classes = [BoundedJSONParser, MultiPartParser]
    writers = Role.STAFF

    def read_roster(self, shape: type[Shape]) -> tuple[Roster, dict[str, Any]]:
        """The roster that was sent, and the other values."""
        require_whole_file(int(self.request.META.get("CONTENT_LENGTH") or 0))
        values = self.read(shape)
        file, text = values.pop("file", None), values.pop("csv", None)
        if (file is None) == (text is None):
            raise Invalid.field("file", "Send either a file, or its text as csv.")
        data = text.encode() if file is None else file.read(LARGEST_FILE + 1)
        return read_roster(self.viewer, data), values


class RosterPreview(_Roster):
    takes_operation_id = False

    @extend_schema(request=RosterFileSerializer, responses=RosterPreviewSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """What importing a roster would change. `bad_rows` lists every error in `fields`."""
        roster, _ = self.read_roster(RosterFileSerializer)
        plan = plan_import(self.viewer, roster)
        plan.require_no_errors()
        return Response(RosterPreviewSerializer(plan).data)


class RosterImport(_Roster):
    @extend_schema(request=RosterImportSerializer, responses=RosterReceiptSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Import a roster: every row, or none."""
        roster, options = self.read_roster(RosterImportSerializer)
        record = self.write(import_roster, self.viewer, roster, **options)
        return Response(RosterReceiptSerializer(record).data)
