from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from dueling.analysis.review import MOST_ACTIONS
from dueling.duels.api.shapes import side_field
from dueling.reviews.queries import get_subject, study_board
from dueling.reviews.questions import OpinionQuestion
from dueling.reviews.report import report
from dueling.reviews.services import request_review
from dueling.study.api import LineSerializer, StudyEndpoint, StudySerializer
from dueling.table.study_board import StudyBoard
from dueling.thinking.at_once import ask
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.roles import Role


def _chances() -> serializers.FloatField:
    return serializers.FloatField(
        help_text="The share of the points that White can expect: 0 to 1."
    )


class ReviewedPositionSerializer(StrictSerializer):
    number = serializers.IntegerField(help_text="Of the action in the log that led to it.")
    move = serializers.CharField(help_text="Such as `12… Kd7`. Empty where it was set up.")
    white_chances = _chances()
    text = serializers.CharField(help_text="Who stands better.")


class MistakeSerializer(StrictSerializer):
    number = serializers.IntegerField(help_text="Of the action, in the log.")
    before = serializers.IntegerField(help_text="The `number` of the position before it.")
    side = side_field()
    action = serializers.CharField()
    move = serializers.CharField()
    mark = serializers.CharField(help_text="`inaccuracy`, `mistake` or `blunder`.")
    reason = serializers.CharField()
    kind = serializers.CharField(help_text="Of reason, such as `piece_left` or `mate_missed`.")
    squares = serializers.ListField(child=serializers.CharField(), help_text="Those in the reason.")
    reply = serializers.CharField(allow_null=True, help_text="The answer that punishes it.")
    better = serializers.CharField(help_text="An action that was legal in its place.")
    better_words = serializers.CharField()


class DuelReviewSerializer(StrictSerializer):
    status = serializers.CharField(help_text="`unasked`, `working`, `ready` or `failed`.")
    done = serializers.IntegerField(help_text="The positions that have been worked out.")
    total = serializers.IntegerField()
    number = serializers.IntegerField(help_text="Of the action that last changed the duel.")
    is_cut_short = serializers.BooleanField(help_text=f"Only {MOST_ACTIONS} actions are reviewed.")
    open_hands = serializers.ListField(
        child=serializers.CharField(), help_text="The sides whose whole grimoires it uses."
    )
    positions = ReviewedPositionSerializer(many=True, help_text="Empty until it is ready.")
    mistakes = MistakeSerializer(many=True, help_text="Empty until it is ready.")


class OpinionSerializer(StrictSerializer):
    white_chances = _chances()
    text = serializers.CharField(help_text="Who stands better.")
    best = serializers.CharField(allow_null=True, help_text="What the engine would play.")
    best_words = serializers.CharField(allow_null=True)


class DuelReview(CampaignEndpoint):
    readers = writers = Role.PLAYER

    @extend_schema(responses=DuelReviewSerializer)
    def get(self, request: Request, slug: str, **ids: UUID) -> Response:
        """The review of a finished duel, with only the formulas that you may know."""
        return Response(DuelReviewSerializer(report(get_subject(self.viewer, **ids).known)).data)

    @extend_schema(request=None, responses=DuelReviewSerializer)
    def post(self, request: Request, slug: str, **ids: UUID) -> Response:
        """Have it worked out in the background, or tried again. Then ask while it is `working`."""
        self.read(StrictSerializer)
        self.write(request_review, self.viewer, **ids)
        return self.get(request, slug, **ids)


@extend_schema_view(
    get=extend_schema(responses=StudySerializer),
    post=extend_schema(request=LineSerializer, responses=StudySerializer),
)
class DuelLine(StudyEndpoint):
    def open_board(self, after: int = 0, **ids: Any) -> StudyBoard:
        return study_board(get_subject(self.viewer, **ids), after)


class DuelOpinion(CampaignEndpoint):
    readers = writers = Role.PLAYER

    @extend_schema(request=LineSerializer, responses=OpinionSerializer)
    def post(self, request: Request, slug: str, after: int, **ids: UUID) -> Response:
        """What the engine makes of the position after a line, and your action if you give one."""
        board, body = study_board(get_subject(self.viewer, **ids), after), self.read(LineSerializer)
        board.follow([*body["line"], body["action"]] if "action" in body else body["line"])
        duel = board.resume()
        opinion = ask(OpinionQuestion(duel.setup, duel.position, duel.earlier))
        return Response(OpinionSerializer(opinion).data)


# The schema names each operation by its class.
class PracticeReview(DuelReview):
    pass


class PracticeLine(DuelLine):
    pass


class PracticeOpinion(DuelOpinion):
    pass
