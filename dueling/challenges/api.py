from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from dueling.challenges import queries, services
from dueling.challenges.agreement import STAGES
from dueling.challenges.models import Challenge
from dueling.challenges.progress import Progress
from dueling.challenges.queries import check_proposal
from dueling.duels.seats import DRAWS_ON
from dueling.duels.terms import LONGEST_STAKE, RANGES, Terms
from dueling.table.sides import SIDES
from larp.base.refusals import Invalid, NotFound
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, named, public_id
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.api.turnout import ExpectedFilterSerializer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import fellow_characters
from larp.campaign.characters.turnout import turnout_for
from larp.campaign.matches.invitations import opponents


def _number(term: str, help_text: str = "") -> serializers.IntegerField:
    least, most = RANGES[term]
    return serializers.IntegerField(
        min_value=least, max_value=most, required=False, help_text=help_text
    )


def _bans(help_text: str) -> serializers.ListField:
    name = serializers.CharField(max_length=30)
    return serializers.ListField(child=name, max_length=500, required=False, help_text=help_text)


class TermsSerializer(StrictSerializer):
    """What is left out takes its default: a friendly arcane duel with no clock, ban or stake."""

    tradition = serializers.CharField(max_length=200, required=False, help_text="Its key.")
    max_summons = _number("max_summons")
    banned_types = _bans("Only those that you know of are taken, or shown.")
    banned_codes = _bans("Only those that you know of are taken, or shown.")
    level_pools = serializers.BooleanField(required=False)
    clock_seconds = _number("clock_seconds", "Each side's time. 0 for no clock.")
    increment_seconds = _number("increment_seconds")
    is_ranked = serializers.BooleanField(required=False)
    stake_story = serializers.CharField(max_length=LONGEST_STAKE, required=False, allow_blank=True)
    stake_amount = _number("stake_amount", "What the loser burns.")


def read_terms(viewer: Viewer, values: Mapping[str, Any]) -> Terms:
    """From a valid TermsSerializer. To show terms, pass them through `known_terms`."""
    bans = {name: sorted(set(values.get(name, ()))) for name in ("banned_types", "banned_codes")}
    terms = Terms.from_json({**values, **bans})
    check_proposal(viewer, terms)
    return terms


class NewChallengeSerializer(StrictSerializer):
    challenger = serializers.UUIDField(help_text="Your character's id. A referee names anyone.")
    challenged = serializers.UUIDField(help_text="One of the campaign's `opponents`.")
    is_ranked = serializers.BooleanField(required=False)
    draws_on = serializers.ChoiceField(
        DRAWS_ON, required=False, help_text="Else the larger budget."
    )
    is_offer = serializers.BooleanField(
        required=False,
        help_text="Also offer and accept the usual terms of a friendly, and join the Praxis.",
    )


class OpponentSerializer(StrictSerializer):
    id = public_id()
    name = serializers.CharField()
    is_ritualist = serializers.BooleanField(help_text="Whether they could assist in a Praxis.")


class PoolChoiceSerializer(StrictSerializer):
    side = serializers.ChoiceField(list(SIDES))
    draws_on = serializers.ChoiceField(DRAWS_ON)


class AcceptanceSerializer(StrictSerializer):
    version = serializers.CharField(max_length=32, help_text="As the challenge showed it.")
    side = serializers.ChoiceField(
        list(SIDES), required=False, help_text="If left out, your own, or both for a referee."
    )
    then_open = serializers.BooleanField(
        required=False,
        help_text="Also join the Praxis with what the sheet shows, and open the duel if it can be.",
    )


class PraxisAssistantSerializer(StrictSerializer):
    character = serializers.UUIDField()


class CardCheckSerializer(StrictSerializer):
    character = serializers.UUIDField()
    fatigue = serializers.IntegerField(min_value=0, help_text="What the paper card shows.")
    game_day = serializers.UUIDField(help_text="The day on which it was read.")


class DuelOpeningSerializer(StrictSerializer):
    """With neither of these, the Praxis is performed."""

    item = serializers.UUIDField(required=False, help_text="A duelist's duel-opening item.")
    waiver = serializers.CharField(max_length=200, required=False, help_text="A referee's reason.")


class ChallengeSummarySerializer(StrictSerializer):
    id = public_id()
    state = serializers.ChoiceField(Challenge.State.values)
    white = serializers.UUIDField(source="white.uuid", help_text="The challenged.")
    white_name = serializers.CharField(source="white.name")
    black = serializers.UUIDField(source="black.uuid", help_text="The challenger.")
    black_name = serializers.CharField(source="black.name")
    is_arranged = serializers.BooleanField(help_text="A tournament's pairing.")
    is_by_lot = serializers.BooleanField(help_text="Whether a lot chose the challenged.")
    issued_at = serializers.DateTimeField()
    duel = serializers.UUIDField(source="duel.uuid", allow_null=True)


class ChallengeSideSerializer(StrictSerializer):
    side = serializers.ChoiceField(list(SIDES))
    draws_on = serializers.ChoiceField(DRAWS_ON, allow_blank=True)
    pool = serializers.IntegerField(help_text="Levelled, and with the tradition's base.")
    has_accepted = serializers.BooleanField()


class PraxisCasterSerializer(StrictSerializer):
    character = serializers.UUIDField(source="character.uuid")
    name = serializers.CharField(source="character.name")
    is_confirmed = serializers.BooleanField(help_text="Today.")


class PraxisSerializer(StrictSerializer):
    game_day = serializers.UUIDField(source="today.uuid")
    bones_needed = serializers.IntegerField(source="requirement.bones")
    casters_needed = serializers.IntegerField(source="requirement.casters")
    bones_short = serializers.IntegerField(source="shortfall.bones")
    casters_short = serializers.IntegerField(source="shortfall.casters")
    casters = PraxisCasterSerializer(source="places", many=True)


class ChallengeProgressSerializer(StrictSerializer):
    stage = serializers.ChoiceField(STAGES)
    next_step = serializers.CharField(help_text="Who must do what.")
    version = serializers.CharField(help_text="Send this to accept.")
    sides = ChallengeSideSerializer(many=True)
    warning = serializers.CharField(help_text="Not empty when the budgets differ by more than 10.")
    terms = TermsSerializer(allow_null=True)
    terms_in_words = serializers.ListField(child=serializers.CharField())
    praxis = PraxisSerializer(source="circle", allow_null=True)


class ChallengeSerializer(ChallengeSummarySerializer):
    progress = ChallengeProgressSerializer(allow_null=True, help_text="Null unless it is pending.")


class _Challenges(CampaignEndpoint):
    serializer_class = ChallengeSerializer
    readers = Role.PLAYER
    writers = Role.PLAYER
    challenge: Challenge

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if "challenge_id" in kwargs and request.method in self.allowed_methods:
            self.challenge = queries.get_challenge(self.viewer, kwargs["challenge_id"])

    def show(self, challenge: Challenge, status: int = 200) -> Response:
        progress = Progress(self.viewer, challenge) if challenge.is_pending else None
        body = ChallengeSummarySerializer(challenge).data
        body["progress"] = progress and ChallengeProgressSerializer(progress).data
        return Response(body, status=status)

    def change(self, service: Callable[..., Challenge], *args: Any, **kwargs: Any) -> Response:
        return self.show(self.write(service, self.viewer, self.challenge, *args, **kwargs))

    def character(self, body: dict[str, Any], field: str = "character") -> Character:
        return named(fellow_characters(self.viewer), body[field], field)


class OpponentList(_Challenges):
    @extend_schema(parameters=[ExpectedFilterSerializer], responses=OpponentSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Those whom you may challenge, or ask to assist. Only referees are shown NPCs."""
        found = opponents(self.viewer)
        if self.filters(ExpectedFilterSerializer)["expected"] and (
            there := turnout_for(self.viewer)
        ):
            found = found.filter(uuid__in=there.ids)
        return self.paged(OpponentSerializer, found)


class ChallengeList(_Challenges):
    @extend_schema(responses=ChallengeSummarySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The pending challenges that concern you. For a referee, all."""
        return self.paged(ChallengeSummarySerializer, queries.open_challenges(self.viewer))

    @extend_schema(request=NewChallengeSerializer, responses={201: ChallengeSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Challenge someone. In ranked play the two may change places."""
        body = self.read(NewChallengeSerializer)
        body |= {field: self.character(body, field) for field in ("challenger", "challenged")}
        is_offer = body.pop("is_offer", False)
        if is_offer and body.pop("is_ranked", False):
            raise Invalid.field("is_ranked", "An offer is of a friendly duel.")
        service: Callable[..., Challenge] = services.offer if is_offer else services.issue
        return self.show(self.write(service, self.viewer, **body), status=201)


class ChallengeDetail(_Challenges):
    def get(self, request: Request, slug: str, challenge_id: UUID) -> Response:
        """A challenge, and who must do what next."""
        return self.show(self.challenge)


class ChallengeTerms(_Challenges):
    @extend_schema(request=TermsSerializer)
    def post(self, request: Request, slug: str, challenge_id: UUID) -> Response:
        """As the challenged, replace the terms and accept them. Your opponent accepts again."""
        terms = read_terms(self.viewer, self.read(TermsSerializer))
        return self.change(services.set_terms, terms)


class ChallengePool(_Challenges):
    @extend_schema(request=PoolChoiceSerializer)
    def post(self, request: Request, slug: str, challenge_id: UUID) -> Response:
        """Choose the pool of one who is both kinds of caster."""
        return self.change(services.choose_pool, **self.read(PoolChoiceSerializer))


class ChallengeAcceptance(_Challenges):
    @extend_schema(request=AcceptanceSerializer)
    def post(self, request: Request, slug: str, challenge_id: UUID) -> Response:
        """Accept the terms. Refused with `terms_changed` if that version is not the newest."""
        body = self.read(AcceptanceSerializer)
        service = services.accept_and_open if body.pop("then_open", False) else services.accept
        return self.change(service, **body)


class ChallengeEnd(_Challenges):
    @extend_schema(request=None)
    def post(self, request: Request, slug: str, challenge_id: UUID) -> Response:
        """Withdraw your challenge, decline another's, or as a referee cancel it."""
        return self.change(services.call_off)


class PraxisAssistants(_Challenges):
    @extend_schema(request=PraxisAssistantSerializer)
    def post(self, request: Request, slug: str, challenge_id: UUID) -> Response:
        """Ask a ritualist to assist. They count once their card is confirmed."""
        return self.change(services.ask, self.character(self.read(PraxisAssistantSerializer)))


class PraxisAssistant(_Challenges):
    @extend_schema(responses={204: None})
    def delete(
        self, request: Request, slug: str, challenge_id: UUID, character_id: UUID
    ) -> Response:
        """Leave the Praxis, or let an assistant go."""
        character = self.viewer.campaign.characters.filter(uuid=character_id).first()
        if character is None:
            raise NotFound("character")
        self.write(services.release, self.viewer, self.challenge, character)
        return Response(status=204)


class PraxisCards(_Challenges):
    @extend_schema(request=CardCheckSerializer)
    def post(self, request: Request, slug: str, challenge_id: UUID) -> Response:
        """Confirm a caster's Fatigue, and join. What the card has beyond the sheet is recorded."""
        body = self.read(CardCheckSerializer)
        cards = [(self.character(body), body["fatigue"])]
        return self.change(services.confirm, cards, body["game_day"])


class ChallengeOpening(_Challenges):
    @extend_schema(request=DuelOpeningSerializer)
    def post(self, request: Request, slug: str, challenge_id: UUID) -> Response:
        """Open the duel by the Praxis, an item or a waiver. `falls_short` says by how much."""
        body = self.read(DuelOpeningSerializer)
        if len(body) > 1:
            raise Invalid.field("waiver", "Give an item or a waiver, not both.")
        if "waiver" in body:
            return self.change(services.waive, body["waiver"])
        return self.change(services.use_item if body else services.perform, **body)
