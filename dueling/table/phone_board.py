"""A duel as a referee's phone stores it: plain JSON, which the page hands in with each call."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from dueling import rules
from dueling.rules.record import MOST_CORRECTIONS
from dueling.table import changes
from dueling.table.board import Board, Illegal, MissingFormula
from dueling.table.kinds import POSITION, RESULT
from dueling.table.lines import MOST_ACTIONS, shared_length
from dueling.table.shown import shown_by
from dueling.table.snapshot import Snapshot
from larp.base.refusals import Conflict
from larp.campaign.matches.steps import UNDO, Step, Steps

Json = dict[str, Any]

MAY_HAVE_IT = "This phone lacks the whole hand, so if they have that card, enter it."


class PhoneBoard(Board):
    """`stored` has the duel's `id`, `white`, `black`, `settings`, `log` and `revision`.

    It `has_hands` if the settings are the site's own. Otherwise they hold the common formulas
    and what was entered from printed cards. `site` is the site's copy, if that is still to be
    taken in.
    """

    def __init__(self, stored: Mapping[str, Any], referee: str) -> None:
        log = Steps(_read_row(number, row) for number, row in enumerate(stored["log"]))
        super().__init__(stored["id"], stored["settings"], log)
        self.stored = stored
        self.referee = referee
        self.revision: int = stored["revision"]
        self.has_hands: bool = stored.get("has_hands", False)
        self.is_changed = False
        if stored.get("site"):
            self._follow_site(stored["site"])

    def try_action(self, text: str) -> tuple[rules.Action, Snapshot]:
        try:
            return super().try_action(text)
        except MissingFormula as refusal:
            # Or the referee would tell a duelist that they lack a formula which they have.
            if self.has_hands:
                raise
            message = f"{refusal.message} {MAY_HAVE_IT}"
            raise Illegal(refusal.code, message, squares=refusal.squares) from refusal

    def record(self, change: changes.Change) -> None:
        standing = self.log.standing
        positions = sum(step.kind == POSITION for step in standing)
        # The last place is kept for a result.
        if len(standing) >= MOST_ACTIONS + (change.kind == RESULT):
            message = f"A duel out of range has at most {MOST_ACTIONS:,} actions. Give a ruling."
            raise Conflict("too_long", message)
        if change.kind == POSITION and positions >= MOST_CORRECTIONS:
            raise Conflict("too_long", f"A position is set up at most {MOST_CORRECTIONS} times.")
        self.append(change.kind, change.data, change.snapshot.to_json())
        self.revision += 1

    def take_back(self) -> None:
        self.log.require_undoable()
        self._undo()
        self.revision += 1

    def append(
        self, kind: str, data: Mapping[str, object], effects: Json, *, is_aside: bool = False
    ) -> None:
        at = datetime.now(UTC).isoformat()
        row = {"kind": kind, "is_aside": is_aside, "actor": self.referee, "at": at}
        self._take_in(row | {"data": data, "effects": effects})

    def use_settings(self, settings: Json) -> None:
        self.settings, self.is_changed = settings, True
        vars(self).pop("setup", None)

    def to_json(self) -> Json:
        """What to store in place of `stored`. The `summary` lets a page list and send it."""
        now, standing = self.now, self.log.standing
        return {
            **self.stored,
            "settings": self.settings,
            "has_hands": self.has_hands,
            "log": [_write_row(step) for step in self.log.actions],
            "revision": self.revision,
            "site": None,
            "summary": {
                "situation": now.situation,
                "ended_at": standing[-1].at if now.is_over else None,
                "shown": {side: sorted(each) for side, each in shown_by(self.log.actions).items()},
                "steps": [{"kind": step.kind, "data": step.data} for step in standing[1:]],
            },
        }

    def _undo(self) -> None:
        text = changes.describe_take_back(self)
        self.append(UNDO, {"number": self.log.standing[-1].number}, {"text": text})

    def _take_in(self, row: Mapping[str, Any]) -> None:
        self.log.take_in(_read_row(self.log.number + 1, _packed(row)))
        self.is_changed = True

    def _follow_site(self, site: Mapping[str, Any]) -> None:
        """Take the site's hands and moves. The page passes them only if nothing is unsent."""
        # What was taken back may name a card that the site never had.
        cards = {**(self.settings or {}).get("cards", {}), **site["settings"]["cards"]}
        self.use_settings(site["settings"] | {"cards": cards})
        self.has_hands = True
        rows = site["log"]
        if self.log.actions:
            theirs = Steps(_read_row(row["number"], _packed(row)) for row in rows).standing
            shared = shared_length(_as_asked(self.log.standing), _as_asked(theirs))
            while len(self.log.standing) > max(shared, 1):
                self._undo()
            rows = [rows[step.number] for step in theirs[max(shared, 1) :]]
        for row in rows:
            self._take_in(row)


def _as_asked(steps: list[Step]) -> list[tuple[str, Any]]:
    return [(step.kind, step.data) for step in steps]


def _packed(row: Mapping[str, Any]) -> Json:
    """A row with its JSON as text, since a call reads few of them."""
    texts = {name: json.dumps(row[name]) for name in ("data", "effects")}
    return {**row, **texts, "text": row["effects"].get("text")}


def _read_row(number: int, row: Mapping[str, Any]) -> Step:
    return Step(
        number=number,
        kind=row["kind"],
        is_aside=row["is_aside"],
        actor_id=0,
        actor_name=row["actor"],
        at=datetime.fromisoformat(row["at"]),
        text=row["text"],
        raw_data=row["data"],
        raw_effects=row["effects"],
    )


def _write_row(step: Step) -> Json:
    return {
        "kind": step.kind,
        "is_aside": step.is_aside,
        "actor": step.actor_name,
        "at": step.at,
        "text": step.text,
        "data": step.raw_data,
        "effects": step.raw_effects,
    }
