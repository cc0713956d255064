from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from larp.arena.battles import services
from larp.arena.battles.api import bodies
from larp.arena.battles.api.shapes import BattleChallengeSerializer
from larp.arena.battles.models import BattleChallenge
from larp.arena.battles.queries import get_challenge, open_challenges
from larp.arena.battles.view import parties_of
from larp.arena.stables.api.base import ArenaEndpoint
from larp.campaign.api.base import Viewed, named
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import fellow_characters

TAG = "arena"


class BattleChallengeEndpoint(ArenaEndpoint):
    serializer_class = BattleChallengeSerializer

    def challenge(self, challenge_id: UUID) -> BattleChallenge:
        return get_challenge(self.viewer, challenge_id)

    def viewed(self, challenge: BattleChallenge) -> Viewed:
        return Viewed(challenge, parties_of(self.viewer, challenge))

    def answer(self, challenge: BattleChallenge, status: int = 200) -> Response:
        return Response(BattleChallengeSerializer(self.viewed(challenge)).data, status=status)


class BattleChallengeList(BattleChallengeEndpoint):
    @extend_schema(responses=BattleChallengeSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Your pending challenges. All, for a referee."""
        waiting = [self.viewed(each) for each in open_challenges(self.viewer)]
        return self.paged(BattleChallengeSerializer, waiting)

    @extend_schema(
        request=bodies.NewBattleChallengeSerializer, responses={201: BattleChallengeSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        """Challenge a character to a battle."""
        body = self.read(bodies.NewBattleChallengeSerializer)
        for name in ("challenger", "challenged"):
            body[name] = named(fellow_characters(self.viewer), body[name], name)
        return self.answer(self.write(services.issue, self.viewer, **body), 201)


class BattleChallengeDetail(BattleChallengeEndpoint):
    def get(self, request: Request, slug: str, arena_challenge_id: UUID) -> Response:
        """One challenge. Each side's lineup is its own secret."""
        return self.answer(self.challenge(arena_challenge_id))


class BattleChallengeTerms(BattleChallengeEndpoint):
    @extend_schema(request=bodies.BattleOfferSerializer)
    def post(self, request: Request, slug: str, arena_challenge_id: UUID) -> Response:
        """Propose other terms. Both must then accept again."""
        challenge = self.challenge(arena_challenge_id)
        body = self.read(bodies.BattleOfferSerializer)
        return self.answer(self.write(services.set_terms, self.viewer, challenge, **body))


class BattleChallengeAcceptance(BattleChallengeEndpoint):
    @extend_schema(request=bodies.BattleAcceptanceSerializer)
    def post(self, request: Request, slug: str, arena_challenge_id: UUID) -> Response:
        """Accept, with a team. When both have, `battle` is the one that opened."""
        challenge = self.challenge(arena_challenge_id)
        body = self.read(bodies.BattleAcceptanceSerializer)
        parties = Character.objects.filter(pk__in=[each.pk for each in challenge.parties])
        body["character"] = named(parties, body["character"], "character")
        return self.answer(self.write(services.accept, self.viewer, challenge, **body))


class BattleChallengeCallOff(BattleChallengeEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, slug: str, arena_challenge_id: UUID) -> Response:
        """Withdraw it, decline it, or as a referee cancel it."""
        challenge = self.challenge(arena_challenge_id)
        return self.answer(self.write(services.call_off, self.viewer, challenge))
