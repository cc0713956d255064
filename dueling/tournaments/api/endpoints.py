from collections.abc import Callable
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from dueling.challenges.api import read_terms
from dueling.tournaments import queries, services
from dueling.tournaments.api import shapes
from dueling.tournaments.api.shapes import TournamentSerializer
from dueling.tournaments.models import Tournament
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, named
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.queries import fellow_characters


class _Tournaments(CampaignEndpoint):
    readers = Role.PLAYER
    writers = Role.REFEREE

    def show(self, tournament_id: UUID, status: int = 200) -> Response:
        shown = shapes.detail(self.viewer, queries.get_state(self.viewer, tournament_id))
        return Response(TournamentSerializer(shown).data, status=status)

    def change(
        self, tournament_id: UUID, service: Callable[..., Tournament], **values: Any
    ) -> Response:
        self.write(service, self.viewer, self.tournament(tournament_id), **values)
        return self.show(tournament_id)

    def read_with_entries(
        self, tournament_id: UUID, shape: type[StrictSerializer]
    ) -> dict[str, Any]:
        entries, body = self.tournament(tournament_id).entries.all(), self.read(shape)
        return body | {name: named(entries, body[name], name) for name in ("first", "second")}

    def tournament(self, tournament_id: UUID) -> Tournament:
        return queries.get_tournament(self.viewer, tournament_id)


class TournamentList(_Tournaments):
    @extend_schema(responses=shapes.TournamentSummarySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Tournaments, newest first."""
        states = queries.states_of(self.page_of(queries.campaign_tournaments(self.viewer.campaign)))
        rows = shapes.TournamentSummarySerializer(map(shapes.summary, states), many=True)
        return self.get_paginated_response(rows.data)

    @extend_schema(
        request=shapes.TournamentDetailsSerializer, responses={201: TournamentSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        """Open a tournament for entries. Its terms cannot stake an amount."""
        body = self.read(shapes.TournamentDetailsSerializer)
        terms = read_terms(self.viewer, body.pop("terms", {}))
        return self.show(self.write(services.create_tournament, self.viewer, body, terms).uuid, 201)


class TournamentDetail(_Tournaments):
    @extend_schema(responses=TournamentSerializer)
    def get(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """Its entries, pairings and standings, as the duels stand now."""
        return self.show(tournament_id)

    @extend_schema(request=shapes.TournamentDetailsSerializer, responses=TournamentSerializer)
    def patch(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """`terms` are replaced whole. After the start, only `name` and `rounds` can change."""
        body = self.read(shapes.TournamentDetailsSerializer)
        terms = read_terms(self.viewer, body.pop("terms")) if "terms" in body else None
        if seen := body.seen.get("terms"):
            body.seen["terms"] = read_terms(self.viewer, seen)
        return self.change(tournament_id, services.update_tournament, values=body, terms=terms)


class Entries(_Tournaments):
    writers = Role.PLAYER

    @extend_schema(request=shapes.TournamentEntriesSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """Enter your own characters before the start. A referee enters anyone, late too."""
        self.tournament(tournament_id)
        ids = self.read(shapes.TournamentEntriesSerializer)["characters"]
        characters = [named(fellow_characters(self.viewer), each, "characters") for each in ids]
        return self.change(tournament_id, services.enter, characters=characters)


class Withdrawal(_Tournaments):
    writers = Role.PLAYER

    @extend_schema(responses={200: TournamentSerializer})
    def delete(self, request: Request, slug: str, tournament_id: UUID, entry_id: UUID) -> Response:
        """Withdraw. A game that has not opened is forfeited."""
        state = queries.get_state(self.viewer, tournament_id)
        entry = queries.get_entry(self.viewer, state, entry_id)
        return self.change(tournament_id, services.withdraw, entry=entry)


class Pairings(_Tournaments):
    readers = Role.REFEREE

    @extend_schema(responses=shapes.PairingPreviewSerializer)
    def get(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """What would be paired now. Nothing is saved."""
        preview = shapes.preview(queries.get_state(self.viewer, tournament_id))
        return Response(shapes.PairingPreviewSerializer(preview).data)

    @extend_schema(request=shapes.PairNextSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """Start it, or pair all that is due: next rounds, replays and void games."""
        body = self.read(shapes.PairNextSerializer)
        return self.change(tournament_id, services.pair_next, **body)


class Swap(_Tournaments):
    @extend_schema(request=shapes.SwapSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """Give each of two entrants the other's board, colour and opponent, or bye."""
        body = self.read_with_entries(tournament_id, shapes.SwapSerializer)
        return self.change(tournament_id, services.swap, **body)


class Separations(_Tournaments):
    @extend_schema(request=shapes.TwoEntriesSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """Keep two entrants apart in the rounds to come."""
        body = self.read_with_entries(tournament_id, shapes.TwoEntriesSerializer)
        return self.change(tournament_id, services.keep_apart, **body)


class SeparationDetail(_Tournaments):
    @extend_schema(responses={200: TournamentSerializer})
    def delete(
        self, request: Request, slug: str, tournament_id: UUID, separation_id: UUID
    ) -> Response:
        """Let the two be paired."""
        state = queries.get_state(self.viewer, tournament_id)
        separation = queries.get_separation(state, separation_id)
        return self.change(tournament_id, services.let_meet, separation=separation)


class PairAgain(_Tournaments):
    @extend_schema(request=shapes.PairAgainSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """Pair anew the games that a division's `warnings` are about."""
        body = self.read(shapes.PairAgainSerializer)
        return self.change(tournament_id, services.pair_again, **body)


class Waiver(_Tournaments):
    @extend_schema(request=shapes.TournamentWaiverSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """Open every waiting game that you may referee, with no Praxis."""
        body = self.read(shapes.TournamentWaiverSerializer)
        return self.change(tournament_id, services.waive_games, **body)


class Stop(_Tournaments):
    @extend_schema(request=None, responses=TournamentSerializer)
    def post(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """Call it off, or end it early."""
        return self.change(tournament_id, services.stop)


class Result(_Tournaments):
    @extend_schema(request=shapes.PairingResultSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str, tournament_id: UUID, pairing_id: UUID) -> Response:
        """Enter a result alone, a forfeit, or the decision of a drawn knockout game."""
        pairing = queries.get_pairing(queries.get_state(self.viewer, tournament_id), pairing_id)
        body = self.read(shapes.PairingResultSerializer)
        self.write(services.enter_result, self.viewer, pairing, **body)
        return self.show(tournament_id)


class Award(_Tournaments):
    @extend_schema(responses={200: TournamentSerializer})
    def delete(
        self, request: Request, slug: str, tournament_id: UUID, pairing_id: UUID
    ) -> Response:
        """Take back a forfeit or a decision. A duel's result is corrected by a ruling on it."""
        pairing = queries.get_pairing(queries.get_state(self.viewer, tournament_id), pairing_id)
        self.write(services.take_back_award, self.viewer, pairing)
        return self.show(tournament_id)
