from dataclasses import fields
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from dueling.duels.api.shapes import DuelSerializer
from dueling.duels.models import Duel
from dueling.duels.queries import get_duel
from dueling.duels.sides import SIDES
from dueling.duels.table import table
from dueling.duels.terms import Terms
from dueling.records import imports, score_sheets
from dueling.records.api import shapes
from dueling.records.exports import export_record
from dueling.rules.record_text import write_text
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, named
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.queries import get_character
from larp.campaign.formulas.sightings import bestiary_of


class _Records(CampaignEndpoint):
    readers = Role.PLAYER
    writers = Role.REFEREE

    def read_with_duelists(self, shape: type[StrictSerializer]) -> dict[str, Any]:
        body, characters = self.read(shape), self.viewer.campaign.characters.all()
        return body | {side: named(characters, body[side], side) for side in SIDES}

    def show(self, duel: Duel, status: int) -> Response:
        return Response(DuelSerializer(table(self.viewer, duel)).data, status=status)


def _take(body: dict[str, Any], kind: type[Terms | score_sheets.Paper]) -> Any:
    return kind(**{each.name: body.pop(each.name) for each in fields(kind) if each.name in body})


class DuelRecord(_Records):
    @extend_schema(responses=shapes.DuelRecordSerializer)
    def get(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """The duel, exported. Only staff who could referee it get formulas not yet revealed."""
        record = export_record(self.viewer, get_duel(self.viewer, duel_id))
        return Response({"record": record, "text": write_text(record)})


class EnteredDuels(_Records):
    @extend_schema(request=shapes.EnteredDuelSerializer, responses={201: DuelSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Enter a result alone, or a score sheet.

        An illegal action stores nothing. Its 422 has the `index` and the `position` before it.
        """
        body = self.read_with_duelists(shapes.EnteredDuelSerializer)
        terms, paper = _take(body, Terms), _take(body, score_sheets.Paper)
        duel = self.write(score_sheets.enter_duel, self.viewer, terms=terms, paper=paper, **body)
        return self.show(duel, 201)


class ScoreSheet(_Records):
    @extend_schema(request=shapes.ScoreSheetSerializer, responses=DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Type a score sheet into an open duel. Its clocks are not charged."""
        duel, body = get_duel(self.viewer, duel_id), self.read(shapes.ScoreSheetSerializer)
        paper = _take(body, score_sheets.Paper)
        duel = self.write(score_sheets.enter_sheet, self.viewer, duel, paper=paper, **body)
        return self.show(duel, 200)


class ImportedDuels(_Records):
    @extend_schema(request=shapes.ImportedDuelSerializer, responses={201: DuelSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Store an exported file as a friendly duel, with the file's pools and formulas."""
        body = self.read_with_duelists(shapes.ImportedDuelSerializer)
        body["file"] = body["file"].encode()
        return self.show(self.write(imports.import_duel, self.viewer, **body), 201)


class Bestiary(_Records):
    @extend_schema(responses=shapes.BeastSerializer(many=True))
    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """What a character has faced, newest first. For their player and for staff."""
        character = get_character(self.viewer, character_id)
        return self.paged(shapes.BeastSerializer, bestiary_of(self.viewer, character))
