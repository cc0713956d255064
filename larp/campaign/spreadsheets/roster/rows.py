"""From a roster's rows to the characters and players that they are about."""

import re
from collections.abc import Iterator

from django.core.exceptions import ValidationError
from django.db.models import Model

from larp.base.names import plain_name
from larp.base.tables import WHOLE_ROW, GridRow, left_out, quote
from larp.campaign.campaigns.models import Member
from larp.campaign.characters.models import Character
from larp.campaign.spreadsheets.cells import on_one_line
from larp.campaign.spreadsheets.roster.changes import Change
from larp.campaign.spreadsheets.roster.columns import JOINTS, Columns
from larp.campaign.spreadsheets.roster.questions import Interview, Question
from larp.campaign.spreadsheets.roster.words import is_id, is_nothing, match_key, squeezed
from larp.campaign.spreadsheets.standing import Standing

_BETWEEN_NAMES = re.compile("[,;\n]")
_MOST_IN_A_CELL = 20


def checked(model: type[Model], name: str, text: str) -> str:
    """The text, if that field of the model takes it. Raises ValueError."""
    if "\0" in text:
        raise ValueError("this holds a null character. Type the cell again.")
    try:
        model._meta.get_field(name).run_validators(text)  # type: ignore[union-attr]
    except ValidationError as error:
        raise ValueError(f"{quote(text)}: {error.messages[0]}") from None
    return text


class RowReader:
    """Reads the names in each row. `cells["player"]` is then the player's, or "" for an NPC."""

    def __init__(self, columns: Columns, standing: Standing, interview: Interview) -> None:
        self._interview = interview
        self._columns = [(each, columns.of(each.key)) for each in columns.used]
        self._is_plural = any(
            plain_name(x.heading) == "characters" for x in columns.of("character")
        )
        self._characters = {match_key(each.name) for each in standing.characters}
        self._players = {str(each.uuid): match_key(each.name) for each in standing.members}
        self.notices: list[str] = []

    def read(self, rows: list[GridRow]) -> Iterator[Change]:
        nameless = []
        for row in rows:
            change = self._cells(row)
            if change.errors or change.name or not all(map(is_nothing, change.cells.values())):
                yield from self._characters_of(change)
            else:
                nameless.append(row.number)
        if nameless:
            self.notices.append(left_out(nameless, "no character or player is named there"))

    def _cells(self, row: GridRow) -> Change:
        change = Change(row.number, "", {})
        if WHOLE_ROW in row.faults:
            change.errors.append(row.faults[WHOLE_ROW])
        for target, columns in self._columns:
            if faults := [row.faults[x.index] for x in columns if x.index in row.faults]:
                change.errors += [f"{target.heading}: {fault}" for fault in faults]
            elif len(columns) == 1:
                change.cells[target.key] = row.cells[columns[0].index]
            else:
                parts = (row.cells[each.index] for each in columns)
                joint = JOINTS[target.key]
                change.cells[target.key] = joint.join(x for x in parts if not is_nothing(x))
        cells = change.cells
        for key in ("id", "player id"):
            if is_nothing(cells.get(key, "")):
                cells.pop(key, None)
            elif not is_id(cells[key]):
                change.errors.append(f"{key}: {quote(cells.pop(key))} is not from an export.")
            else:
                cells[key] = cells[key].lower()
        if "player" in cells:
            name = on_one_line(squeezed(cells.pop("player")))
            key = match_key(name)
            # An export gives the id of a player who really has such a name.
            is_meant = "player id" in cells and self._players.get(cells["player id"], key) == key
            with change.reading("player"):
                is_npc = (is_nothing(key) or key == "npc") and not is_meant
                cells["player"] = "" if is_npc else checked(Member, "name", name)
        name = cells.get("character", "")
        if is_nothing(name) and "id" not in cells and match_key(name) not in self._characters:
            name = ""
        change.name = squeezed(name)
        return change

    def _characters_of(self, change: Change) -> list[Change]:
        names = [change.name]
        with change.reading("character"):
            is_of_player = change.cells.get("player") and "id" not in change.cells
            if not (change.name or is_of_player) and "character" in change.cells:
                raise ValueError("this row needs a character's name.")
            names = [checked(Character, "name", on_one_line(x)) for x in self._split(change)]
        if len(names) == 1:
            change.name = names[0]
            return [change]
        return [Change(change.row, name, change.cells, [*change.errors]) for name in names]

    def _split(self, change: Change) -> list[str]:
        cell = change.name
        names = [name for part in _BETWEEN_NAMES.split(cell) if (name := part.strip())]
        is_one = "id" in change.cells or match_key(cell) in self._characters
        if is_one or not 1 < len(names) <= _MOST_IN_A_CELL:
            return [cell]
        is_list = self._is_plural or all(match_key(name) in self._characters for name in names)
        question = Question(
            f"{quote(cell)} could be one name or a list.",
            {"several": f"{len(names)} characters", "one": "One character"},
            "several" if is_list else "one",
            is_needed=is_list or "\n" in cell,
        )
        is_split = self._interview.ask("character", cell, lambda: question) == "several"
        return names if is_split else [cell]
