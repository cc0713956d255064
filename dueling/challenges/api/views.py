from collections.abc import Callable
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from dueling.challenges import queries, services
from dueling.challenges.api import shapes
from dueling.challenges.models import Challenge
from dueling.challenges.progress import Progress
from larp.base.refusals import Invalid, NotFound
from larp.campaign.api.base import CampaignEndpoint, named
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import fellow_characters
from larp.campaign.matches.invitations import opponents


class _Challenges(CampaignEndpoint):
    serializer_class = shapes.ChallengeSerializer
    readers = Role.PLAYER
    writers = Role.PLAYER
    challenge: Challenge

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if "challenge_id" in kwargs and request.method in self.allowed_methods:
            self.challenge = queries.get_challenge(self.viewer, kwargs["challenge_id"])

    def show(self, challenge: Challenge, status: int = 200) -> Response:
        progress = Progress(self.viewer, challenge) if challenge.is_pending else None
        body = shapes.ChallengeSummarySerializer(challenge).data
        body["progress"] = progress and shapes.ChallengeProgressSerializer(progress).data
        return Response(body, status=status)

    def change(self, service: Callable[..., Challenge], *args: Any, **kwargs: Any) -> Response:
        return self.show(self.write(service, self.viewer, self.challenge, *args, **kwargs))

    def character(self, body: dict[str, Any], field: str = "character") -> Character:
        return named(fellow_characters(self.viewer), body[field], field)


class OpponentList(_Challenges):
    @extend_schema(responses=shapes.OpponentSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Those whom you may challenge, or ask to assist. Only referees are shown NPCs."""
        return self.paged(shapes.OpponentSerializer, opponents(self.viewer))


class ChallengeList(_Challenges):
    @extend_schema(responses=shapes.ChallengeSummarySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The pending challenges that concern you. For a referee, all."""
        return self.paged(shapes.ChallengeSummarySerializer, queries.open_challenges(self.viewer))

    @extend_schema(
        request=shapes.NewChallengeSerializer, responses={201: shapes.ChallengeSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        """Challenge someone. In ranked play the two may change places."""
        body = self.read(shapes.NewChallengeSerializer)
        body |= {field: self.character(body, field) for field in ("challenger", "challenged")}
        return self.show(self.write(services.issue, self.viewer, **body), status=201)


class ChallengeDetail(_Challenges):
    def get(self, request: Request, slug: str, challenge_id: UUID) -> Response:
        """A challenge, and who must do what next."""
        return self.show(self.challenge)


class ChallengeTerms(_Challenges):
    @extend_schema(request=shapes.TermsSerializer)
    def post(self, request: Request, slug: str, challenge_id: UUID) -> Response:
        """As the challenged, replace the terms. A change cancels both acceptances."""
        terms = shapes.read_terms(self.viewer, self.read(shapes.TermsSerializer))
        return self.change(services.set_terms, terms)


class ChallengePool(_Challenges):
    @extend_schema(request=shapes.PoolChoiceSerializer)
    def post(self, request: Request, slug: str, challenge_id: UUID) -> Response:
        """Choose the pool of one who is both kinds of caster."""
        return self.change(services.choose_pool, **self.read(shapes.PoolChoiceSerializer))


class ChallengeAcceptance(_Challenges):
    @extend_schema(request=shapes.AcceptanceSerializer)
    def post(self, request: Request, slug: str, challenge_id: UUID) -> Response:
        """Accept the terms. Refused with `terms_changed` if that version is not the newest."""
        return self.change(services.accept, **self.read(shapes.AcceptanceSerializer))


class ChallengeEnd(_Challenges):
    @extend_schema(request=None)
    def post(self, request: Request, slug: str, challenge_id: UUID) -> Response:
        """Withdraw your challenge, decline another's, or as a referee cancel it."""
        return self.change(services.call_off)


class PraxisAssistants(_Challenges):
    @extend_schema(request=shapes.PraxisAssistantSerializer)
    def post(self, request: Request, slug: str, challenge_id: UUID) -> Response:
        """Ask a ritualist to assist. They count once their card is confirmed."""
        return self.change(
            services.ask, self.character(self.read(shapes.PraxisAssistantSerializer))
        )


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
    @extend_schema(request=shapes.CardCheckSerializer)
    def post(self, request: Request, slug: str, challenge_id: UUID) -> Response:
        """Confirm a caster's Fatigue, and join. What the card has beyond the sheet is recorded."""
        body = self.read(shapes.CardCheckSerializer)
        cards = [(self.character(body), body["fatigue"])]
        return self.change(services.confirm, cards, body["game_day"])


class ChallengeOpening(_Challenges):
    @extend_schema(request=shapes.DuelOpeningSerializer)
    def post(self, request: Request, slug: str, challenge_id: UUID) -> Response:
        """Open the duel by the Praxis, an item or a waiver. `falls_short` says by how much."""
        body = self.read(shapes.DuelOpeningSerializer)
        if len(body) > 1:
            raise Invalid.field("waiver", "Give an item or a waiver, not both.")
        if "waiver" in body:
            return self.change(services.waive, body["waiver"])
        return self.change(services.use_item if body else services.perform, **body)
