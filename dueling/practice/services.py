"""What a member does in practice. None of it is audited: the audit log is for staff to read."""

from dataclasses import replace

from dueling import rules
from dueling.duels.models import FORMAT_VERSION
from dueling.fair_play import require_no_real_duel
from dueling.practice.action_log import Bout
from dueling.practice.choices import Choices, arrange
from dueling.practice.models import Practice
from dueling.practice.queries import get_practice, own_practice
from dueling.practice.usual import usual_choices
from dueling.table import changes
from dueling.table.kinds import START
from dueling.table.snapshot import Snapshot
from larp.base.refusals import Conflict
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer

MOST_RUNNING = 3
# Every request reads the whole log, which take-backs could lengthen without end.
LONGEST_LOG = 2000


@writing()
def start_practice(viewer: Viewer, choices: Choices) -> Practice:
    require_no_real_duel(viewer.member)
    practice = arrange(viewer, choices)
    _require_room(viewer)
    practice.format_version = FORMAT_VERSION
    practice.save()
    bout, names = Bout(practice), practice.names
    text = f"{names['white']} (White) faces {names['black']} (Black), for practice."
    return bout.record(viewer, START, {}, Snapshot.of(rules.Duel(bout.setup), text))


@writing()
def start_usual_practice(viewer: Viewer) -> Practice:
    return start_practice(viewer, usual_choices(viewer))


@writing()
def start_again(viewer: Viewer, practice: Practice, level: str = "") -> Practice:
    """Resign it if it runs, and begin its like with today's formulas, at `level` if given."""
    bout = _reload(viewer, practice)
    if not bout.now.is_over:
        resign(viewer, practice, bout.log.number)
    return start_practice(viewer, replace(Choices.of(bout.practice), level=level or practice.level))


@writing()
def set_warnings(viewer: Viewer, practice: Practice, warns: bool) -> Practice:
    practice = _reload(viewer, practice).practice
    practice.wants_warnings = warns
    practice.save(update_fields=["wants_warnings"])
    return practice


@writing()
def play(viewer: Viewer, practice: Practice, after: int, action: str) -> Practice:
    bout = _reload(viewer, practice)
    bout.log.require_at(after)
    change = changes.play(bout, action, (practice.side,))
    _require_short_log(bout)
    return bout.record(viewer, *change)


@writing()
def take_back(viewer: Viewer, practice: Practice, after: int) -> Practice:
    """Undo the member's last action at once, even after the end."""
    bout = _reload(viewer, practice)
    _require_only_replies_since(bout, after)
    if not bout.undoable:
        raise Conflict("nothing_to_undo", "You have nothing to take back.")
    _require_short_log(bout)
    if bout.now.is_over:
        _require_room(viewer)
    return bout.take_back(viewer)


@writing()
def resign(viewer: Viewer, practice: Practice, after: int) -> Practice:
    bout = _reload(viewer, practice)
    _require_only_replies_since(bout, after)
    return bout.record(viewer, *changes.resignation(bout, practice.side))


def _reload(viewer: Viewer, practice: Practice) -> Bout:
    fresh = get_practice(viewer, practice.uuid)
    require_no_real_duel(viewer.member)
    return Bout(fresh)


def _require_only_replies_since(bout: Bout, after: int) -> None:
    """Refuse a stale request, unless all that it missed is the partner's replies."""
    since = bout.log.actions[after + 1 :]
    if not (since and all("partner" in action.data for action in since)):
        bout.log.require_at(after)


def _require_room(viewer: Viewer) -> None:
    if own_practice(viewer, running=True).count() >= MOST_RUNNING:
        message = f"You have {MOST_RUNNING} practice duels running. Finish or resign one first."
        raise Conflict("too_much_practice", message)


def _require_short_log(bout: Bout) -> None:
    if bout.log.number >= LONGEST_LOG:
        message = f"This practice has {LONGEST_LOG} actions and take-backs. Start again."
        raise Conflict("too_long", message)
