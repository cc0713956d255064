"""The one endpoint that a study board needs."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from dueling.duels.api.shapes import BoardShape, HandCardSerializer, StepSerializer
from dueling.table.study_board import LONGEST_LINE, StudyBoard
from dueling.table.views import Json
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.roles import Role


def _texts(help_text: str = "") -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


@extend_schema_serializer(component_name="StudyLine")
class LineSerializer(StrictSerializer):
    line = serializers.ListField(
        child=serializers.CharField(max_length=200),
        max_length=LONGEST_LINE,
        default=list,
        help_text="The `line` of the last answer, or a part of it. The site keeps none.",
    )
    action = serializers.CharField(max_length=200, required=False, help_text="Yours, to follow it.")


class StudySeatSerializer(StrictSerializer):
    name = serializers.CharField()
    pool = serializers.IntegerField()
    pool_left = serializers.IntegerField()


class RemarkSerializer(StrictSerializer):
    tone = serializers.CharField(help_text="`good`, `bad` or `plain`.")
    heading = serializers.CharField()
    text = serializers.CharField()


class MarksSerializer(StrictSerializer):
    goal = _texts("Squares with a star.")
    hint = _texts("Squares with a ring.")
    arrows = serializers.ListField(child=_texts(), help_text="Each from a square to a square.")


class StudySerializer(BoardShape):
    white = StudySeatSerializer()
    black = StudySeatSerializer()
    line = _texts("The actions so far. Send it back with your next.")
    steps = StepSerializer(many=True, help_text="The board at the start and after each action.")
    hands = serializers.DictField(
        child=HandCardSerializer(many=True), help_text="By side, for those that you play."
    )
    cards = serializers.DictField(
        child=serializers.DictField(), help_text="By code, each with its `words` and `diagram`."
    )
    prompt = serializers.CharField(help_text="What to do, if that is more than to move.")
    remark = RemarkSerializer(allow_null=True)
    marks = MarksSerializer()


class StudyEndpoint(CampaignEndpoint):
    """Answers the start to a GET, and a line to a POST. Only `open_board` supplies a setup.

    Describe a subclass to the schema with `extend_schema_view`.
    """

    readers = writers = Role.PLAYER
    shape: type[StudySerializer] = StudySerializer

    def open_board(self, **ids: Any) -> StudyBoard:
        """Check the viewer's rights, and return the board at its start."""
        raise NotImplementedError

    def respond(self, board: StudyBoard, action: str) -> None:
        """Play the viewer's action, and whatever follows from it."""
        board.play(action, board.sides)

    def describe(self, board: StudyBoard) -> Json:
        return board.state()

    def get(self, request: Request, slug: str, **ids: Any) -> Response:
        """The board at its start."""
        return self._show(self.open_board(**ids))

    def post(self, request: Request, slug: str, **ids: Any) -> Response:
        """The board after a line, and then after your action and any reply to it."""
        board, body = self.open_board(**ids), self.read(LineSerializer)
        board.follow(body["line"])
        if "action" in body:
            self.respond(board, body["action"])
        return self._show(board)

    def _show(self, board: StudyBoard) -> Response:
        return Response(self.shape(self.describe(board)).data)
