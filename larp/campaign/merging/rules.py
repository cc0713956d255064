"""What merging and deleting do with each kind of row that refers to a character or a member."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from django.db.models import Q

from larp.campaign.ledger.models import STARTING_AMOUNT, Entry

MERGED = "Merged with a twin"
# These entries say what someone has, where others say what they gained. Twins' are not added up.
OPENING = Q(
    kind=Entry.Kind.ADJUSTMENT,
    reason__in=(STARTING_AMOUNT, "From the roster", "Changed on the sheet", MERGED),
)
_NEW_ITEM = Q(kind=Entry.Kind.ADJUSTMENT, stock__isnull=False, reason="New")
_FROM_A_SKILL = Q(kind=Entry.Kind.PURCHASE, amount__gt=0)
EVERY_ROW = Q()


class OnMerge(Enum):
    MOVE = auto()
    DROP = auto()
    # The record that has such a row must be the one that stays.
    REFUSE = auto()


@dataclass(frozen=True)
class Rule:
    # What a page calls these rows, in the plural. With none, it does not list them.
    noun: str
    on_merge: OnMerge = OnMerge.MOVE
    # The rows that prevent deleting. The others are deleted with their record.
    history: Q | None = EVERY_ROW
    # Columns in which no two rows of one record agree. If twins' rows do, and that of the twin who
    # goes is history, the merge is refused with the `advice`. Otherwise that row is dropped.
    one_per: tuple[str, ...] = ()
    advice: str = ""
    # A column that is added to the row that stays, before the other is dropped.
    adds: str = ""
    # The lookup from a row to the characters on the other side, whom one person cannot also play.
    rivals: str = ""


Rules = Mapping[str, Rule]

_DEEDS = Rule("changes that they made")
_PROJECTS = Rule("parts in research")
_RITUALS = Rule("parts in rituals")
_MET = Rule("formulas met in duels", OnMerge.REFUSE)
_RUNNING = Rule("running duels", OnMerge.REFUSE)
_VALUES = Rule("field values", history=None)
_REVISIONS = Rule("past values of fields", history=None)
_PROPOSALS = Rule("proposed changes of fields")
_QUEUED = Rule("spends sent by a phone")

# By "app.Model.column". A game gives its own as `GamePlugin.merge_rules`.
RULES: Rules = {
    # Of a character.
    "characters.Death.character": Rule("deaths and retirements", history=None),
    "characters.Death.successor": Rule("replacements of a character"),
    "characters.Engagement.character": _RUNNING,
    "characters.Engagement.rival": _RUNNING,
    "desk.Attendance.character": Rule("check-ins"),
    "desk.Handover.character": Rule("papers handed over at the desk"),
    "desk.Succession.predecessor": Rule("check-ins"),
    "downtime.Bga.character": Rule("between-game actions"),
    "downtime.Bga.partner": Rule("lessons that others asked for"),
    "downtime.Collaborator.character": Rule(
        "parts in research", one_per=("project",), advice="Take one of them off the project."
    ),
    "downtime.Effect.character": Rule("effects of between-game actions"),
    "downtime.Project.founder": _PROJECTS,
    "downtime.Segment.character": _PROJECTS,
    "downtime.Slot.character": Rule("slots for between-game actions", history=None),
    "fields.Proposal.character": _PROPOSALS,
    "fields.Revision.character": _REVISIONS,
    "fields.Value.character": _VALUES,
    "grimoire.Sighting.character": _MET,
    "grimoire.Sighting.opponent": _MET,
    "joining.Application.character": Rule("", history=None),
    "learning.Grant.character": Rule("things learned", history=None),
    "ledger.Entry.character": Rule(
        "entries in the ledger", history=~(OPENING | _NEW_ITEM | _FROM_A_SKILL)
    ),
    "ledger.Exemption.character": Rule("curses"),
    "ledger.Stock.holder": Rule("items and other things with uses", history=None),
    "notices.Notice.character": Rule("notices", history=None),
    "outbox.QueuedSpend.character": _QUEUED,
    "paper.Printout.character": Rule("", OnMerge.DROP, history=None),
    "paper.Tally.character": Rule("tallies of a paper card", one_per=("game_day", "pool")),
    "registrations.Registration.character": Rule("registrations"),
    "rituals.Casting.leader": _RITUALS,
    "rituals.Share.character": Rule("parts in rituals", one_per=("casting",)),
    "skills.Purchase.character": Rule("ranks of skills", history=Q(is_gift=False)),
    # Of a member.
    "campaigns.AccessKey.member": Rule("", history=None),
    "campaigns.AuditRecord.actor": _DEEDS,
    "characters.Character.player": Rule("characters"),
    "characters.Death.recorded_by": _DEEDS,
    "desk.Attendance.member": Rule(
        "check-ins", one_per=("event",), advice="Undo one of the check-ins at the desk."
    ),
    "downtime.Bga.answered_by": _DEEDS,
    "downtime.Bga.assigned_to": Rule("between-game actions assigned to them"),
    "downtime.Bga.sent_by": _DEEDS,
    "downtime.Slot.earned_by": Rule("slots earned at events"),
    "fields.Proposal.author": _DEEDS,
    "fields.Proposal.player": _PROPOSALS,
    "fields.Reader.member": Rule("", OnMerge.DROP, history=None),
    "fields.Revision.approver": _DEEDS,
    "fields.Revision.author": _DEEDS,
    "fields.Revision.player": _REVISIONS,
    "fields.Value.player": _VALUES,
    "joining.Application.member": Rule("applications", history=None),
    "learning.Version.made_by": _DEEDS,
    "ledger.Entry.actor": _DEEDS,
    "ledger.Entry.player": Rule("entries in the ledger", history=~OPENING),
    "ledger.EventAward.member": Rule("awards for attending", one_per=("event", "pool")),
    "outbox.QueuedSpend.member": _QUEUED,
    "outbox.QueuedSpend.settled_by": _DEEDS,
    "mail.Message.member": Rule("", OnMerge.DROP, history=None),
    "mail.OptOut.member": Rule("", history=None),
    "matches.Action.actor": Rule("moves in matches"),
    "paper.PrintRun.made_by": _DEEDS,
    "registrations.Registration.player": Rule("registrations", history=~Q(state="withdrawn")),
    "rituals.Casting.entered_by": _DEEDS,
    "rituals.Share.agreed_by": _DEEDS,
    "skills.Purchase.made_by": _DEEDS,
}
