from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from larp.arena.battles import services
from larp.arena.battles.api import shapes
from larp.arena.battles.api.shapes import (
    ArenaChoicesSerializer,
    ArenaMusterSerializer,
    BattleChallengeSerializer,
)
from larp.arena.battles.computer import catch_up
from larp.arena.battles.lineups import muster
from larp.arena.battles.models import Battle, BattleChallenge
from larp.arena.battles.queries import (
    fielders,
    get_battle,
    get_challenge,
    open_challenges,
    own_battles,
    visible_battles,
)
from larp.arena.battles.services import settings_for
from larp.arena.battles.terms import Terms
from larp.arena.battles.view import parties_of
from larp.arena.rules.boards import boards
from larp.arena.rules.modes import MODES, RULES
from larp.arena.stables.api import ArenaEndpoint
from larp.arena.stables.house import arena_settings
from larp.campaign.api.base import StrictSerializer, Viewed, named
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import fellow_characters
from larp.campaign.matches.invitations import opponents

TAG = "arena"

_OPENED = {201: shapes.BattleFieldSerializer}


class BattleEndpoint(ArenaEndpoint):
    """Every answer is the battle as it stands once the computer has had its say."""

    serializer_class = shapes.BattleFieldSerializer

    def battle(self, battle_id: UUID) -> Battle:
        return get_battle(self.viewer, battle_id)

    def field(self, battle_id: UUID, since: int | None = None, status: int = 200) -> Response:
        battle = self.battle(battle_id)
        if battle.awaits_computer:
            catch_up(battle)
            battle = self.battle(battle_id)
        return Response(shapes.battle_json(self.viewer, battle, since), status=status)

    def read_own_side(self, shape: type[StrictSerializer]) -> dict[str, Any]:
        body = self.read(shape)
        wanted = body.get("character")
        return body | {"character": wanted and named(fielders(self.viewer), wanted, "character")}


class ArenaChoices(ArenaEndpoint):
    serializer_class = ArenaChoicesSerializer

    def get(self, request: Request, slug: str) -> Response:
        """What the terms of a battle may be, and who may be in it."""
        settings = arena_settings(self.viewer.campaign)
        choices = {
            "rules": RULES,
            "modes": MODES,
            "boards": {key: board.name for key, board in boards(settings).items()},
            "budget": settings.budget,
            "characters": fielders(self.viewer),
            "opponents": opponents(self.viewer),
        }
        return Response(ArenaChoicesSerializer(choices).data)


class ArenaMuster(ArenaEndpoint):
    serializer_class = ArenaMusterSerializer

    @extend_schema(parameters=[shapes.ArenaMusterFilterSerializer])
    def get(self, request: Request, slug: str) -> Response:
        """The fighters and runes that a side may bring, with a lineup that fits."""
        asked = self.filters(shapes.ArenaMusterFilterSerializer)
        wanted = asked.pop("character", None)
        character = wanted and named(fielders(self.viewer), wanted, "character")
        terms = Terms(**asked)
        choices = muster(character, terms, settings_for(self.viewer, terms))
        return Response(ArenaMusterSerializer(choices).data)


class BattleList(ArenaEndpoint):
    @extend_schema(
        parameters=[shapes.BattleFilterSerializer], responses=shapes.BattleSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        """Battles, newest first. Any member may watch any."""
        asked = self.filters(shapes.BattleFilterSerializer)
        find = own_battles if asked["is_own"] else visible_battles
        return self.paged(shapes.BattleSerializer, find(self.viewer, asked["is_over"]))


class ComputerBattles(BattleEndpoint):
    @extend_schema(request=shapes.ComputerBattleSerializer, responses=_OPENED)
    def post(self, request: Request, slug: str) -> Response:
        """Start a battle against the computer."""
        body = self.read_own_side(shapes.ComputerBattleSerializer)
        battle = self.write(services.start_against_computer, self.viewer, **body)
        return self.field(battle.uuid, status=201)


class GuestBattles(BattleEndpoint):
    @extend_schema(request=shapes.GuestBattleSerializer, responses=_OPENED)
    def post(self, request: Request, slug: str) -> Response:
        """Start a battle with a guest on your device. It earns nothing."""
        body = self.read_own_side(shapes.GuestBattleSerializer)
        battle = self.write(services.start_with_guest, self.viewer, **body)
        return self.field(battle.uuid, status=201)


class SeatedBattles(BattleEndpoint):
    writers = Role.REFEREE

    @extend_schema(request=shapes.SeatedBattleSerializer, responses=_OPENED)
    def post(self, request: Request, slug: str) -> Response:
        """Seat two characters at one device."""
        body = self.read(shapes.SeatedBattleSerializer)
        for name in ("first", "second"):
            body[name] = named(fellow_characters(self.viewer), body[name], name)
        return self.field(self.write(services.seat_both, self.viewer, **body).uuid, status=201)


class BattleDetail(BattleEndpoint):
    @extend_schema(parameters=[shapes.BattleSinceSerializer])
    def get(self, request: Request, slug: str, battle_id: UUID) -> Response:
        """The battle, with what you may do in it. If it is the computer's turn, it plays."""
        return self.field(battle_id, **self.filters(shapes.BattleSinceSerializer))


class BattleActions(BattleEndpoint):
    @extend_schema(request=shapes.BattleActionSerializer)
    def post(self, request: Request, slug: str, battle_id: UUID) -> Response:
        """Do something that `legal` offers, or concede. It cannot be taken back."""
        battle, action = self.battle(battle_id), self.read(shapes.BattleActionSerializer)
        after, side = action.pop("after"), action.pop("side", None)
        self.write(services.act, self.viewer, battle, after, action, side)
        return self.field(battle_id, after)


class BattlePlacing(BattleEndpoint):
    @extend_schema(request=shapes.BattlePlacingSerializer)
    def post(self, request: Request, slug: str, battle_id: UUID) -> Response:
        """Have the rest of your side deployed for you."""
        battle, body = self.battle(battle_id), self.read(shapes.BattlePlacingSerializer)
        self.write(services.place_rest, self.viewer, battle, body.get("side"))
        return self.field(battle_id, body["after"])


class BattleEnding(BattleEndpoint):
    writers = Role.REFEREE

    @extend_schema(request=shapes.BattleEndingSerializer)
    def post(self, request: Request, slug: str, battle_id: UUID) -> Response:
        """End a battle that has been abandoned."""
        battle, body = self.battle(battle_id), self.read(shapes.BattleEndingSerializer)
        self.write(services.end_abandoned, self.viewer, battle, **body)
        return self.field(battle_id, body["after"])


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
        request=shapes.NewBattleChallengeSerializer, responses={201: BattleChallengeSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        """Challenge a character to a battle."""
        body = self.read(shapes.NewBattleChallengeSerializer)
        for name in ("challenger", "challenged"):
            body[name] = named(fellow_characters(self.viewer), body[name], name)
        return self.answer(self.write(services.issue, self.viewer, **body), 201)


class BattleChallengeDetail(BattleChallengeEndpoint):
    def get(self, request: Request, slug: str, arena_challenge_id: UUID) -> Response:
        """One challenge. Each side's lineup is its own secret."""
        return self.answer(self.challenge(arena_challenge_id))


class BattleChallengeTerms(BattleChallengeEndpoint):
    @extend_schema(request=shapes.BattleOfferSerializer)
    def post(self, request: Request, slug: str, arena_challenge_id: UUID) -> Response:
        """Propose other terms. Both must then accept again."""
        challenge = self.challenge(arena_challenge_id)
        body = self.read(shapes.BattleOfferSerializer)
        return self.answer(self.write(services.set_terms, self.viewer, challenge, **body))


class BattleChallengeAcceptance(BattleChallengeEndpoint):
    @extend_schema(request=shapes.BattleAcceptanceSerializer)
    def post(self, request: Request, slug: str, arena_challenge_id: UUID) -> Response:
        """Accept, with a team. When both have, `battle` is the one that opened."""
        challenge = self.challenge(arena_challenge_id)
        body = self.read(shapes.BattleAcceptanceSerializer)
        parties = Character.objects.filter(pk__in=[each.pk for each in challenge.parties])
        body["character"] = named(parties, body["character"], "character")
        return self.answer(self.write(services.accept, self.viewer, challenge, **body))


class BattleChallengeCallOff(BattleChallengeEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, slug: str, arena_challenge_id: UUID) -> Response:
        """Withdraw it, decline it, or as a referee cancel it."""
        challenge = self.challenge(arena_challenge_id)
        return self.answer(self.write(services.call_off, self.viewer, challenge))
