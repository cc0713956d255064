"""Writing a phone's copy into a duel. Callers have checked the rights, inside `writing()`."""

from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel, ResultsMark
from dueling.duels.services import begin_duel, end_duel
from dueling.duels.services.action_log import record_undo, reload
from dueling.offline.comparison import Comparison, Replay
from dueling.offline.models import PhoneCopy, TakenDuel
from dueling.offline.services.taking import opened, take_on
from dueling.offline.steps import moves_in, steps_in
from dueling.records.score_sheets import store
from dueling.table.lines import shared_length
from dueling.topics import BOARDS, DUELS
from dueling.tournaments.models import Pairing
from dueling.tournaments.services import take_back_award
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.viewer import Viewer


def count(viewer: Viewer, comparison: Comparison) -> None:
    """Make the site's duel match the copy, which is judged with the real grimoires."""
    copy, duel = comparison.copy, comparison.duel
    where = f" in {comparison.pairing.title}" if comparison.pairing else ""
    if comparison.is_own_record:
        where = " as a friendly record"
    if duel is None or not comparison.is_nothing_new:
        replay = comparison.on_site
        duel = write_steps(viewer, copy, open_place(viewer, comparison), replay)
    copy.duel, copy.counted_steps = duel, copy.sent.steps
    if duel.is_over:
        message = f"Counted{where}: {duel.summary}."
    else:
        message = f"The site has it so far{where}."
    mark(copy, PhoneCopy.State.COUNTED, message)


def open_place(viewer: Viewer, comparison: Comparison) -> LoadedDuel:
    """The duel that a copy belongs in, opened if need be, and clear of any award."""
    pairing, duel = comparison.pairing, comparison.duel
    if pairing and pairing.award:
        pairing = take_back_award(viewer, pairing)
    if duel is None:
        if pairing:
            duel = opened(viewer, pairing)
        else:
            (white, black), sender = comparison.seats, comparison.copy.sender
            opening = f"{sender} referees it out of range."
            duel = begin_duel(viewer, white, black, comparison.terms, opening)
        backdate_start(comparison.copy, duel, pairing)
    return reload(viewer, duel)


def write_steps(viewer: Viewer, copy: PhoneCopy, game: LoadedDuel, replay: Replay) -> Duel:
    """Take back what the duel has and the copy has not, and then add the rest of the copy."""
    steps, stored = copy.sent.steps, steps_in(game)
    shared = shared_length(stored, steps)
    is_new_or_reopened = copy.duel_id != game.duel.pk or game.duel.is_over
    for _ in stored[shared:]:
        record_undo(viewer, game, rewinding=True)
    duel, was_over = game.duel, game.duel.is_over
    store(viewer, game, replay.steps[shared:])
    for number, ending in enumerate(steps[max(shared, len(moves_in(steps))) :], game.log.number):
        duel = end_duel(viewer, duel, number, ending["status"], ending["winner"], ending["reason"])
    if not was_over:
        backdate_end(copy, duel)
    # A phone in range sends every move, and those are in the duel's own log.
    if copy.duel_id != duel.pk or stored[shared:] or duel.is_over:
        summary = f"{duel}: received from {copy.sender}'s phone. {duel.summary}."
        viewer.audit("duel.received", duel, summary)
    taken = TakenDuel.objects.filter(duel=duel)
    if duel.is_over:
        taken.delete()
    elif is_new_or_reopened and copy.sender == viewer.member and not taken.exists():
        # It goes on at the table, which is news to the site.
        take_on(viewer, duel)
    return duel


def mark(copy: PhoneCopy, state: str, message: str) -> None:
    if state != copy.state:
        publish(copy.campaign_id, DUELS, BOARDS)
    copy.state, copy.message = state, message
    copy.save()


def backdate_start(copy: PhoneCopy, duel: Duel, pairing: Pairing | None = None) -> None:
    """Give a duel that has just opened the time that it began, but none before its pairing."""
    paired_at = pairing.challenge.issued_at if pairing and pairing.challenge else None
    if copy.started_at:
        duel.started_at = max(copy.started_at, paired_at or copy.started_at)
        duel.save(update_fields=["started_at"])


def backdate_end(copy: PhoneCopy, duel: Duel) -> None:
    """Give a duel that has just ended the time that it did, by which the ladder orders it."""
    if duel.is_over and copy.ended_at and duel.started_at <= copy.ended_at:
        duel.ended_at = copy.ended_at
        duel.save(update_fields=["ended_at"])
        ResultsMark.renew(duel.campaign_id)
