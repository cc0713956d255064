"""What only a person can say about a roster, such as what "Celestial" means."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches
from typing import Generic, TypeVar

from larp.base.names import plain_name
from larp.base.refusals import Invalid
from larp.base.tables import parse_whole_number, quote
from larp.base.validation import check_line, name_key
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.spreadsheets.cells import read_yes_or_no
from larp.campaign.spreadsheets.files import Options
from larp.campaign.spreadsheets.memory import memory_key, recall
from larp.campaign.spreadsheets.models import RememberedMatch
from larp.campaign.spreadsheets.roster.words import match_key, squeezed

T = TypeVar("T")

CREATE, LEAVE_OUT = "create", "leave out"

_LONGEST_NAME = 80
# Guessing is slow, and a file may be wrong in every row.
_MOST_GUESSES = 200
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,. \xa0\u202f'])[0-9]{3}(\1[0-9]{3})*")


class Unanswered(ValueError):
    """A cell cannot be read until a question is answered."""


@dataclass
class Question:
    # A sentence that follows "Column: ".
    text: str
    # Each answer, with its label.
    options: Mapping[str, str]
    suggested: str = ""
    # If not, a command goes on with the suggestion, and the page does not put it first.
    is_needed: bool = True
    is_remembered: bool = True
    topic: str = ""
    word: str = ""
    answer: str = ""
    # Whether the campaign remembered the answer.
    is_recalled: bool = False

    @property
    def key(self) -> str:
        return f"{self.topic}: {self.word}"


class Interview:
    """The questions that one roster raises. Each is asked once, however many rows raise it."""

    def __init__(self, viewer: Viewer, options: Options) -> None:
        self.questions: dict[tuple[str, str], Question] = {}
        self._options = options
        self._given = {_key(key): answer for key, answer in options.answers.items()}
        self._remembered = recall(viewer.campaign, RememberedMatch.Kind.WORD)

    def ask(self, topic: str, word: str, word_it: Callable[[], Question]) -> str:
        """The answer: as given, else as remembered, else as suggested. Raises Unanswered."""
        if (question := self.questions.get((topic, match_key(word)))) is None:
            question = self.questions[topic, match_key(word)] = word_it()
            question.topic, question.word = topic, " ".join(word.split())
            self._answer(question)
        if not question.answer:
            raise Unanswered(question.text)
        return question.answer

    def yes_or_no(self, topic: str, cell: str, *, is_remembered: bool = True) -> bool | None:
        try:
            return read_yes_or_no(cell)
        except ValueError as error:
            options = {"yes": "Yes", "no": "No", LEAVE_OUT: "Leave it out"}
            question = Question(str(error), options, is_remembered=is_remembered)
        return {"yes": True, "no": False}.get(self.ask(topic, cell, lambda: question))

    def ungrouped(self, topic: str, cell: str) -> str:
        """The number without the marks between its thousands. Of "1,250" it must ask."""
        if not (found := _GROUPED.fullmatch(cell)):
            return cell
        digits, mark = re.sub("[^0-9]", "", cell), found[1]
        if mark not in ",." or found[2]:
            return digits
        decimal = cell.replace(",", ".").rstrip("0").rstrip(".")
        question = Question(
            f"{quote(cell)} could be thousands or decimals.",
            {"thousands": f"Thousands: {digits}", "decimals": f"Decimals: {decimal}"},
            "thousands",
        )
        answer = self.ask(topic, "comma" if mark == "," else "point", lambda: question)
        return digits if answer == "thousands" else decimal

    def whole_number(self, topic: str, cell: str) -> int:
        return parse_whole_number(self.ungrouped(topic, cell))

    def _answer(self, question: Question) -> None:
        if (given := self._given.get(_key(question.key))) is not None:
            question.answer = _option(question, given)
            if not question.answer:
                question.text += f" {quote(given)} is not an answer to that."
            return
        if question.is_remembered:
            question.answer = _option(question, self._remembered.get(memory_key(question.key), ""))
            question.is_recalled = bool(question.answer)
        creates = self._options.create_missing and question.suggested == CREATE
        if creates or self._options.takes_suggestions or not question.is_needed:
            question.answer = question.answer or question.suggested


class Vocabulary(Generic[T]):
    """The things of one kind, by name. Of any other word it asks what is meant."""

    def __init__(
        self,
        interview: Interview,
        topic: str,
        noun: str,
        things: Mapping[str, T],
        make: Callable[[str], T] | None = None,
        *,
        is_remembered: bool = True,
    ) -> None:
        self._interview, self._topic, self._noun = interview, topic, noun
        self._things, self._make, self._is_remembered = things, make, is_remembered
        self._by_key = {key(name): x for key in (match_key, name_key) for name, x in things.items()}
        self._by_plain = {plain_name(name): name for name in things}
        self._options = {CREATE: f"Create this {noun}"} if make else {}
        self._options |= {LEAVE_OUT: "Leave it out"}
        self._options |= {name: f"It is {name}" for name in things if name not in self._options}
        self._guesses = 0
        # Unsaved, by `match_key`.
        self.created: dict[str, T] = {}

    def add_alias(self, word: str, thing: T) -> None:
        self._by_key.setdefault(name_key(word), thing)

    def find(self, word: str) -> T | None:
        return self._by_key.get(name_key(word)) or self._by_key.get(match_key(word))

    def read(self, word: str) -> T | None:
        """What a word means, or None if it is left out. Raises ValueError."""
        if (known := self.find(word)) is not None:
            return known
        answer = self._interview.ask(self._topic, word, lambda: self._question(word))
        if answer == LEAVE_OUT:
            return None
        if not (answer == CREATE and self._make):
            return self._things[answer]
        if match_key(word) not in self.created:
            try:
                check_line("name", squeezed(word), _LONGEST_NAME)
            except Invalid as refusal:
                raise ValueError(f"{quote(word)}: {refusal.fields['name'][0]}") from None
            self.created[match_key(word)] = self._make(squeezed(word))
        return self.created[match_key(word)]

    def _question(self, word: str) -> Question:
        text, suggested = (
            f"there is no {self._noun} called {quote(word)}.",
            CREATE * bool(self._make),
        )
        self._guesses += 1
        plain = plain_name(word)[:_LONGEST_NAME]
        names = self._by_plain if self._guesses <= _MOST_GUESSES else {}
        for close in get_close_matches(plain, names, n=1, cutoff=0.7):
            # "Lore: Mystery" is more likely a skill of its own than a slip for "Lore: History".
            if not self._make or SequenceMatcher(None, plain, close).ratio() >= 0.87:
                suggested = names[close]
                text += f" Did you mean {suggested}?"
        return Question(text, self._options, suggested, is_remembered=self._is_remembered)


def _key(text: str) -> str:
    return match_key(text).replace(" ", "")


def _option(question: Question, answer: str) -> str:
    if not answer or answer in question.options:
        return answer
    return next((each for each in question.options if match_key(each) == match_key(answer)), "")
