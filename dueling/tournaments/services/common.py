"""The steps that the services share. Callers have checked the rights."""

from dueling.challenges import services as challenges
from dueling.challenges.models import Challenge
from dueling.challenges.services import announce as announce_challenge
from dueling.duels import services as duels
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.queries import partiality
from dueling.rules.status import Status
from dueling.topics import DUELS
from dueling.tournaments.divisions import Division
from dueling.tournaments.formats.games import Game
from dueling.tournaments.models import Pairing, Tournament
from dueling.tournaments.news import post_result
from dueling.tournaments.queries import TournamentState, get_state
from larp.base.refusals import Conflict
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer

WITHDRAWN = "withdrawn"


def require_not_stopped(state: TournamentState) -> None:
    if state.tournament.stopped_at:
        raise Conflict("tournament_over", f"{state.tournament} was stopped by a referee.")


def as_seen(viewer: Viewer, tournament: Tournament, version: int) -> TournamentState:
    """The state, for a referee about to pair. Refuses if anything was paired since `version`."""
    viewer.require(Role.REFEREE)
    state = get_state(viewer, tournament.uuid)
    require_not_stopped(state)
    if version != state.version:
        raise Conflict("stale", "Games were paired since you looked, so nothing more was paired.")
    return state


def announce(viewer: Viewer, tournament: Tournament, action: str, words: str) -> Tournament:
    viewer.audit(f"tournament.{action}", tournament, f"{tournament}: {words}")
    publish(tournament.campaign_id, DUELS)
    post_result(tournament)
    return tournament


def drafted(division: Division, game: Game) -> Pairing:
    """The unsaved row for a game. Whoever is absent forfeits it."""
    white, black = division.entries[game.white], division.entries.get(game.black or 0)
    pairing = Pairing(
        tournament=division.tournament, round=game.round, board=game.board, white=white, black=black
    )
    if division.tournament.is_swiss:
        pairing.scores = division.scores_before(game)
    present = [entry for entry in pairing.entries if not entry.is_absent]
    if len(present) < len(pairing.entries):
        pairing.award = "neither" if not present else "white" if white in present else "black"
        pairing.reason = WITHDRAWN
    return pairing


def seat(viewer: Viewer, pairing: Pairing) -> None:
    """Save it, with a challenge if there is a game to play."""
    if pairing.black and not pairing.award:
        white, black = pairing.characters
        pairing.challenge = challenges.arrange(viewer, white, black, pairing.tournament.terms)
    pairing.save()


def call_off(viewer: Viewer, pairing: Pairing) -> None:
    """Cancel its challenge, unless that has opened. A duelist who withdraws does this too."""
    if pairing.challenge and pairing.is_waiting:
        pairing.challenge.state = Challenge.State.CANCELLED
        announce_challenge(viewer, pairing.challenge, "cancelled", "cancelled")


def end_duel(viewer: Viewer, duel: Duel, status: str, winner: str | None, reason: str) -> None:
    duels.end_duel(viewer, duel, LoadedDuel(duel).log.number, status, winner, reason)


def void_untouched(viewer: Viewer, pairing: Pairing, reason: str) -> None:
    """Declare its duel void, if that has opened and has no move or result."""
    if pairing.duel and pairing.is_untouched:
        end_duel(viewer, pairing.duel, Status.VOID, None, reason)


def drop(viewer: Viewer, pairing: Pairing) -> None:
    """Drop a game with no move or result, unless it is an open duel that needs another referee."""
    call_off(viewer, pairing)
    if pairing.duel and pairing.is_untouched and not partiality(viewer, *pairing.characters):
        void_untouched(viewer, pairing, "The tournament ended early")


def set_aside(viewer: Viewer, pairing: Pairing) -> None:
    call_off(viewer, pairing)
    pairing.is_set_aside = True
    pairing.save(update_fields=["is_set_aside"])


def award(viewer: Viewer, pairing: Pairing, to: str, reason: str) -> None:
    call_off(viewer, pairing)
    pairing.award, pairing.reason = to, reason
    pairing.awarded_after = LoadedDuel(pairing.duel).log.last_change if pairing.duel else None
    pairing.save(update_fields=["award", "reason", "awarded_after"])
