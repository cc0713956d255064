from dataclasses import fields
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from dueling.duels.api.shapes import DuelSerializer, NewDuelSerializer
from dueling.duels.models import Duel
from dueling.duels.queries import get_duel
from dueling.duels.table import table
from dueling.duels.terms import Terms
from dueling.records import imports, score_sheets
from dueling.records.exports import export_record
from dueling.records.imports import QUESTIONS
from dueling.records.score_sheets import LONGEST_SHEET, RESULTS
from dueling.rules.record_text import write_text
from dueling.rules.tradition import MOST_SUMMONS
from dueling.table.sides import SIDES
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, named
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.queries import get_character
from larp.campaign.formulas.api.grimoire import FormulaSerializer
from larp.campaign.formulas.sightings import bestiary_of
from larp.campaign.jobs.handover import has_long_body, move_to_worker


def _writing(help_text: str) -> serializers.CharField:
    return serializers.CharField(
        default="",
        allow_blank=True,
        trim_whitespace=False,
        max_length=LONGEST_SHEET,
        help_text=help_text,
    )


class DuelRecordSerializer(StrictSerializer):
    record = serializers.JSONField(help_text="A judge's record.")
    text = serializers.CharField(help_text="The same as PGN-style text.")


class PaperSerializer(StrictSerializer):
    white_summons = _writing("White's muster, unless it is among the moves.")
    black_summons = _writing("Black's muster, unless it is among the moves.")
    moves = _writing("As they are written, with or without move numbers.")
    result = serializers.ChoiceField(list(RESULTS), required=False, help_text="Else as they end.")
    keep = serializers.IntegerField(
        min_value=0,
        required=False,
        help_text="The `index` of a refusal, to store the actions before it and no result.",
    )


class EnteredDuelSerializer(PaperSerializer, NewDuelSerializer):
    is_ranked = serializers.BooleanField(default=False)
    level_pools = serializers.BooleanField(default=False)
    max_summons = serializers.IntegerField(
        min_value=0, max_value=MOST_SUMMONS, default=MOST_SUMMONS
    )


class ScoreSheetSerializer(PaperSerializer):
    after = serializers.IntegerField(help_text="The `number` of the duel as you last saw it.")
    from_start = serializers.BooleanField(
        default=True, help_text="False if it holds only what follows the stored actions."
    )


class ImportedDuelSerializer(StrictSerializer):
    white = serializers.UUIDField(help_text="A character's id.")
    black = serializers.UUIDField(help_text="A character's id.")
    file = serializers.CharField(
        trim_whitespace=False, help_text="The content of an exported file, JSON or text."
    )
    confirmed = serializers.ListField(
        child=serializers.ChoiceField(QUESTIONS),
        max_length=len(QUESTIONS),
        required=False,
        help_text="The codes of the refusals to overrule.",
    )


class BeastSerializer(StrictSerializer):
    formula = FormulaSerializer(source="first.card", help_text="As it was first met.")
    first_opponent = serializers.UUIDField(source="first.opponent.uuid")
    first_opponent_name = serializers.CharField(source="first.opponent.name")
    first_duel = serializers.UUIDField(source="first.contest")
    first_met_at = serializers.DateTimeField(source="first.met_at")
    duels = serializers.IntegerField(help_text="In how many it was faced.")


class _Records(CampaignEndpoint):
    readers = Role.PLAYER
    writers = Role.REFEREE

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method in self.allowed_methods and has_long_body(request):
            move_to_worker(request, self.viewer)

    def read_with_duelists(self, shape: type[StrictSerializer]) -> dict[str, Any]:
        body, characters = self.read(shape), self.viewer.campaign.characters.all()
        return body | {side: named(characters, body[side], side) for side in SIDES}

    def show(self, duel: Duel, status: int) -> Response:
        return Response(DuelSerializer(table(self.viewer, duel)).data, status=status)


def _take(body: dict[str, Any], kind: type[Terms | score_sheets.Paper]) -> Any:
    return kind(**{each.name: body.pop(each.name) for each in fields(kind) if each.name in body})


class DuelRecord(_Records):
    @extend_schema(responses=DuelRecordSerializer)
    def get(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """The duel, exported. Only staff who could referee it get formulas not yet revealed."""
        record = export_record(self.viewer, get_duel(self.viewer, duel_id))
        return Response({"record": record, "text": write_text(record)})


class EnteredDuels(_Records):
    @extend_schema(request=EnteredDuelSerializer, responses={201: DuelSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Enter a result alone, or a score sheet.

        An illegal action stores nothing. Its 422 has the `index` and the `position` before it.
        """
        body = self.read_with_duelists(EnteredDuelSerializer)
        terms, paper = _take(body, Terms), _take(body, score_sheets.Paper)
        duel = self.write(score_sheets.enter_duel, self.viewer, terms=terms, paper=paper, **body)
        return self.show(duel, 201)


class ScoreSheet(_Records):
    @extend_schema(request=ScoreSheetSerializer, responses=DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Type a score sheet into an open duel. Its clocks are not charged."""
        duel, body = get_duel(self.viewer, duel_id), self.read(ScoreSheetSerializer)
        paper = _take(body, score_sheets.Paper)
        duel = self.write(score_sheets.enter_sheet, self.viewer, duel, paper=paper, **body)
        return self.show(duel, 200)


class ImportedDuels(_Records):
    @extend_schema(request=ImportedDuelSerializer, responses={201: DuelSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Store an exported file as a friendly duel, with the file's pools and formulas."""
        body = self.read_with_duelists(ImportedDuelSerializer)
        body["file"] = body["file"].encode()
        return self.show(self.write(imports.import_duel, self.viewer, **body), 201)


class Bestiary(_Records):
    @extend_schema(responses=BeastSerializer(many=True))
    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """What a character has faced, newest first. For their player and for staff."""
        character = get_character(self.viewer, character_id)
        return self.paged(BeastSerializer, bestiary_of(self.viewer, character))
