"""Comparing a roster's columns with the values of fields, and with players' email addresses."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from django.core.exceptions import ValidationError

from larp.base.tables import quote, tidy
from larp.campaign.campaigns.models import Member
from larp.campaign.fields import kinds
from larp.campaign.fields.access import Rights
from larp.campaign.fields.models import Choice, Field, Holder
from larp.campaign.fields.queries import Answers
from larp.campaign.spreadsheets.dates import DAY_FIRST, MONTH_FIRST, evident_order, iso_date
from larp.campaign.spreadsheets.roster.changes import Change, Person
from larp.campaign.spreadsheets.roster.lists import split_list, unquoted
from larp.campaign.spreadsheets.roster.questions import Interview, Question, Vocabulary
from larp.campaign.spreadsheets.roster.rows import checked
from larp.campaign.spreadsheets.roster.targets import Target
from larp.campaign.spreadsheets.roster.words import is_nothing, match_key, plain_number, squeezed
from larp.campaign.spreadsheets.standing import Standing

Kind = Field.Kind
# A text, or the names of choices. None leaves what is there.
Given = str | list[str] | None


class FieldComparer:
    """Whoever may not read a private value is shown none, and gives one only to a newcomer."""

    def __init__(
        self,
        standing: Standing,
        interview: Interview,
        targets: Sequence[Target],
        changes: Sequence[Change],
        *,
        is_export: bool,
    ) -> None:
        self._interview, self._changes, self._is_export = interview, changes, is_export
        self._rights = Rights(standing.viewer)
        fields = [
            x.field for x in targets if x.field and x.field.pk and self._rights.keeps(x.field)
        ]
        self._answers = Answers(fields, [*standing.characters, *standing.members])
        self._rows_of: defaultdict[Person, list[Change]] = defaultdict(list)
        for change in changes:
            if change.person:
                self._rows_of[change.person].append(change)
        self.new_choices: list[tuple[Field, list[str]]] = []
        # The headings of the private columns of which some cells are not read.
        self.withheld: dict[str, None] = {}

    def compare(self, target: Target, field: Field) -> None:
        vocabulary = Vocabulary(
            self._interview,
            target.heading,
            "choice",
            {each.name: each.name for each in field.options},
            str,
            is_remembered=not field.is_private,
        )
        # The choices of a new field are whatever its column holds.
        offered: dict[str, str] = {}

        def read(cell: str) -> Given:
            if field.has_choices:
                return self._read_choices(field, cell, vocabulary, offered)
            return self._read(target, field, cell)

        is_closed = field.pk is not None and not self._rights.keeps(field)
        for holder, rows in self._holders(target, field):
            if holder and is_closed:
                self._withhold(target, rows)
                continue
            old = self._answers.text(field, holder) if holder and field.pk else ""
            # What is stored reads as itself, even if it is "None" or "1.250".
            if (
                old
                and not field.has_choices
                and all(x.cells[target.key] == tidy(old) for x in rows)
            ):
                continue
            for change, value in _agreed(target, rows, read):
                new = value if isinstance(value, str) else ", ".join(value)
                if change.note(target.heading, tidy(old), new):
                    change.values.append((field, value))
        if names := list((offered or vocabulary.created).values()):
            self.new_choices.append((field, names))

    def compare_emails(self, target: Target) -> None:
        def read(cell: str) -> str:
            return "" if is_nothing(cell) else checked(Member, "email", cell)

        for person, every_row in self._rows_of.items():
            rows, member = [each for each in every_row if target.key in each.cells], person.member
            if member and not self._rights.reads_email(member):
                self._withhold(target, rows)
                continue
            for change, new in _agreed(target, rows, read):
                old = member.email if member else ""
                if old.casefold() != new.casefold():
                    change.note(target.heading, old, new)
                    person.changes["email"] = new
        self._warn_of_npcs(target)

    def _holders(
        self, target: Target, field: Field
    ) -> Iterator[tuple[Holder | None, list[Change]]]:
        """Each who has a cell in the column, or None for a new one, with their rows."""
        if field.belongs_to == Field.BelongsTo.CHARACTER:
            found = ((each.character, [each]) for each in self._changes if each.name)
            yield from ((who, rows) for who, rows in found if target.key in rows[0].cells)
            return
        self._warn_of_npcs(target)
        for person, every_row in self._rows_of.items():
            if rows := [each for each in every_row if target.key in each.cells]:
                yield person.member, rows

    def _warn_of_npcs(self, target: Target) -> None:
        for change in self._changes:
            if not change.person and not is_nothing(change.cells.get(target.key, "")):
                change.warn(f"{target.heading} is left out: it is a player's, and this is an NPC.")

    def _withhold(self, target: Target, rows: Sequence[Change]) -> None:
        if any(each.cells[target.key] for each in rows):
            self.withheld[target.heading] = None

    def _read_choices(
        self, field: Field, cell: str, vocabulary: Vocabulary[str], offered: dict[str, str]
    ) -> list[str]:
        if field.kind == Kind.CHOICES:
            words = split_list(cell, vocabulary.find)
            words = [word if vocabulary.find(word) else unquoted(word) for word in words]
        else:
            words = [cell] if vocabulary.find(cell) or not is_nothing(cell) else []
        if field.pk is None:
            new = [checked(Choice, "name", squeezed(word)) for word in words]
            return list(dict.fromkeys(offered.setdefault(match_key(x), x) for x in new))
        names = dict.fromkeys(filter(None, map(vocabulary.read, words)))
        known = [each.name for each in field.options if each.name in names]
        return [*known, *(name for name in names if name not in known)]

    def _read(self, target: Target, field: Field, cell: str) -> str | None:
        topic, is_text = target.heading, field.kind in kinds.LONGEST
        if not cell or (is_nothing(cell) and not (is_text and self._is_export)):
            return ""
        given: object = cell
        if field.kind == Kind.YES_NO:
            given = self._interview.yes_or_no(topic, cell, is_remembered=not field.is_private)
            if given is None:
                return None
        elif field.kind == Kind.NUMBER and not (self._is_export and "," not in cell):
            given = self._interview.ungrouped(topic, plain_number(cell)).replace(",", ".")
        elif field.kind == Kind.DATE:
            given = self._date(target, cell)
        try:
            return kinds.clean(field, given)[0]
        except ValidationError as error:
            raise ValueError(f"{quote(cell)}: {error.messages[0]}") from None

    def _date(self, target: Target, cell: str) -> str:
        def order_of(date: str) -> str | None:
            return self._interview.ask(target.heading, "dates", lambda: self._order(target, date))

        return iso_date(cell, order_of)

    def _order(self, target: Target, cell: str) -> Question:
        options = {DAY_FIRST: "The day is first", MONTH_FIRST: "The month is first"}
        suggested = evident_order(each.cells.get(target.key, "") for each in self._changes)
        text = f"in {quote(cell)}, is the day or the month first?"
        return Question(text, options, suggested, is_needed=not suggested, is_remembered=False)


def _agreed(
    target: Target, rows: Sequence[Change], read: Callable[[str], Given]
) -> Iterator[tuple[Change, Any]]:
    """The value that one holder's rows give, with the row that gives it. Any may be left empty."""
    first: tuple[Change, Given] | None = None
    faults = sum(len(each.errors) for each in rows)
    for change in rows:
        with change.reading(target.heading):
            if (value := read(change.cells[target.key])) is None:
                continue
            if first is None or (value and not first[1]):
                first = change, value
            elif value and str(value).casefold() != str(first[1]).casefold():
                raise ValueError(
                    f"{change.player} has one for all their characters, and row {first[0].row} "
                    "gives another. Make them the same, or empty one."
                )
    if first and faults == sum(len(each.errors) for each in rows):
        yield first
