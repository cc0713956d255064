import hashlib
import json

from django.utils import timezone

from dueling.duels.access import require_impartial
from dueling.tournaments.divisions import Division, Knockout, Swiss
from dueling.tournaments.models import Entry, Pairing, Tournament
from dueling.tournaments.queries import TournamentState, get_state
from dueling.tournaments.services import common
from larp.base.refusals import Conflict
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer

Drafts = list[tuple[Division, list[Pairing]]]


@writing()
def pair_next(
    viewer: Viewer, tournament: Tournament, version: int, preview: str = ""
) -> Tournament:
    """Start it, or pair all that is due: each division's next round, replays and void games.

    Given the `preview_key` of what the referee was shown, it pairs exactly that or nothing.
    """
    state = common.as_seen(viewer, tournament, version)
    drafts = draft_next(state)
    if preview and preview != preview_key(state, drafts):
        message = "The pairings have changed since you looked, so nothing was paired. Look again."
        raise Conflict("stale", message)
    is_start = not state.tournament.started_at
    if is_start and (why := state.why_not_start()):
        raise Conflict("one_player" if state.doubling else "too_few", why)
    if not drafts:
        raise Conflict("nothing_to_pair", why_not_due(state))
    if is_start:
        _start(state)
    paired = []
    for division, pairings in drafts:
        for game in division.void_games:
            common.set_aside(viewer, division.pairings[game.key])
        for pairing in pairings:
            common.seat(viewer, pairing)
            paired.append(division.round_name(pairing.round).lower())
    words = f"Paired {', '.join(dict.fromkeys(paired))}."
    return common.announce(viewer, state.tournament, "paired", words)


def draft_next(state: TournamentState) -> Drafts:
    """What `pair_next` would pair now, unsaved."""
    if not state.tournament.started_at and state.why_not_start():
        return []
    due = ((each, each.due_games()) for each in state.divisions)
    return [(each, [common.drafted(each, g) for g in games]) for each, games in due if games]


def preview_key(state: TournamentState, drafts: Drafts) -> str:
    """A digest of the drafted games, and of the format and seeds that a start would fix."""
    games = [
        (each.round, each.board, each.award, [entry.pk for entry in each.entries])
        for _, pairings in drafts
        for each in pairings
    ]
    seeds = [[(seed, e.pk) for seed, e in each.entries.items()] for each in state.divisions]
    seen = json.dumps([state.tournament.format, seeds, games])
    return hashlib.sha256(seen.encode()).hexdigest()[:16]


def why_not_due(state: TournamentState) -> str:
    if state.status == "open":
        return state.why_not_start() or "Everyone is kept apart, so there is no game to pair."
    if state.status != "running":
        return f"{state.tournament} is over."
    if any(isinstance(each, Knockout) and each.must_be_mended for each in state.divisions):
        return "A corrected result has changed the bracket. Press “Pair again” first."
    left = sum(not game.is_decided for each in state.divisions for game in each.games)
    return f"Nothing can be paired yet: {left} game{' has' if left == 1 else 's have'} no result."


@writing()
def pair_again(
    viewer: Viewer, tournament: Tournament, version: int, division: int, even_played: bool = False
) -> Tournament:
    """Pair anew what a correction or a late entry has put out of date.

    Games that have opened stay, except in a knockout with `even_played`. Even then their duels
    are untouched, and only stop counting here.
    """
    state = common.as_seen(viewer, tournament, version)
    mismatches = [m for each in state.divisions if each.number == division for m in each.mismatches]
    wrong = {p.pk: p for m in mismatches if even_played or not m.has_duels for p in m.pairings}
    if not wrong:
        raise Conflict("nothing_to_pair", "No unplayed pairing here is out of date.")
    for pairing in wrong.values():
        if pairing.has_duel:
            require_impartial(viewer, *pairing.characters)
        common.set_aside(viewer, pairing)
    fresh: Division = get_state(viewer, tournament.uuid).divisions[division - 1]
    places = {(pairing.round, pairing.board) for pairing in wrong.values()}
    if isinstance(fresh, Swiss):
        games = fresh.rest_of_round(max(places)[0])
        _let_stand(fresh, max(places)[0])
    else:
        games = [game for game in fresh.next_games() if (game.round, game.board) in places]
    for game in games:
        common.seat(viewer, common.drafted(fresh, game))
    words = f"Set aside, to pair again: {'; '.join(map(str, wrong.values()))}."
    return common.announce(viewer, state.tournament, "paired_again", words)


def _let_stand(division: Swiss, number: int) -> None:
    """Store a round's present scores, so that the games that were kept warn no more."""
    for game in division.games:
        if game.round == number:
            Pairing.objects.filter(pk=game.key).update(scores=division.scores_before(game))


def _start(state: TournamentState) -> None:
    seeded = [entry for division in state.divisions for entry in division.entries.values()]
    state.tournament.entries.exclude(pk__in=[entry.pk for entry in seeded]).delete()
    Entry.objects.bulk_update(seeded, ["pool", "division", "seed"])
    state.tournament.started_at = timezone.now()
    state.tournament.save(update_fields=["started_at"])
