from dataclasses import fields
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from larp.base.api.parsers import BoundedJSONParser
from larp.base.refusals import Invalid, NotFound
from larp.base.tables import LARGEST_FILE
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.roles import Role
from larp.campaign.jobs.handover import move_to_worker
from larp.campaign.spreadsheets.catalogues import CATALOGUES
from larp.campaign.spreadsheets.files import Options, read_pairs, require_whole_file
from larp.campaign.spreadsheets.importers import IMPORTERS, Importer


class TableFileSerializer(StrictSerializer):
    file = serializers.FileField(
        required=False, help_text="CSV, XLSX, XLS or ODS, as multipart/form-data."
    )
    csv = serializers.CharField(
        required=False, trim_whitespace=False, help_text="In place of `file`: CSV text, in JSON."
    )
    sheet = serializers.CharField(
        required=False, max_length=200, trim_whitespace=False, help_text="Otherwise the likeliest."
    )
    header_row = serializers.IntegerField(
        required=False, min_value=1, help_text="The row that names the columns, counted from 1."
    )


class TableImportSerializer(TableFileSerializer):
    allow_losses = serializers.BooleanField(
        default=False, help_text="Also make the changes that a preview marks as losses."
    )
    previewed = serializers.CharField(
        required=False,
        max_length=64,
        help_text="A preview's fingerprint. The import is refused if it would now do otherwise.",
    )


def _pairs(help_text: str) -> serializers.ListField:
    pair = serializers.CharField(max_length=2_000)
    return serializers.ListField(child=pair, required=False, max_length=900, help_text=help_text)


class RosterFileSerializer(TableFileSerializer):
    columns = _pairs("Where columns go, each as `HEADING=TARGET`. The campaign remembers them.")
    answers = _pairs("Answers to the `questions` of a refusal, each as `KEY=ANSWER`.")
    add_columns = serializers.BooleanField(
        default=False, help_text="Make a staff-only field of each column that is left."
    )
    create_missing = serializers.BooleanField(
        default=False, help_text="Create the skills, rituals, spells and choices that are lacking."
    )


class RosterImportSerializer(RosterFileSerializer, TableImportSerializer):
    pass


class RosterDifferenceSerializer(StrictSerializer):
    column = serializers.CharField()
    old = serializers.CharField()
    new = serializers.CharField()
    is_loss = serializers.BooleanField()


class RosterChangeSerializer(StrictSerializer):
    row = serializers.IntegerField()
    player = serializers.CharField(help_text="Empty for an NPC.")
    character = serializers.CharField(source="name", help_text="Empty for a player who has none.")
    is_new = serializers.BooleanField()
    differences = RosterDifferenceSerializer(many=True)
    warning = serializers.CharField()


class TablePreviewSerializer(StrictSerializer):
    fingerprint = serializers.CharField()
    unchanged = serializers.IntegerField()
    notices = serializers.ListField(child=serializers.CharField())


class RosterColumnSerializer(StrictSerializer):
    heading = serializers.CharField()
    target = serializers.CharField(source="spelling")


class RosterAnswerSerializer(StrictSerializer):
    key = serializers.CharField()
    text = serializers.CharField()
    answer = serializers.CharField()


class RosterPreviewSerializer(TablePreviewSerializer):
    changes = RosterChangeSerializer(many=True)
    columns = RosterColumnSerializer(many=True, source="columns.all")
    answers = RosterAnswerSerializer(many=True, source="questions")
    additions = serializers.DictField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="The names of the players, cabals, fields and other things that it would add.",
    )


class RosterReceiptSerializer(StrictSerializer):
    summary = serializers.CharField()


class FormulaImportSerializer(TableImportSerializer):
    allow_losses = serializers.BooleanField(
        default=False, help_text="Also let formulas stop being common."
    )


class FormulaRowChangeSerializer(StrictSerializer):
    row = serializers.IntegerField()
    code = serializers.CharField(source="detail")
    name = serializers.CharField()
    is_new = serializers.BooleanField()
    differences = RosterDifferenceSerializer(many=True)
    warning = serializers.CharField()


class FormulaPreviewSerializer(TablePreviewSerializer):
    changes = FormulaRowChangeSerializer(many=True)


class CatalogueImportSerializer(TableImportSerializer):
    allow_losses = serializers.BooleanField(
        default=False, help_text="Also erase texts, and change who is shown something."
    )


class CatalogueRowChangeSerializer(StrictSerializer):
    row = serializers.IntegerField()
    name = serializers.CharField()
    is_new = serializers.BooleanField()
    differences = RosterDifferenceSerializer(many=True)


class CataloguePreviewSerializer(TablePreviewSerializer):
    changes = CatalogueRowChangeSerializer(many=True)


class ImportEndpoint(CampaignEndpoint):
    parser_classes = [BoundedJSONParser, MultiPartParser]
    writers = Role.STAFF
    importer: Importer

    def preview(self, body: type[StrictSerializer], shape: type[StrictSerializer]) -> Response:
        file, _ = self.read_file(body)
        plan = self.importer.plan(self.viewer, file)
        plan.require_no_errors()
        return Response(shape(plan).data)

    def commit(self, shape: type[StrictSerializer]) -> Response:
        file, options = self.read_file(shape)
        record = self.write(self.importer.commit, self.viewer, file, **options)
        return Response(RosterReceiptSerializer(record).data)

    def read_file(self, shape: type[StrictSerializer]) -> tuple[Any, dict[str, Any]]:
        """The file that was sent, and the other values."""
        require_whole_file(int(self.request.META.get("CONTENT_LENGTH") or 0))
        move_to_worker(self.request, self.viewer)
        values = self.read(shape)
        file, text = values.pop("file", None), values.pop("csv", None)
        if (file is None) == (text is None):
            raise Invalid.field("file", "Send either a file, or its text as csv.")
        data = text.encode() if file is None else file.read(LARGEST_FILE + 1)
        chosen = {x.name: values.pop(x.name) for x in fields(Options) if x.name in values}
        chosen |= {x: read_pairs(x, chosen[x]) for x in ("columns", "answers") if x in chosen}
        return self.importer.read(self.viewer, data, Options(**chosen)), values


class RosterPreview(ImportEndpoint):
    importer = IMPORTERS["characters"]
    takes_operation_id = False

    @extend_schema(request=RosterFileSerializer, responses=RosterPreviewSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """What importing a roster would change.

        `bad_rows` lists every error in `fields`. Its `questions` are those that still need an
        answer, each with a `key`, a `text`, its `options` and the one that is `suggested`.
        """
        return self.preview(RosterFileSerializer, RosterPreviewSerializer)


class RosterImport(ImportEndpoint):
    importer = IMPORTERS["characters"]

    @extend_schema(request=RosterImportSerializer, responses=RosterReceiptSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Import a roster: every row, or none."""
        return self.commit(RosterImportSerializer)


class FormulaPreview(ImportEndpoint):
    importer = IMPORTERS["formulas"]
    takes_operation_id = False

    @extend_schema(request=TableFileSerializer, responses=FormulaPreviewSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """What importing formulas would change. `bad_rows` lists every error in `fields`."""
        return self.preview(TableFileSerializer, FormulaPreviewSerializer)


class FormulaImport(ImportEndpoint):
    importer = IMPORTERS["formulas"]

    @extend_schema(request=FormulaImportSerializer, responses=RosterReceiptSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Import formulas: every row, or none. A changed formula gets an erratum."""
        return self.commit(FormulaImportSerializer)


class _Catalogue(ImportEndpoint):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if kwargs["table"] not in CATALOGUES:
            raise NotFound("catalogue")
        self.importer = IMPORTERS[kwargs["table"]]


class CataloguePreview(_Catalogue):
    takes_operation_id = False

    @extend_schema(request=TableFileSerializer, responses=CataloguePreviewSerializer)
    def post(self, request: Request, slug: str, table: str) -> Response:
        """What importing `rituals`, `spells`, `skills` or `fields` would change."""
        return self.preview(TableFileSerializer, CataloguePreviewSerializer)


class CatalogueImport(_Catalogue):
    @extend_schema(request=CatalogueImportSerializer, responses=RosterReceiptSerializer)
    def post(self, request: Request, slug: str, table: str) -> Response:
        """Import `rituals`, `spells`, `skills` or `fields`: every row, or none."""
        return self.commit(CatalogueImportSerializer)
