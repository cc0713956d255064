from collections.abc import Callable
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from dueling.duels.api.bodies import ActionSerializer, AfterSerializer
from dueling.duels.api.shapes import HandSerializer, HistorySerializer
from dueling.duels.table import history
from dueling.practice import services, table
from dueling.practice.api import shapes
from dueling.practice.choices import Choices
from dueling.practice.models import Practice
from dueling.practice.queries import get_practice, own_practice
from dueling.records.api.shapes import DuelRecordSerializer
from dueling.rules.record_text import write_text
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.roles import Role


class _Practice(CampaignEndpoint):
    readers = writers = Role.PLAYER

    def show(self, practice: Practice, status: int = 200) -> Response:
        state = table.table(self.viewer, practice)
        return Response(shapes.PracticeSerializer(state).data, status=status)

    def change(
        self, practice_id: UUID, service: Callable[..., Practice], shape: type[StrictSerializer]
    ) -> Response:
        practice = get_practice(self.viewer, practice_id)
        return self.show(self.write(service, self.viewer, practice, **self.read(shape)))


class PracticeList(_Practice):
    @extend_schema(responses=shapes.PracticeSummarySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Your own practice duels, newest first. Nobody else can see them."""
        return self.paged(shapes.PracticeSummarySerializer, own_practice(self.viewer))

    @extend_schema(request=shapes.NewPracticeSerializer, responses={201: shapes.PracticeSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start one. During a real duel of yours, every write here answers `in_real_duel`."""
        choices = Choices.from_json(self.read(shapes.NewPracticeSerializer))
        return self.show(self.write(services.start_practice, self.viewer, choices), status=201)


class PracticeDetail(_Practice):
    @extend_schema(responses=shapes.PracticeSerializer)
    def get(self, request: Request, slug: str, practice_id: UUID) -> Response:
        """The board and the log."""
        return self.show(get_practice(self.viewer, practice_id))


class PracticeHand(_Practice):
    @extend_schema(responses=HandSerializer)
    def get(self, request: Request, slug: str, practice_id: UUID, side: str) -> Response:
        """The grimoire of your own side, `white` or `black`."""
        cards = table.hand(get_practice(self.viewer, practice_id), side)
        return Response(HandSerializer({"formulas": cards}).data)


class PracticeHistory(_Practice):
    @extend_schema(responses=HistorySerializer)
    def get(self, request: Request, slug: str, practice_id: UUID) -> Response:
        """The board after each action that stands."""
        steps = history(get_practice(self.viewer, practice_id))
        return Response(HistorySerializer({"steps": steps}).data)


class PracticeRecord(_Practice):
    @extend_schema(responses=DuelRecordSerializer)
    def get(self, request: Request, slug: str, practice_id: UUID) -> Response:
        """The duel, exported. Only staff get formulas that have not been revealed."""
        record = table.export(self.viewer, get_practice(self.viewer, practice_id))
        return Response({"record": record, "text": write_text(record)})


class PracticeAction(_Practice):
    @extend_schema(request=ActionSerializer, responses=shapes.PracticeSerializer)
    def post(self, request: Request, slug: str, practice_id: UUID) -> Response:
        """Play an action. The answer does not wait for the partner's reply."""
        return self.change(practice_id, services.play, ActionSerializer)


class PracticeTakeBack(_Practice):
    @extend_schema(request=AfterSerializer, responses=shapes.PracticeSerializer)
    def post(self, request: Request, slug: str, practice_id: UUID) -> Response:
        """Take back your last action and the replies to it, or your resignation."""
        return self.change(practice_id, services.take_back, AfterSerializer)


class PracticeResignation(_Practice):
    @extend_schema(request=AfterSerializer, responses=shapes.PracticeSerializer)
    def post(self, request: Request, slug: str, practice_id: UUID) -> Response:
        """Resign."""
        return self.change(practice_id, services.resign, AfterSerializer)
