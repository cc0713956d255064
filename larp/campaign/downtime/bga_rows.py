"""Reading one row of a spreadsheet as a BGA: whom and what it names, and whether it is new."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, TypeVar

from larp.base.refusals import Refusal
from larp.base.tables import Column, Record, quote
from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.downtime.access import acting_for
from larp.campaign.downtime.bgas import check_sendable
from larp.campaign.downtime.models import Bga, Project, Slot
from larp.campaign.downtime.projects import plan_project, projects_of
from larp.campaign.downtime.slots import last_event, slot_for
from larp.campaign.learning.models import KINDS, Learnable, model_of
from larp.campaign.learning.queries import readable
from larp.campaign.spreadsheets.files import DASHES
from larp.campaign.spreadsheets.roster.words import match_key

COLUMNS = (
    Column("character", ("character name", "pc"), is_required=True),
    Column("player", ("player name",)),
    Column("kind", ("type", "category", "bga type", "action type"), is_required=True),
    Column("text", ("details", "description", "action", "question", "bga"), is_required=True),
    Column("formula", ("project", "summon", "subject", "ritual", "spell", "skill")),
    Column("partner", ("with", "teacher or pupil")),
    Column("event"),
)
_KINDS = {match_key(word): kind.value for kind in Bga.Kind for word in (kind, kind.label)}
_KINDS |= {"teaching": "teach", "learning": "learn", "crafting": "craft", "question": "lore"}
_ANY_KIND = "formula, ritual, spell or skill"

# Terminal colours and stray control codes. PostgreSQL cannot even store a NUL.
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f]")

Named = TypeVar("Named")


class RowPlanner:
    """Works out what each row would send, given the rows before it. It only reads."""

    def __init__(self, viewer: Viewer) -> None:
        viewer.require(Role.STAFF)
        self.viewer, campaign = viewer, viewer.campaign
        characters = campaign.characters.exclude(player=None).select_related("player")
        self.characters = _index(characters, lambda each: [each.name])
        things = (each for kind in KINDS for each in readable(viewer, model_of(kind)))
        self.subjects = _index(things, _names_of)
        self.events = _index(campaign.events.all(), lambda each: [each.name])
        self.acting_for = cache(partial(acting_for, viewer))
        # Lists, since three BGAs on one project may well read alike.
        self.here: dict[tuple[int, str], list[Bga]] = {}
        # By row, what was taken to be here already though the row names no event.
        self.presumed: dict[int, Bga] = {}
        # By a character's pk: the slots that earlier rows take, and the projects that they start.
        self.taken: defaultdict[int, list[int]] = defaultdict(list)
        self.started: defaultdict[int, list[Project]] = defaultdict(list)
        sent = Bga.objects.filter(character__campaign=campaign, revision__gt=0)
        for bga in sent.select_related("project"):
            key = bga.import_key or _key(bga.kind, bga.text, bga.partner_id)
            self.here.setdefault((bga.character_id, key), []).append(bga)

    def plan(self, record: Record) -> tuple[Bga, Slot] | None:
        """The row's unsaved BGA and its slot, or None if it is here already. Raises a Refusal."""
        if record.faults:
            raise Refusal("bad_row", " ".join(record.faults))
        cells = {column.name: _plain(record.cells.get(column.name, "")) for column in COLUMNS}
        character = self._character(cells["character"], cells["player"], "character")
        self.acting_for(character.uuid)
        kind = _KINDS.get(match_key(cells["kind"]).rstrip("."))
        if kind is None:
            raise _fault("kind", f"{quote(cells['kind'])} is not one of {', '.join(Bga.Kind)}.")
        event = _one(self.events, cells["event"], "event") if cells["event"] else None
        is_lesson = kind in (Bga.Kind.TEACH, Bga.Kind.LEARN)
        partner = self._character(cells["partner"], "", "partner") if is_lesson else None
        key = _key(kind, cells["text"], partner.pk if partner else None)
        if known := self._claim(character, key, event, cells["formula"]):
            if event is None:
                self.presumed[record.row] = known
            return None
        contents: dict[str, Any] = {"kind": kind, "text": cells["text"], "partner": partner}
        if kind == Bga.Kind.RESEARCH:
            contents["project"] = self._project(character, cells["formula"])
        elif is_lesson and cells["formula"]:
            contents["subject"] = _one(self.subjects, cells["formula"], "formula", _ANY_KIND)
        bga = Bga(character=character, import_key=key)
        check_sendable(self.viewer, bga, contents)
        slot = slot_for(self.viewer, character, event, self.taken[character.pk])
        self.taken[character.pk].append(slot.pk)
        if bga.project and not bga.project.pk and bga.project not in self.started[character.pk]:
            self.started[character.pk].append(bga.project)
        return bga, slot

    def doubts(self) -> dict[int, str]:
        """The rows that match an earlier event's BGA, yet may be new. Ask after the last row.

        A file that has grown since that event would hold all that was imported for it.
        """
        last = last_event(self.viewer.campaign)
        lacking = {bga.event_id for each in self.here.values() for bga in each if bga.import_key}
        grown = {bga.event_id for bga in self.presumed.values() if bga.import_key} - lacking
        free = last.slots.filter(bga=None) if last else Slot.objects.none()
        may_send = {
            who for pk, who in free.values_list("pk", "character") if pk not in self.taken[who]
        }
        return {
            row: f"event: {bga.character} sent the same for {bga.event}. "
            "Say in an event column which event this row is for."
            for row, bga in self.presumed.items()
            if last and bga.event_id not in (None, last.pk, *grown) and bga.character_id in may_send
        }

    def _claim(
        self, character: Character, key: str, event: Event | None, formula: str
    ) -> Bga | None:
        """Find the BGA that the row is, if it is here already and no earlier row has matched it."""
        alike = self.here.get((character.pk, key), [])
        named = self.subjects.get(match_key(formula), [])
        for bga in alike:
            if (event is None or bga.event_id == event.pk) and not _aims_elsewhere(
                bga, named, formula
            ):
                alike.remove(bga)
                return bga
        return None

    def _character(self, name: str, player: str, column: str) -> Character:
        found = self.characters.get(match_key(name), [])
        if found and player:
            found = [each for each in found if match_key(str(each.player)) == match_key(player)]
            if not found:
                raise _fault("player", f"{quote(player)} does not play {quote(name)}.")
        found = [each for each in found if each.is_active] or found
        return _one({match_key(name): found}, name, column, "player's character")

    def _project(self, character: Character, name: str) -> Project:
        under_way = [*projects_of(character).select_related(*KINDS), *self.started[character.pk]]
        if not name and len(under_way) == 1:
            return under_way[0]
        named = _index(under_way, _names_of_project)
        if not name or match_key(name) in named:
            return _one(named, name, "formula", "project")
        subject = _one(self.subjects, name, "formula", f"project, {_ANY_KIND}")
        return plan_project(self.viewer, character, subject)


def _aims_elsewhere(bga: Bga, named: list[Learnable], cell: str) -> bool:
    """Whether a row names one thing and the BGA another. A rewritten BGA may have strayed."""
    if bga.revision > 1 or (bga.project and match_key(bga.project.name) == match_key(cell)):
        return False
    aim = (bga.project or bga).subject_key
    return bool(named and aim) and aim not in [(each.kind, each.pk) for each in named]


def _names_of_project(project: Project) -> list[str]:
    return [project.name, *(_names_of(project.subject) if project.subject else [])]


def _names_of(thing: Learnable) -> list[str]:
    return [thing.name, thing.reference]


def _index(rows: Iterable[Named], names: Callable[[Named], list[str]]) -> dict[str, list[Named]]:
    index: dict[str, list[Named]] = {}
    for row in rows:
        for key in {match_key(name) for name in names(row) if name}:
            index.setdefault(key, []).append(row)
    return index


def _one(index: dict[str, list[Named]], name: str, column: str, noun: str = "") -> Named:
    found = index.get(match_key(name), [])
    if len(found) == 1:
        return found[0]
    if not name:
        raise _fault(column, f"Name the {noun or column}.")
    count = "More than one" if found else "No"
    raise _fault(column, f"{count} {noun or column} is called {quote(name)}.")


def _plain(cell: str) -> str:
    return "" if cell in DASHES else _CONTROLS.sub("", cell)


def _fault(column: str, message: str) -> Refusal:
    return Refusal("bad_row", f"{column}: {message}")


def _key(kind: str, text: str, partner_id: int | None) -> str:
    """A key made of the words alone, since a spreadsheet may curl quote marks between imports."""
    values = [kind, re.findall(r"\w+", match_key(text)), partner_id]
    return hashlib.sha256(ascii(values).encode()).hexdigest()
