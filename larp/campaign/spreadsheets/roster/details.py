"""Comparing a character's own details with a row: caster, bones, mana, status, cabal and notes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from larp.base.names import plain_name
from larp.base.tables import quote, tidy
from larp.base.validation import name_key
from larp.campaign.characters.casters import caster_with, number_faults, numbers_used_by
from larp.campaign.characters.models import Cabal, Character, caster_labels
from larp.campaign.characters.roster import MOST_BONES_OR_MANA
from larp.campaign.ledger.models import BONES, FULL_MANA
from larp.campaign.spreadsheets.cells import on_one_line
from larp.campaign.spreadsheets.roster.changes import Change
from larp.campaign.spreadsheets.roster.questions import Interview, Question
from larp.campaign.spreadsheets.roster.rows import checked
from larp.campaign.spreadsheets.roster.totals import TotalComparer
from larp.campaign.spreadsheets.roster.words import STATUSES, is_nothing, match_key, squeezed
from larp.campaign.spreadsheets.standing import Standing

Caster, Status = Character.Caster, Character.Status

# A column, the service's name for it, and its pool.
_NUMBERS = (("bones", "bones", BONES), ("mana", "full_mana", FULL_MANA))
_NOTES = {"notes": "staff_notes", "player notes": "player_notes"}
_numbers_used_by = cache(numbers_used_by)


class DetailComparer:
    def __init__(
        self,
        standing: Standing,
        interview: Interview,
        totals: TotalComparer,
        changes: Sequence[Change],
    ) -> None:
        self._standing, self._interview, self._totals = standing, interview, totals
        self._campaign = campaign = standing.viewer.campaign
        mana = name_key(campaign.mana_term)
        self._casters = {mana: "mana", f"{mana} caster": "mana"} | {
            name_key(word): each.value for each in Caster for word in (each.value, each.label)
        }
        # By a word for a kind of caster, the numbers that any of its rows has.
        self._numbers_of: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for change in changes:
            for column, name, _ in _NUMBERS:
                if re.search("[1-9]", change.cells.get(column, "")):
                    self._numbers_of[match_key(change.cells.get("caster", ""))][name] = 1
        stored = list(campaign.cabals.all())
        self._cabals = {key(each.name): each for key in (match_key, name_key) for each in stored}
        # By a cabal's `name_key`: the first row to say whether it is secret, and what it says.
        self._secrecy: dict[str, tuple[int, bool]] = {}
        # Those to found, or whose secrecy changes.
        self.cabals: dict[str, Cabal] = {}

    def compare(self, change: Change) -> None:
        self._compare_casting(change)
        with change.reading("cabal"):
            cabal = self._compare_cabal(change)
            with change.reading("secret cabal"):
                self._compare_secrecy(change, cabal)
        with change.reading("status"):
            self._compare_status(change)
        with change.reading("may lead"):
            self._compare_leading(change)
        for column, name in _NOTES.items():
            with change.reading(column):
                if (text := change.cells.get(column)) is not None:
                    old = tidy(getattr(change.character, name, ""))
                    if change.note(column, old, checked(Character, name, text)):
                        change.details[name] = text

    def _compare_casting(self, change: Change) -> None:
        character, said, faults = change.character, None, len(change.errors)
        with change.reading("caster"):
            said = self._read_caster(change.cells.get("caster", ""))
        is_told = len(change.errors) == faults
        balances = self._standing.balances[character.pk] if character else None
        stored = {name: balances[key].total if balances else None for _, name, key in _NUMBERS}
        numbers, kept = dict[str, int](), dict[str, int]()
        for column, name, _ in _NUMBERS:
            with change.reading(column):
                number = self._totals.read(column, change.cells.get(column, ""), MOST_BONES_OR_MANA)
                if number is not None:
                    (kept if number == stored[name] else numbers)[name] = number
        old = character.caster if character else ""
        used = _numbers_used_by(old)
        caster = said or old
        if not said and (not old or any(n and name not in used for name, n in numbers.items())):
            caster = caster_with({name: stored[name] for name in used} | numbers)
        if change.note("caster", old, str(caster)):
            # A kind of caster must be given its numbers, even if they are 0.
            change.details |= {name: stored[name] or 0 for name in _numbers_used_by(caster)}
            change.details["caster"] = str(caster)
        for column, name, key in _NUMBERS:
            with change.reading(column):
                if name in numbers:
                    given = {name: numbers[name]}
                    if is_told and (fault := number_faults(self._campaign, caster, given)):
                        raise ValueError(fault[name])
                    self._totals.compare_own(change, column, key, numbers[name])
                    if caster == old and name in used:
                        change.totals[key] = numbers[name]
                    else:
                        change.details |= given
                elif name in kept and caster == old and name in used:
                    change.kept_totals[key] = kept[name]

    def _read_caster(self, cell: str) -> str | None:
        word = name_key(cell).removesuffix(".")
        if word in self._casters or is_nothing(word):
            return self._casters.get(word)
        # A form's two ticked boxes.
        ticked = {self._casters.get(part.strip()) for part in re.split("[,;/&+]| and ", word)}
        if ticked == {Caster.RITUALIST, Caster.MANA}:
            return Caster.BOTH
        numbers = self._numbers_of[match_key(cell)]
        question = Question(
            f"{quote(cell)} is not one of {', '.join(Caster.values)}.",
            caster_labels(self._campaign),
            str(caster_with(numbers) if numbers else Caster.NONE),
        )
        return self._interview.ask("caster", cell, lambda: question)

    def _compare_cabal(self, change: Change) -> Cabal | None:
        """Returns the cabal that they will be in."""
        old = self._cabals.get(name_key(change.character.cabal_name)) if change.character else None
        if "cabal" not in change.cells:
            return old
        name, cabal = checked(Cabal, "name", on_one_line(squeezed(change.cells["cabal"]))), None
        known = self._cabals.get(name_key(name)) or self._cabals.get(match_key(name))
        # An export says whether a cabal is secret, even one that is called "None".
        is_meant = "id" in change.cells and change.cells.get("secret cabal") and (known or not old)
        if name and (is_meant or not is_nothing(name)):
            cabal = known or self._found(name)
        if change.note("cabal", old.name if old else "", cabal.name if cabal else ""):
            change.details["cabal"] = cabal
        return cabal

    def _found(self, name: str) -> Cabal:
        cabal = Cabal(campaign=self._campaign, name=name, name_key=name_key(name))
        self._cabals[match_key(name)] = self.cabals[cabal.name_key] = cabal
        return cabal

    def _compare_secrecy(self, change: Change, cabal: Cabal | None) -> None:
        cell = change.cells.get("secret cabal", "")
        if cabal is None or is_nothing(cell):
            return
        if (is_secret := self._interview.yes_or_no("secret cabal", cell)) is None:
            return
        row, said = self._secrecy.setdefault(cabal.name_key, (change.row, is_secret))
        if said != is_secret:
            raise ValueError(
                f"row {row} says otherwise of {cabal}. Make them the same, or empty one."
            )
        if is_secret != cabal.is_secret:
            old = _yes_or_no(cabal.is_secret) if cabal.pk else ""
            loss = "" if is_secret else f"{cabal} is shown to everyone"
            change.note("secret cabal", old, _yes_or_no(is_secret), loss)
            cabal.is_secret, self.cabals[cabal.name_key] = is_secret, cabal

    def _compare_status(self, change: Change) -> None:
        if is_nothing(cell := change.cells.get("status", "")):
            return
        text = f"{quote(cell)} is not one of {', '.join(Status.values)}."
        new = STATUSES.get(plain_name(cell)) or self._interview.ask(
            "status", cell, lambda: Question(text, dict(Status.choices))
        )
        old = change.character.status if change.character else ""
        if change.note("status", old, new, "no longer dead" if old == Status.DEAD else ""):
            change.details["status"] = new

    def _compare_leading(self, change: Change) -> None:
        cell = change.cells.get("may lead", "")
        new = None if is_nothing(cell) else self._interview.yes_or_no("may lead", cell)
        if new not in (None, change.character.may_lead if change.character else True):
            change.note(
                "may lead", _yes_or_no(not new) if change.character else "", _yes_or_no(new)
            )
            change.details["may_lead"] = new


def _yes_or_no(answer: object) -> str:
    return "yes" if answer else "no"
