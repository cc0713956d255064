from collections.abc import Callable
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from dueling.api import shapes
from dueling.duels import queries, services
from dueling.duels.models import Duel
from larp.api.base import CampaignEndpoint, Shape, named
from larp.campaigns.roles import Role


class _Duels(CampaignEndpoint):
    readers = Role.PLAYER
    writers = Role.REFEREE

    def show(self, duel: Duel, status: int = 200) -> Response:
        return Response(shapes.DuelSerializer(queries.table(self.viewer, duel)).data, status=status)

    def change(self, duel_id: UUID, service: Callable[..., Duel], shape: type[Shape]) -> Response:
        duel = queries.get_duel(self.viewer, duel_id)
        return self.show(self.write(service, self.viewer, duel, **self.read(shape)))


class DuelistList(_Duels):
    readers = Role.REFEREE

    @extend_schema(responses=shapes.DuelistSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The characters who can duel, with their pools."""
        rows = [
            {"character": character.uuid, "name": character.name, "pools": pools}
            for character, pools in queries.possible_duelists(self.viewer).items()
        ]
        return self.paged(shapes.DuelistSerializer, rows)


class DuelList(_Duels):
    @extend_schema(responses=shapes.DuelSummarySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Duels, newest first."""
        return self.paged(shapes.DuelSummarySerializer, queries.visible_duels(self.viewer))

    @extend_schema(request=shapes.NewDuelSerializer, responses={201: shapes.DuelSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start a duel. Pools and grimoires are read from the sheets, which do not change."""
        body = self.read(shapes.NewDuelSerializer)
        for side in queries.SIDES:
            body[side] = named(self.viewer.campaign.characters.all(), body[side], side)
        return self.show(self.write(services.start_duel, self.viewer, **body), status=201)


class DuelDetail(_Duels):
    @extend_schema(responses=shapes.DuelSerializer)
    def get(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """The board and the log, with no formula that has not reached the board."""
        return self.show(queries.get_duel(self.viewer, duel_id))


class DuelHand(_Duels):
    readers = Role.REFEREE

    @extend_schema(responses=shapes.HandSerializer)
    def get(self, request: Request, slug: str, duel_id: UUID, side: str) -> Response:
        """The secret grimoire of `white` or `black`, for a referee who is not in the duel."""
        cards = queries.hand(self.viewer, queries.get_duel(self.viewer, duel_id), side)
        return Response(shapes.HandSerializer({"formulas": cards}).data)


class DuelAction(_Duels):
    @extend_schema(request=shapes.ActionSerializer, responses=shapes.DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Play an action. An illegal one answers 422, with the reason and its squares."""
        return self.change(duel_id, services.play, shapes.ActionSerializer)


class DuelTakeBack(_Duels):
    @extend_schema(request=shapes.AfterSerializer, responses=shapes.DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Take back the last standing action, correction or result."""
        return self.change(duel_id, services.take_back, shapes.AfterSerializer)


class DuelPosition(_Duels):
    @extend_schema(request=shapes.NewPositionSerializer, responses=shapes.DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Set up a position, and carry on from it."""
        return self.change(duel_id, services.set_position, shapes.NewPositionSerializer)


class DuelResult(_Duels):
    @extend_schema(request=shapes.ResultSerializer, responses=shapes.DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """End the duel by resignation, agreement or a ruling."""
        return self.change(duel_id, services.end_duel, shapes.ResultSerializer)


class DuelQuestion(_Duels):
    takes_operation_id = False

    @extend_schema(request=shapes.QuestionSerializer, responses=shapes.AnswerSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Ask whether an action or a position is legal, check or mate. Nothing is stored."""
        duel = queries.get_duel(self.viewer, duel_id)
        answer = queries.ask(self.viewer, duel, **self.read(shapes.QuestionSerializer))
        return Response(shapes.AnswerSerializer(answer).data)
