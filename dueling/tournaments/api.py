from collections.abc import Callable
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from dueling.challenges.api import TermsSerializer, read_terms
from dueling.challenges.queries import known_terms
from dueling.table.changes import LONGEST_REASON
from dueling.tournaments import prospects, queries, services
from dueling.tournaments.divisions import Division
from dueling.tournaments.formats.games import GameOutcome
from dueling.tournaments.models import MOST, Entry, Pairing, Tournament
from dueling.tournaments.queries import TournamentState
from dueling.tournaments.services import RESULTS, draft_next, preview_key
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, field_from, named
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import fellow_characters

Json = dict[str, Any]


class TournamentDetailsSerializer(StrictSerializer):
    name = field_from(Tournament, "name")
    format = field_from(Tournament, "format")
    rounds = serializers.IntegerField(
        required=False, allow_null=True, help_text="Of a Swiss. Null for what the field needs."
    )
    division_floors = serializers.ListField(
        child=serializers.IntegerField(),
        max_length=20,
        required=False,
        help_text="The budget at which each division but the lowest begins.",
    )
    terms = TermsSerializer(required=False)


class TournamentEntriesSerializer(StrictSerializer):
    characters = serializers.ListField(child=serializers.UUIDField(), max_length=MOST)


class TournamentVersionSerializer(StrictSerializer):
    version = serializers.IntegerField(help_text="As the tournament last showed it.")


class PairNextSerializer(TournamentVersionSerializer):
    preview = serializers.CharField(
        max_length=64, required=False, help_text="From a preview, to pair exactly that or nothing."
    )


class TwoEntriesSerializer(StrictSerializer):
    first = serializers.UUIDField(help_text="An entry's id.")
    second = serializers.UUIDField(help_text="An entry's id.")


class SwapSerializer(TournamentVersionSerializer, TwoEntriesSerializer):
    even_repeated = serializers.BooleanField(
        default=False, help_text="In a Swiss, allow a repeated game or a second bye."
    )


class SeparationSerializer(TwoEntriesSerializer):
    id = serializers.UUIDField()


class PairAgainSerializer(TournamentVersionSerializer):
    division = serializers.IntegerField(default=1)
    even_played = serializers.BooleanField(
        default=False, help_text="In a knockout, also set aside games that have opened."
    )


class TournamentWaiverSerializer(TournamentVersionSerializer):
    reason = serializers.CharField(max_length=LONGEST_REASON)


class PairingResultSerializer(StrictSerializer):
    result = serializers.ChoiceField(RESULTS)
    reason = serializers.CharField(max_length=LONGEST_REASON, required=False, allow_blank=True)


class TournamentEntrySerializer(StrictSerializer):
    id = serializers.UUIDField()
    character = serializers.UUIDField()
    name = serializers.CharField()
    division = serializers.IntegerField(allow_null=True, help_text="Null before the start.")
    seed = serializers.IntegerField(allow_null=True, help_text="Null before the start.")
    has_withdrawn = serializers.BooleanField()


class DraftPairingSerializer(StrictSerializer):
    round = serializers.IntegerField()
    board = serializers.IntegerField()
    white = serializers.UUIDField(help_text="An entry's id.")
    black = serializers.UUIDField(allow_null=True, help_text="Null for a bye.")


class PairingPreviewSerializer(TournamentVersionSerializer):
    preview = serializers.CharField(help_text="Send it back to confirm these.")
    pairings = DraftPairingSerializer(many=True, help_text="Empty if nothing is due.")


class PairingSerializer(DraftPairingSerializer):
    id = serializers.UUIDField()
    outcome = serializers.ChoiceField([each.value for each in GameOutcome])
    challenge = serializers.UUIDField(allow_null=True, help_text="Open the duel through this.")
    duel = serializers.UUIDField(allow_null=True)
    taken_by = serializers.CharField(allow_null=True, help_text="The referee whose phone has it.")
    can_open = serializers.BooleanField(
        allow_null=True, help_text="While it waits, for a referee and its duelists."
    )


class TournamentStandingSerializer(StrictSerializer):
    entry = serializers.UUIDField()
    points = serializers.FloatField()
    tie_breaks = serializers.DictField(child=serializers.FloatField(), help_text="In order.")


class DivisionSerializer(StrictSerializer):
    number = serializers.IntegerField()
    name = serializers.CharField()
    rounds = serializers.IntegerField()
    winner = serializers.UUIDField(allow_null=True, help_text="An entry's id.")
    warnings = serializers.ListField(child=serializers.CharField())
    standings = TournamentStandingSerializer(many=True, help_text="Empty for a knockout.")
    pairings = PairingSerializer(many=True)


class TournamentSummarySerializer(StrictSerializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    format = serializers.ChoiceField(Tournament.Format.values)
    status = serializers.ChoiceField(["open", "running", "finished", "called_off"])


class TournamentSerializer(TournamentSummarySerializer, TournamentDetailsSerializer):
    version = serializers.IntegerField()
    is_due = serializers.BooleanField(help_text="Whether there are games to pair.")
    entries = TournamentEntrySerializer(many=True)
    separations = SeparationSerializer(many=True, help_text="Those kept apart. Empty for players.")
    divisions = DivisionSerializer(many=True, help_text="Empty before the start.")


def summary(state: TournamentState) -> Json:
    row = state.tournament
    return {"id": row.uuid, "name": row.name, "format": row.format, "status": state.status}


def detail(viewer: Viewer, state: TournamentState) -> Json:
    tournament = state.tournament
    divisions = state.divisions if tournament.started_at else []
    waiting = [pairing for pairing in state.pairings if pairing.is_waiting]
    outlooks = zip(waiting, prospects.outlooks_for(viewer, waiting), strict=True)
    can_open = {
        pairing: outlook.can_open and not pairing.hold_up
        for pairing, outlook in outlooks
        if outlook
    }
    return summary(state) | {
        "rounds": tournament.rounds,
        "division_floors": tournament.division_floors,
        "terms": known_terms(viewer, tournament.terms).to_json(),
        "version": state.version,
        "is_due": state.is_due,
        "entries": [_entry(entry) for entry in state.entries_seen_by(viewer)],
        "separations": [
            {"id": each.uuid, "first": each.first.uuid, "second": each.second.uuid}
            for each in (state.separations if viewer.is_referee else [])
        ],
        "divisions": [_division(each, can_open) for each in divisions],
    }


def preview(state: TournamentState) -> Json:
    drafts = draft_next(state)
    return {
        "version": state.version,
        "preview": preview_key(state, drafts),
        "pairings": [_seats(each) for _, pairings in drafts for each in pairings],
    }


def _seats(pairing: Pairing) -> Json:
    return {
        "round": pairing.round,
        "board": pairing.board,
        "white": pairing.white.uuid,
        "black": pairing.black and pairing.black.uuid,
    }


def _entry(entry: Entry) -> Json:
    is_placed = entry.tournament.started_at is not None
    return {
        "id": entry.uuid,
        "character": entry.character.uuid,
        "name": entry.character.name,
        "division": entry.division if is_placed else None,
        "seed": entry.seed if is_placed else None,
        "has_withdrawn": entry.is_absent,
    }


def _division(division: Division, can_open: dict[Pairing, bool]) -> Json:
    keys = [each.key for each in division.tie_breaks]
    return {
        "number": division.number,
        "name": division.name,
        "rounds": division.rounds,
        "winner": division.winner and division.winner.uuid,
        "warnings": [each.words for each in division.mismatches],
        "standings": [
            {
                "entry": division.entries[row.duelist].uuid,
                "points": row.points,
                "tie_breaks": dict(zip(keys, row.tie_breaks, strict=True)),
            }
            for row in (division.standings if keys else [])
        ],
        "pairings": [
            _seats(each)
            | {
                "id": each.uuid,
                "outcome": each.outcome,
                "challenge": each.challenge and each.challenge.uuid,
                "duel": each.duel and each.duel.uuid,
                "taken_by": each.taken_by if each.outcome == GameOutcome.PENDING else None,
                "can_open": can_open.get(each),
            }
            for each in division.pairings.values()
        ],
    }


class _Tournaments(CampaignEndpoint):
    readers = Role.PLAYER
    writers = Role.REFEREE

    def show(self, tournament_id: UUID, status: int = 200) -> Response:
        shown = detail(self.viewer, queries.get_state(self.viewer, tournament_id))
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
    @extend_schema(responses=TournamentSummarySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Tournaments, newest first."""
        states = queries.states_of(self.page_of(queries.campaign_tournaments(self.viewer.campaign)))
        rows = TournamentSummarySerializer(map(summary, states), many=True)
        return self.get_paginated_response(rows.data)

    @extend_schema(request=TournamentDetailsSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Open a tournament for entries. Its terms cannot stake an amount."""
        body = self.read(TournamentDetailsSerializer)
        terms = read_terms(self.viewer, body.pop("terms", {}))
        return self.show(self.write(services.create_tournament, self.viewer, body, terms).uuid, 201)


class TournamentDetail(_Tournaments):
    @extend_schema(responses=TournamentSerializer)
    def get(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """Its entries, pairings and standings, as the duels stand now."""
        return self.show(tournament_id)

    @extend_schema(request=TournamentDetailsSerializer, responses=TournamentSerializer)
    def patch(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """`terms` are replaced whole. After the start, only `name` and `rounds` can change."""
        body = self.read(TournamentDetailsSerializer)
        terms = read_terms(self.viewer, body.pop("terms")) if "terms" in body else None
        if seen := body.seen.get("terms"):
            body.seen["terms"] = read_terms(self.viewer, seen)
        return self.change(tournament_id, services.update_tournament, values=body, terms=terms)


class Entries(_Tournaments):
    writers = Role.PLAYER

    @extend_schema(request=TournamentEntriesSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """Enter your own characters before the start. A referee enters anyone, late too."""
        self.tournament(tournament_id)
        ids = self.read(TournamentEntriesSerializer)["characters"]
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

    @extend_schema(responses=PairingPreviewSerializer)
    def get(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """What would be paired now. Nothing is saved."""
        shown = preview(queries.get_state(self.viewer, tournament_id))
        return Response(PairingPreviewSerializer(shown).data)

    @extend_schema(request=PairNextSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """Start it, or pair all that is due: next rounds, replays and void games."""
        body = self.read(PairNextSerializer)
        return self.change(tournament_id, services.pair_next, **body)


class Swap(_Tournaments):
    @extend_schema(request=SwapSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """Give each of two entrants the other's board, colour and opponent, or bye."""
        body = self.read_with_entries(tournament_id, SwapSerializer)
        return self.change(tournament_id, services.swap, **body)


class Separations(_Tournaments):
    @extend_schema(request=TwoEntriesSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """Keep two entrants apart in the rounds to come."""
        body = self.read_with_entries(tournament_id, TwoEntriesSerializer)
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
    @extend_schema(request=PairAgainSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """Pair anew the games that a division's `warnings` are about."""
        body = self.read(PairAgainSerializer)
        return self.change(tournament_id, services.pair_again, **body)


class Waiver(_Tournaments):
    @extend_schema(request=TournamentWaiverSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """Open every waiting game that you may referee, with no Praxis."""
        body = self.read(TournamentWaiverSerializer)
        return self.change(tournament_id, services.waive_games, **body)


class Stop(_Tournaments):
    @extend_schema(request=None, responses=TournamentSerializer)
    def post(self, request: Request, slug: str, tournament_id: UUID) -> Response:
        """Call it off, or end it early."""
        return self.change(tournament_id, services.stop)


class Result(_Tournaments):
    @extend_schema(request=PairingResultSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str, tournament_id: UUID, pairing_id: UUID) -> Response:
        """Enter a result alone, a forfeit, or the decision of a drawn knockout game."""
        pairing = queries.get_pairing(queries.get_state(self.viewer, tournament_id), pairing_id)
        body = self.read(PairingResultSerializer)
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
