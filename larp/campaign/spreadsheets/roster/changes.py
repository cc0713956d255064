"""What importing a roster would do."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from larp.campaign.campaigns.models import Member
from larp.campaign.characters.models import Cabal, Character
from larp.campaign.fields.models import Field
from larp.campaign.ledger.models import Stock
from larp.campaign.spreadsheets.files import UnreadableFile
from larp.campaign.spreadsheets.plans import BadRows, Difference, Plan, RowChange
from larp.campaign.spreadsheets.roster.columns import Columns
from larp.campaign.spreadsheets.roster.lists import Item
from larp.campaign.spreadsheets.roster.questions import Question, Unanswered

# The reason in the ledger, and the source of what is learned.
SOURCE = "From the roster"


@dataclass(eq=False)
class Person:
    """A player whom the campaign has or the file adds."""

    name: str
    # None for a new one.
    member: Member | None = None
    # What the file tells them from a namesake by.
    email: str = ""
    file_id: str = ""
    first_row: int = 0
    # For the service that edits a player.
    changes: dict[str, Any] = field(default_factory=dict)


@dataclass(eq=False)
class Change(RowChange):
    """One character of a row, or a player with none, whose `name` is then empty."""

    # By the key of their target. A cell that cannot be trusted is missing.
    cells: dict[str, str]
    errors: list[str] = field(default_factory=list)
    # The errors that an answer would end.
    unanswered: list[str] = field(default_factory=list)
    # None for an NPC.
    person: Person | None = None
    # None for a new one.
    character: Character | None = None
    # For the service that adds or edits a character. A cabal may be unsaved.
    details: dict[str, Any] = field(default_factory=dict)
    # By the key of a pool: the totals that differ, and those that do not.
    totals: dict[str, int] = field(default_factory=dict)
    kept_totals: dict[str, int] = field(default_factory=dict)
    # A text, or the names of choices.
    values: list[tuple[Field, str | list[str]]] = field(default_factory=list)
    granted: list[Any] = field(default_factory=list)
    withdrawn: list[Any] = field(default_factory=list)
    raised: list[tuple[Any, int]] = field(default_factory=list)
    lowered: list[tuple[Any, int]] = field(default_factory=list)
    given: list[Item] = field(default_factory=list)
    recounted: list[tuple[Stock, int]] = field(default_factory=list)
    taken: list[Stock] = field(default_factory=list)

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)

    @property
    def player(self) -> str:
        return self.person.name if self.person else ""

    @property
    def is_new(self) -> bool:
        if self.name:
            return self.character is None
        return self.person is not None and self.person.member is None

    @property
    def title(self) -> str:
        return self.name or self.player

    @property
    def detail(self) -> str:
        return (self.player or "NPC") if self.name else "a player with no character yet"

    def note(self, column: str, old: str, new: str, loss: str = "") -> bool:
        """Show a difference, if there is one. Whatever is emptied is a loss."""
        if old != new:
            self.differences.append(Difference(column, old, new, loss or ("" if new else "erased")))
        return old != new

    def warn(self, words: str) -> None:
        self.warning = f"{self.warning} {words}".strip()

    @contextmanager
    def reading(self, column: str) -> Iterator[None]:
        """Keep a ValueError as an error of this column."""
        try:
            yield
        except ValueError as error:
            self.errors.append(f"{column}: {error}")
            if isinstance(error, Unanswered):
                self.unanswered.append(self.errors[-1])


@dataclass(kw_only=True)
class RosterPlan(Plan[Change]):
    columns: Columns
    questions: list[Question] = field(default_factory=list)
    # The errors that only editing the file, or matching its columns otherwise, can end.
    mistakes: dict[int, list[str]] = field(default_factory=dict)
    # All of these are unsaved. Cabals are also listed if their secrecy changes.
    people: list[Person] = field(default_factory=list)
    cabals: list[Cabal] = field(default_factory=list)
    new_things: list[Any] = field(default_factory=list)
    new_choices: list[tuple[Field, list[str]]] = field(default_factory=list)

    @property
    def problems(self) -> list[str]:
        return self.columns.problems

    @property
    def open_questions(self) -> list[Question]:
        return [each for each in self.questions if not each.answer]

    @property
    def additions(self) -> dict[str, list[str]]:
        """By a plural noun, the names of all else that the import adds to the campaign."""
        targets = [each for each in self.columns.used if each.is_new]
        fields = [each.field for each in targets if each.field]
        cabals = [each for each in self.cabals if each.pk is None]
        names = {
            "players": [each.name for each in self.people if each.member is None],
            "cabals (not secret)": [each.name for each in cabals if not each.is_secret],
            "secret cabals": [each.name for each in cabals if each.is_secret],
            "fields (staff only)": [each.name for each in fields if not each.is_private],
            "private fields": [each.name for each in fields if each.is_private],
            "pools (players see and spend them)": [x.heading for x in targets if x.pool],
        }
        for thing in self.new_things:
            title = f"{thing.kind}s (secret and free, until you revise them)"
            names.setdefault(title, []).append(thing.name)
        names |= {f"choices of {each.name}": new for each, new in self.new_choices if each.pk}
        return {title: each for title, each in names.items() if each}

    @property
    def has_work(self) -> bool:
        return bool(self.changes or self.additions)

    def effects(self) -> object:
        who = [
            [row and row.uuid for row in (x.character, x.person and x.person.member)]
            for x in self.changes
        ]
        fields = [each.field for each in self.columns.used if each.field]
        settings = [(each.kind, each.belongs_to, each.is_private) for each in fields]
        return [super().effects(), who, self.additions, [list(map(str, x)) for x in settings]]

    def require_no_errors(self) -> None:
        if self.problems:
            raise UnreadableFile(" ".join(self.problems))
        if questions := self.open_questions:
            raise BadRows(self.errors, questions=[question_json(each) for each in questions[:500]])
        super().require_no_errors()


def question_json(question: Question) -> dict[str, object]:
    return {
        "key": question.key,
        "text": question.text,
        "options": list(question.options),
        "suggested": question.suggested,
    }
