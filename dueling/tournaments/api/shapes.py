from typing import Any

from rest_framework import serializers

from dueling.challenges.access import known_terms
from dueling.challenges.api import TermsSerializer
from dueling.duels.services.action_log import LONGEST_REASON
from dueling.tournaments import prospects
from dueling.tournaments.divisions import Division
from dueling.tournaments.formats.games import GameOutcome
from dueling.tournaments.models import MOST, Entry, Pairing, Tournament
from dueling.tournaments.queries import TournamentState
from dueling.tournaments.services import RESULTS, draft_next, preview_key
from larp.campaign.api.base import StrictSerializer, field_from
from larp.campaign.campaigns.viewer import Viewer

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
        help_text="The pool at which each division but the lowest begins.",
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
                "can_open": can_open.get(each),
            }
            for each in division.pairings.values()
        ],
    }
