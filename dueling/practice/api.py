from collections.abc import Callable
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from dueling.duels.api.shapes import (
    STATUSES,
    ActionSerializer,
    AfterSerializer,
    BoardShape,
    HandSerializer,
    HistorySerializer,
)
from dueling.duels.seats import DRAWS_ON
from dueling.duels.table import history
from dueling.engine import LEVELS
from dueling.practice import advice, services, table
from dueling.practice.choices import COLOURS, GRIMOIRES, LARGEST_POOL, USUAL_POOL, Choices
from dueling.practice.models import Practice
from dueling.practice.queries import get_practice, own_practice
from dueling.records.api import DuelRecordSerializer
from dueling.rules.duelist import MOST_FORMULAS
from dueling.rules.record_text import write_text
from dueling.table.sides import SIDES
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, public_id
from larp.campaign.campaigns.roles import Role


def _pool(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0, max_value=LARGEST_POOL, required=False, help_text=help_text
    )


def _codes(help_text: str) -> serializers.ListField:
    code = serializers.CharField(max_length=4)
    return serializers.ListField(
        child=code, max_length=MOST_FORMULAS, required=False, help_text=help_text
    )


class NewPracticeSerializer(StrictSerializer):
    character = serializers.UUIDField(
        required=False, help_text="One of your own. Else you have the common formulas."
    )
    draws_on = serializers.ChoiceField(DRAWS_ON, required=False, help_text="Else the larger.")
    level = serializers.ChoiceField(LEVELS, default="novice", help_text="Weakest first.")
    tradition = serializers.CharField(default="arcane", help_text="A tradition's key.")
    colour = serializers.ChoiceField(COLOURS, default="white", help_text="Yours.")
    pool = _pool(f"Before any base budget. Else your character's, or {USUAL_POOL} with none.")
    partner_pool = _pool("Before any base budget. Else the same as yours.")
    partner_grimoire = serializers.ChoiceField(list(GRIMOIRES), default="common")
    warns = serializers.BooleanField(
        required=False,
        allow_null=True,
        help_text="Whether the board warns of a blunder. Else it does up to the novice.",
    )
    formulas = _codes("Staff only: codes to add to your hand.")
    partner_formulas = _codes("Staff only: codes to add to the partner's.")


class PracticeSummarySerializer(StrictSerializer):
    id = public_id()
    name = serializers.CharField(help_text="Whom you play as.")
    level = serializers.ChoiceField(LEVELS)
    partner = serializers.ChoiceField(list(SIDES), source="partner_side")
    tradition = serializers.CharField()
    status = serializers.ChoiceField(STATUSES)
    winner = serializers.SerializerMethodField()
    started_at = serializers.DateTimeField()

    def get_winner(self, practice: Practice) -> str | None:
        return practice.winner or None


class PracticeSeatSerializer(StrictSerializer):
    name = serializers.CharField()
    pool = serializers.IntegerField()
    pool_left = serializers.IntegerField()


class PracticeEndingSerializer(StrictSerializer):
    headline = serializers.CharField(help_text="You won, You lost, or It is a draw.")
    why = serializers.CharField()


class PracticeSerializer(BoardShape):
    white = PracticeSeatSerializer()
    black = PracticeSeatSerializer()
    level = serializers.ChoiceField(LEVELS)
    partner = serializers.ChoiceField(list(SIDES), help_text="The side that the engine plays.")
    is_thinking = serializers.BooleanField(help_text="Ask again for the partner's reply.")
    real_duel = serializers.UUIDField(
        allow_null=True, help_text="A running duel of yours. Practice waits until it ends."
    )
    can_take_back = serializers.BooleanField()
    warns = serializers.BooleanField(help_text="Whether the board asks `warning/` before a move.")
    ending = PracticeEndingSerializer(allow_null=True)


class PracticeSettingsSerializer(StrictSerializer):
    warns = serializers.BooleanField()


def _squares(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


class PracticeHintSerializer(StrictSerializer):
    action = serializers.CharField()
    text = serializers.CharField()
    squares = _squares("A move's two, a summon's one, or none.")


class PracticeWarningSerializer(StrictSerializer):
    text = serializers.CharField()
    squares = _squares("Those that the text is about.")
    action_squares = _squares("Of your action.")
    reply_squares = _squares("Of the reply that punishes it.")


class PracticeWarningAnswerSerializer(StrictSerializer):
    warning = PracticeWarningSerializer(allow_null=True)


class _Practice(CampaignEndpoint):
    readers = writers = Role.PLAYER

    def show(self, practice: Practice, status: int = 200) -> Response:
        state = table.table(self.viewer, practice)
        return Response(PracticeSerializer(state).data, status=status)

    def change(
        self, practice_id: UUID, service: Callable[..., Practice], shape: type[StrictSerializer]
    ) -> Response:
        practice = get_practice(self.viewer, practice_id)
        return self.show(self.write(service, self.viewer, practice, **self.read(shape)))


class PracticeList(_Practice):
    @extend_schema(responses=PracticeSummarySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Your own practice duels, newest first. Nobody else can see them."""
        return self.paged(PracticeSummarySerializer, own_practice(self.viewer))

    @extend_schema(request=NewPracticeSerializer, responses={201: PracticeSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start one. During a real duel of yours, every write here answers `in_real_duel`."""
        choices = Choices.from_json(self.read(NewPracticeSerializer))
        return self.show(self.write(services.start_practice, self.viewer, choices), status=201)


class PracticeDetail(_Practice):
    @extend_schema(responses=PracticeSerializer)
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
    @extend_schema(request=ActionSerializer, responses=PracticeSerializer)
    def post(self, request: Request, slug: str, practice_id: UUID) -> Response:
        """Play an action. The answer does not wait for the partner's reply."""
        return self.change(practice_id, services.play, ActionSerializer)


class PracticeHint(_Practice):
    @extend_schema(request=AfterSerializer, responses=PracticeHintSerializer)
    def post(self, request: Request, slug: str, practice_id: UUID) -> Response:
        """A good action for you, on your turn. Nothing is played or stored."""
        practice = get_practice(self.viewer, practice_id)
        hint = advice.hint(self.viewer, practice, **self.read(AfterSerializer))
        return Response(PracticeHintSerializer(hint).data)


class PracticeWarning(_Practice):
    @extend_schema(request=ActionSerializer, responses=PracticeWarningAnswerSerializer)
    def post(self, request: Request, slug: str, practice_id: UUID) -> Response:
        """Whether an action would lose a piece for nothing or allow mate. It is not played."""
        practice = get_practice(self.viewer, practice_id)
        warning = advice.warning(self.viewer, practice, **self.read(ActionSerializer))
        return Response(PracticeWarningAnswerSerializer({"warning": warning}).data)


class PracticeSettings(_Practice):
    @extend_schema(request=PracticeSettingsSerializer, responses=PracticeSerializer)
    def post(self, request: Request, slug: str, practice_id: UUID) -> Response:
        """Turn the board's warnings on or off. `actions/` itself never holds a move back."""
        return self.change(practice_id, services.set_warnings, PracticeSettingsSerializer)


class PracticeTakeBack(_Practice):
    @extend_schema(request=AfterSerializer, responses=PracticeSerializer)
    def post(self, request: Request, slug: str, practice_id: UUID) -> Response:
        """Take back your last action and the replies to it, or your resignation."""
        return self.change(practice_id, services.take_back, AfterSerializer)


class PracticeResignation(_Practice):
    @extend_schema(request=AfterSerializer, responses=PracticeSerializer)
    def post(self, request: Request, slug: str, practice_id: UUID) -> Response:
        """Resign."""
        return self.change(practice_id, services.resign, AfterSerializer)
