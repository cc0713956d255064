from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from dueling.lessons import queries, services
from dueling.lessons.table import step_state
from dueling.study.api import LineSerializer, MarksSerializer, StudyEndpoint, StudySerializer
from dueling.table.study_board import StudyBoard
from dueling.table.views import Json
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.roles import Role


class DuelLessonSerializer(StrictSerializer):
    key = serializers.CharField(help_text="A basic lesson's key, or a formula's code.")
    title = serializers.CharField()
    is_formula = serializers.BooleanField()
    steps_done = serializers.IntegerField()
    is_finished = serializers.BooleanField()


class LessonHelpSerializer(StrictSerializer):
    action = serializers.CharField(help_text="One that leads to the goal.")
    text = serializers.CharField()
    marks = MarksSerializer()


class LessonStepSerializer(StudySerializer):
    step = serializers.IntegerField(help_text="Steps count from 1.")
    step_count = serializers.IntegerField()
    is_solved = serializers.BooleanField()
    help = LessonHelpSerializer(allow_null=True)


class LessonList(CampaignEndpoint):
    readers = Role.PLAYER

    @extend_schema(responses=DuelLessonSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The basic lessons, and one for each formula that you may see, with your progress."""
        return self.paged(DuelLessonSerializer, queries.lessons_for(self.viewer))


@extend_schema_view(
    get=extend_schema(responses=LessonStepSerializer),
    post=extend_schema(request=LineSerializer, responses=LessonStepSerializer),
)
class LessonStep(StudyEndpoint):
    shape = LessonStepSerializer

    def open_board(self, **ids: Any) -> StudyBoard:
        self.step = ids.pop("step")
        self.lesson = queries.get_lesson(self.viewer, **ids)
        return queries.get_step(self.lesson, self.step).open()

    def respond(self, board: StudyBoard, action: str) -> None:
        services.play(self.viewer, self.lesson, self.step, board, action)

    def describe(self, board: StudyBoard) -> Json:
        return step_state(self.lesson, self.step, board)


class FormulaLessonStep(LessonStep):
    """A step of the lesson of a formula that you know or have faced."""
