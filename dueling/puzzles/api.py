from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from dueling.puzzles import queries, services, solving
from dueling.puzzles.board import PuzzleBoard
from dueling.puzzles.models import Search
from dueling.puzzles.queries import Outcome, SeenPuzzle
from dueling.study.api import LineSerializer, StudyEndpoint, StudySerializer
from dueling.table.study_board import StudyBoard
from dueling.table.views import Json
from larp.base.refusals import NotFound
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.roles import Role


class PuzzleSummarySerializer(StrictSerializer):
    id = serializers.UUIDField(source="puzzle.uuid")
    side = serializers.CharField(source="puzzle.side", help_text="The side that mates.")
    mate_in = serializers.IntegerField(source="puzzle.mate_in")
    formulas = serializers.ListField(child=serializers.CharField(), source="cards")
    outcome = serializers.SerializerMethodField(
        help_text=f"Yours, once you have one: {', '.join(Outcome.values)}."
    )

    def get_outcome(self, seen: SeenPuzzle) -> str | None:
        return seen.outcome or None


class PuzzleSourceSerializer(StrictSerializer):
    id = serializers.UUIDField()
    name = serializers.CharField()


class PuzzleSerializer(StudySerializer):
    mate_in = serializers.IntegerField(help_text="From the start.")
    terms = serializers.ListField(child=serializers.CharField())
    progress = serializers.CharField(help_text="`solving`, `refuted` or `finished`.")
    duel = PuzzleSourceSerializer(allow_null=True, help_text="Where it arose, once finished.")


class PuzzleLineSerializer(StrictSerializer):
    line = LineSerializer().fields["line"]


class PuzzleSearchSerializer(StrictSerializer):
    is_running = serializers.BooleanField()


class _Puzzles(CampaignEndpoint):
    readers = writers = Role.PLAYER


class PuzzleList(_Puzzles):
    @extend_schema(responses=PuzzleSummarySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The puzzles whose formulas you know, and how you have done at each."""
        return self.paged(PuzzleSummarySerializer, queries.visible_puzzles(self.viewer))


class NextPuzzle(_Puzzles):
    @extend_schema(responses=PuzzleSummarySerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The unfinished puzzle that best suits how you have done."""
        seen = queries.next_puzzle(queries.visible_puzzles(self.viewer))
        if seen is None:
            raise NotFound("puzzle")
        return Response(PuzzleSummarySerializer(seen).data)


class DailyPuzzle(_Puzzles):
    @extend_schema(responses=PuzzleSummarySerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The puzzle that the tavern display shows today."""
        daily = queries.daily_puzzle(self.viewer.campaign)
        if daily is None:
            raise NotFound("puzzle")
        seen = queries.get_puzzle(self.viewer, daily.puzzle.uuid)
        return Response(PuzzleSummarySerializer(seen).data)


class PuzzleSearch(_Puzzles):
    serializer_class = PuzzleSearchSerializer

    def get(self, request: Request, slug: str) -> Response:
        """Whether the engine is looking for puzzles for you."""
        return self._show(queries.own_search(self.viewer))

    @extend_schema(request=None)
    def post(self, request: Request, slug: str) -> Response:
        """Have it look for more. The answer does not wait for them."""
        return self._show(self.write(services.find_more, self.viewer))

    def _show(self, search: Search | None) -> Response:
        return Response({"is_running": bool(search and search.due_at)})


@extend_schema_view(
    get=extend_schema(responses=PuzzleSerializer),
    post=extend_schema(request=LineSerializer, responses=PuzzleSerializer),
)
class PuzzleDetail(StudyEndpoint):
    shape = PuzzleSerializer

    def open_board(self, **ids: Any) -> StudyBoard:
        return solving.open_puzzle(self.viewer, **ids)

    def respond(self, board: StudyBoard, action: str) -> None:
        assert isinstance(board, PuzzleBoard)
        solving.answer(self.viewer, board, action)

    def describe(self, board: StudyBoard) -> Json:
        assert isinstance(board, PuzzleBoard)
        return solving.state(board)


class PuzzleHint(_Puzzles):
    @extend_schema(request=PuzzleLineSerializer, responses=PuzzleSerializer)
    def post(self, request: Request, slug: str, puzzle_id: UUID) -> Response:
        """The board after a line, with a ring on the piece to move."""
        board = solving.open_puzzle(self.viewer, puzzle_id)
        solving.hint(self.viewer, board, self.read(PuzzleLineSerializer)["line"])
        return Response(PuzzleSerializer(solving.state(board)).data)


class PuzzleSolution(_Puzzles):
    @extend_schema(request=PuzzleLineSerializer, responses=PuzzleSerializer)
    def post(self, request: Request, slug: str, puzzle_id: UUID) -> Response:
        """Give up: the board after a line and the rest of the solution."""
        board = solving.open_puzzle(self.viewer, puzzle_id)
        solving.give_up(self.viewer, board, self.read(PuzzleLineSerializer)["line"])
        return Response(PuzzleSerializer(solving.state(board)).data)
