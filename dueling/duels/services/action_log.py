"""Appending to a duel's log, and all that follows from it. Callers have checked the rights."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils import timezone

from dueling.duels import bestiary, stakes
from dueling.duels.loaded import LoadedDuel, proceedings_after
from dueling.duels.models import Duel, ResultsMark
from dueling.duels.proceedings import Proceedings
from dueling.duels.queries import get_duel
from dueling.table import changes
from dueling.table.snapshot import Snapshot
from dueling.topics import BOARDS, DUELS, duel_topic
from dueling.tournaments.news import post_result_after
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.services import disengage, engage
from larp.campaign.matches import uptime
from larp.campaign.matches.invitations import share_a_player

Data = Mapping[str, object]


def reload(viewer: Viewer, duel: Duel) -> LoadedDuel:
    return ticked(LoadedDuel(get_duel(viewer, duel.uuid)))


def ticked(game: LoadedDuel) -> LoadedDuel:
    if game.terms.clock_seconds:
        game.moment = uptime.tick()
    return game


def record_step(
    viewer: Viewer, game: LoadedDuel, kind: str, data: Data, snapshot: Snapshot, state: Proceedings
) -> Duel:
    """Append an opening, a move, a correction or a result to the log."""
    duel = game.duel
    # A character may have changed hands since the duel opened.
    is_ending = snapshot.is_over and not duel.is_over
    if is_ending and duel.is_ranked and share_a_player(duel.white, duel.black):
        duel.is_ranked = False
        duel.save(update_fields=["is_ranked"])
        text = f"{snapshot.text} One player has both sides, so it is not ranked."
        snapshot = replace(snapshot, text=text)
    state = _settled(state, snapshot, has_begun=bool(game.log.standing))
    game.log.append(viewer, kind, data, snapshot.to_json() | {"proceedings": state.to_json()})
    bestiary.note_sightings(game)
    return _follow_log(viewer, game)


def record_result(
    viewer: Viewer, game: LoadedDuel, text: str, status: str, winner: str | None, **details: object
) -> Duel:
    change = changes.result(game, text, status, winner, **details)
    return record_step(viewer, game, *change, game.proceedings)


def record_aside(
    viewer: Viewer, game: LoadedDuel, kind: str, data: Data, text: str, state: Proceedings
) -> Duel:
    state = _settled(state, game.now, has_begun=game.log.can_undo)
    effects = {"text": text, "proceedings": state.to_json()}
    game.log.append(viewer, kind, data, effects, is_aside=True)
    return _follow_log(viewer, game)


def record_undo(viewer: Viewer, game: LoadedDuel, *, rewinding: bool) -> Duel:
    """Undo the last standing action. `rewinding` sets the clocks back with it."""
    game.log.require_undoable()
    restored, state = game.log.standing[-2], replace(game.proceedings, offer=None)
    if state.clock and rewinding and (earlier := proceedings_after(restored).clock):
        state = state.with_clock(state.clock.rewound_to(earlier))
    # The duelists of a finished duel may have left the table.
    if state.clock and game.now.is_over:
        state = replace(state, in_recess=True)
    snapshot = Snapshot.from_json(restored.effects)
    state = _settled(state, snapshot, has_begun=len(game.log.standing) > 2)
    text = changes.describe_take_back(game)
    game.log.undo(viewer, {"text": text, "proceedings": state.to_json()})
    return _follow_log(viewer, game)


def _settled(state: Proceedings, snapshot: Snapshot, *, has_begun: bool) -> Proceedings:
    """Start the clock that should now run. None does until the first action has been played."""
    if snapshot.is_over:
        state = replace(state, in_recess=False, offer=None)
    is_running = has_begun and not (snapshot.is_over or state.in_recess or state.clocks_held)
    running = snapshot.position["to_act"] if is_running else None
    return state.with_clock(state.clock and replace(state.clock, running=running))


def _follow_log(viewer: Viewer, game: LoadedDuel) -> Duel:
    """Bring the duel's row, the stake and who counts as dueling into line with its log."""
    duel, now, state = game.duel, game.now, game.proceedings
    copied = {
        "status": now.status,
        "winner": now.winner or "",
        "in_recess": state.in_recess,
        "ended_at": (duel.ended_at or timezone.now()) if now.is_over else None,
        "called_at": (duel.called_at or timezone.now()) if state.call else None,
        "flag_at": state.clock and state.clock.falls_at,
    }
    changed = [name for name, value in copied.items() if getattr(duel, name) != value]
    for name in changed:
        setattr(duel, name, copied[name])
    duel.save(update_fields=changed)
    publish(duel.campaign_id, BOARDS, duel_topic(duel.uuid))
    if set(changed) - {"flag_at"}:
        publish(duel.campaign_id, DUELS)
    if duel.is_ranked and {"status", "winner", "ended_at"} & set(changed):
        ResultsMark.renew(duel.campaign_id)
    if "status" in changed or "winner" in changed:
        publish(duel.campaign_id, duel.white.uuid, duel.black.uuid)
        stakes.settle(viewer, game)
        if duel.is_over:
            disengage(duel.uuid)
            post_result_after(viewer.campaign, duel)
        else:
            engage(duel.uuid, duel.white, duel.black)
    return duel
