from django.utils import timezone

from dueling.duels.access import require_impartial
from dueling.tournaments.divisions import Division, Knockout, Swiss
from dueling.tournaments.models import Entry, Pairing, Tournament
from dueling.tournaments.queries import State, get_state
from dueling.tournaments.services import recording
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.core.refusals import Conflict
from larp.core.transactions import writing


@writing()
def pair_next(viewer: Viewer, tournament: Tournament, version: int) -> Tournament:
    """Start it, or pair all that is due: each division's next round, replays and void games."""
    state = _as_seen(viewer, tournament, version)
    if not state.tournament.started_at:
        _start(state)
    elif not state.is_due:
        raise Conflict("nothing_to_pair", why_not_due(state))
    paired = []
    for division in state.divisions:
        for game in division.due_games():
            if game.key:
                recording.set_aside(viewer, division.pairings[game.key])
            recording.seat(viewer, recording.drafted(division, game))
            paired.append(division.round_name(game.round).lower())
    words = f"Paired {', '.join(dict.fromkeys(paired))}."
    return recording.announce(viewer, state.tournament, "paired", words)


def preview(state: State) -> list[tuple[Division, list[Pairing]]]:
    """What `pair_next` would pair now, unsaved."""
    if not state.tournament.started_at and state.why_not_start():
        return []
    due = ((each, each.due_games()) for each in state.divisions)
    return [(each, [recording.drafted(each, g) for g in games]) for each, games in due if games]


def why_not_due(state: State) -> str:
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
    state = _as_seen(viewer, tournament, version)
    mismatches = [m for each in state.divisions if each.number == division for m in each.mismatches]
    wrong = {p.pk: p for m in mismatches if even_played or not m.has_duels for p in m.pairings}
    if not wrong:
        raise Conflict("nothing_to_pair", "No unplayed pairing here is out of date.")
    for pairing in wrong.values():
        if pairing.has_duel:
            require_impartial(viewer, *pairing.characters)
        recording.set_aside(viewer, pairing)
    fresh: Division = get_state(viewer, tournament.uuid).divisions[division - 1]
    places = {(pairing.round, pairing.board) for pairing in wrong.values()}
    if isinstance(fresh, Swiss):
        games = fresh.rest_of_round(max(places)[0])
        _let_stand(fresh, max(places)[0])
    else:
        games = [game for game in fresh.next_games() if (game.round, game.board) in places]
    for game in games:
        recording.seat(viewer, recording.drafted(fresh, game))
    words = f"Set aside, to pair again: {'; '.join(map(str, wrong.values()))}."
    return recording.announce(viewer, state.tournament, "paired_again", words)


def _let_stand(division: Swiss, number: int) -> None:
    """The games that were kept need no more warning."""
    for game in division.games:
        if game.round == number:
            Pairing.objects.filter(pk=game.key).update(scores=division.scores_before(game))


def _as_seen(viewer: Viewer, tournament: Tournament, version: int) -> State:
    viewer.require(Role.REFEREE)
    state = get_state(viewer, tournament.uuid)
    recording.require_not_stopped(state)
    if version != state.version:
        raise Conflict("stale", "Games were paired since you looked, so nothing more was paired.")
    return state


def _start(state: State) -> None:
    if why := state.why_not_start():
        raise Conflict("too_few", why)
    seeded = [entry for division in state.divisions for entry in division.entries.values()]
    state.tournament.entries.exclude(pk__in=[entry.pk for entry in seeded]).delete()
    Entry.objects.bulk_update(seeded, ["pool", "division", "seed"])
    state.tournament.started_at = timezone.now()
    state.tournament.save(update_fields=["started_at"])
