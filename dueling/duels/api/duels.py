from collections.abc import Callable
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from dueling.duels import queries, services, table
from dueling.duels.api import shapes
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.services.action_log import ticked
from dueling.table.sides import SIDES
from larp.base.transactions import writing
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, named
from larp.campaign.campaigns import feed
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.queries import active_characters

_WITH_HAND = OpenApiParameter(
    "hand", enum=list(SIDES), description="Send that side's `hand` too, to save asking for it."
)


class _Duels(CampaignEndpoint):
    readers = Role.PLAYER
    writers = Role.REFEREE

    def show(self, duel: Duel, status: int = 200) -> Response:
        # It has the documented shape already, and a serializer would only copy it.
        return Response(table.table(self.viewer, duel), status=status)

    def show_with_hand(self, game: LoadedDuel) -> Response:
        state = table.table_of(self.viewer, game)
        if side := self.request.query_params.get("hand"):
            state["hand"] = table.hand_if_open(self.viewer, game, side)
        return Response(state)

    def change(
        self, duel_id: UUID, service: Callable[..., Duel], shape: type[StrictSerializer]
    ) -> Response:
        duel = queries.get_duel(self.viewer, duel_id)
        return self.show(self.write(service, self.viewer, duel, **self.read(shape)))


class DuelistList(_Duels):
    readers = Role.REFEREE

    @extend_schema(responses=shapes.DuelistSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The characters who can duel, with their pools."""
        page = self.page_of(active_characters(self.viewer))
        rows = [
            {"character": character.uuid, "name": character.name, "pools": pools}
            for character, pools in queries.pools_of(self.viewer, page).items()
        ]
        return self.get_paginated_response(shapes.DuelistSerializer(rows, many=True).data)


class DuelList(_Duels):
    @extend_schema(responses=shapes.DuelSummarySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Duels, newest first."""
        return self.paged(shapes.DuelSummarySerializer, queries.visible_duels(self.viewer))

    @extend_schema(request=shapes.NewDuelSerializer, responses={201: shapes.DuelSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Open a friendly board at once. A challenge gives terms and a rank."""
        body = self.read(shapes.NewDuelSerializer)
        for side in SIDES:
            body[side] = named(self.viewer.campaign.characters.all(), body[side], side)
        return self.show(self.write(services.start_duel, self.viewer, **body), status=201)


class DuelDetail(_Duels):
    @extend_schema(parameters=[_WITH_HAND], responses=shapes.DuelWithHandSerializer)
    def get(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """The board and the log, with no formula that has not reached the board."""
        return self.show_with_hand(LoadedDuel(queries.get_duel(self.viewer, duel_id)))


class DuelHistory(_Duels):
    @extend_schema(responses=shapes.HistorySerializer)
    def get(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """The board after each action that stands."""
        steps = table.history(queries.get_duel(self.viewer, duel_id))
        return Response(shapes.HistorySerializer({"steps": steps}).data)


class DuelHand(_Duels):
    @extend_schema(responses=shapes.HandSerializer)
    def get(self, request: Request, slug: str, duel_id: UUID, side: str) -> Response:
        """The secret grimoire of `white` or `black`, for its player or an impartial referee."""
        cards = table.hand(self.viewer, queries.get_duel(self.viewer, duel_id), side)
        return Response({"formulas": cards})


class _Duelists(_Duels):
    """For the duel's two players, and for a referee on their behalf."""

    writers = Role.PLAYER


class DuelAction(_Duelists):
    @extend_schema(
        parameters=[_WITH_HAND],
        request=shapes.ActionSerializer,
        responses=shapes.DuelWithHandSerializer,
    )
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Play an action. An illegal one answers 422, with the reason and its squares."""
        with writing():
            game = ticked(LoadedDuel(queries.get_duel(self.viewer, duel_id)))
            self.write(services.play_on, self.viewer, game, **self.read(shapes.ActionSerializer))
            position = feed.position()
        response = self.show_with_hand(game)
        # So that the mover's board does not fetch it again when its stream tells of this move.
        response["X-Feed-Position"] = position
        return response


class DuelResignation(_Duelists):
    @extend_schema(request=shapes.ResignationSerializer, responses=shapes.DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Resign."""
        return self.change(duel_id, services.resign, shapes.ResignationSerializer)


class DuelOffer(_Duelists):
    @extend_schema(request=shapes.OfferSerializer, responses=shapes.DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Offer a draw, or ask for a take-back, a recess or its end."""
        return self.change(duel_id, services.make_offer, shapes.OfferSerializer)


class DuelOfferAnswer(_Duelists):
    @extend_schema(request=shapes.OfferAnswerSerializer, responses=shapes.DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Accept or decline the open offer, or withdraw your own. `after` must be the newest."""
        return self.change(duel_id, services.answer_offer, shapes.OfferAnswerSerializer)


class DuelCall(_Duelists):
    @extend_schema(request=shapes.CallSerializer, responses=shapes.DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Call for a referee. The clocks run on."""
        return self.change(duel_id, services.call_referee, shapes.CallSerializer)


class DuelCallEnd(_Duelists):
    @extend_schema(request=None, responses=shapes.DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Answer the call as a referee, or withdraw your own."""
        duel = queries.get_duel(self.viewer, duel_id)
        return self.show(self.write(services.drop_call, self.viewer, duel))


class DuelSharing(_Duelists):
    @extend_schema(request=shapes.SharingSerializer, responses=shapes.DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Let your opponent's device play both sides, or end that."""
        return self.change(duel_id, services.share_device, shapes.SharingSerializer)


class DuelTime(_Duels):
    @extend_schema(request=shapes.TimeSerializer, responses=shapes.DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Give or take time. Time for a side that has just lost on time reopens the duel."""
        return self.change(duel_id, services.add_time, shapes.TimeSerializer)


class DuelClockStart(_Duels):
    @extend_schema(request=shapes.AfterSerializer, responses=shapes.DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Start the clocks that have waited since the position was set up."""
        return self.change(duel_id, services.start_clocks, shapes.AfterSerializer)


class DuelRecess(_Duels):
    @extend_schema(request=shapes.RecessSerializer, responses=shapes.DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Call a recess, or end one."""
        return self.change(duel_id, services.set_recess, shapes.RecessSerializer)


class DuelTakeBack(_Duels):
    @extend_schema(request=shapes.AfterSerializer, responses=shapes.DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Take back the last standing action, correction or result."""
        return self.change(duel_id, services.take_back, shapes.AfterSerializer)


class DuelPosition(_Duels):
    @extend_schema(request=shapes.NewPositionSerializer, responses=shapes.DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Set up a position, and carry on from it. Clocks that have not started are held."""
        return self.change(duel_id, services.set_position, shapes.NewPositionSerializer)


class DuelResult(_Duels):
    @extend_schema(request=shapes.ResultSerializer, responses=shapes.DuelSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Record how the duel ended at the table, or decide or overturn it by a ruling."""
        return self.change(duel_id, services.end_duel, shapes.ResultSerializer)


class DuelQuestion(_Duels):
    takes_operation_id = False

    @extend_schema(request=shapes.QuestionSerializer, responses=shapes.AnswerSerializer)
    def post(self, request: Request, slug: str, duel_id: UUID) -> Response:
        """Ask whether an action or a position is legal, check or mate. Nothing is stored."""
        duel = queries.get_duel(self.viewer, duel_id)
        answer = table.ask(self.viewer, duel, **self.read(shapes.QuestionSerializer))
        return Response(shapes.AnswerSerializer(answer).data)
