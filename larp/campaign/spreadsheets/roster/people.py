"""Which of the campaign's players and characters each row of a roster means."""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from larp.base.names import plain_name
from larp.base.tables import quote
from larp.base.validation import name_key
from larp.base.words import listed
from larp.campaign.campaigns.models import Member
from larp.campaign.characters.models import Character
from larp.campaign.fields.access import is_reader
from larp.campaign.spreadsheets.roster.changes import Change, Person
from larp.campaign.spreadsheets.roster.questions import Interview, Question
from larp.campaign.spreadsheets.roster.words import is_nothing, match_key, squeezed
from larp.campaign.spreadsheets.standing import Standing

RENAME, KEEP, NEW = "rename", "keep", "new"

# Comparing spellings is slow, and a campaign may have thousands of NPCs.
_MOST_COMPARISONS = 50_000
# What tells "Guard 2" or "Guard B" from another guard.
_COUNTER = re.compile(r"\d+|\b(?:[a-z]|[ivx]+|jr|sr)\b")
_plain = lru_cache(maxsize=10_000)(plain_name)


class Identifier:
    """Gives each change its `person` and its `character`, and shows what is renamed."""

    def __init__(self, standing: Standing, interview: Interview, *, has_players: bool) -> None:
        self._interview, self._has_players = interview, has_players
        # Whoever may not read an address must not learn it from who is matched.
        self._reads_emails = is_reader(standing.viewer)
        self._people = {each.pk: Person(each.name, each) for each in standing.members}
        self._by_id = {str(each.uuid): self._people[each.pk] for each in standing.members}
        self._called: defaultdict[str, list[Person]] = defaultdict(list)
        self._sounding: defaultdict[str, list[Person]] = defaultdict(list)
        for person in self._people.values():
            self._called[match_key(person.name)].append(person)
            self._sounding[plain_name(person.name)].append(person)
        self._characters = {str(each.uuid): each for each in standing.characters}
        self._named: defaultdict[str, list[Character]] = defaultdict(list)
        self._played: defaultdict[Person | None, list[Character]] = defaultdict(list)
        for character in standing.characters:
            self._named[match_key(character.name)].append(character)
            self._played[self._player_of(character)].append(character)
        # By a character's pk, the row that means it.
        self._claimed: dict[int, int] = {}
        # The players' names that the file has.
        self._listed: set[str] = set()
        self._comparisons = 0

    def identify(self, changes: Sequence[Change]) -> list[Change]:
        """Returns those of which it is known whom they mean."""
        for change in changes:
            self._by_character_id(change)
        lost = self._find_players([each for each in changes if each.cells.get("player")])
        found = [
            each
            for each in changes
            if each not in lost and (each.name or each.person)
            if "player" in each.cells or not self._has_players
        ]
        first_rows: dict[object, int] = {}
        for change in found:
            if change.name and not change.character:
                self._by_name(change)
            # Two names that differ by an apostrophe are two characters only if ids say so.
            key = name_key if "id" in change.cells else match_key
            who = change.person if self._has_players else change.cells.get("id")
            first = first_rows.setdefault((who, key(change.name)), change.row)
            if first != change.row and change.name:
                change.errors.append(f"{change.name} is also in row {first}. Keep one.")
        for change in found:
            with change.reading("character"):
                self._settle(change)
        return found

    def _player_of(self, character: Character) -> Person | None:
        return self._people.get(character.player_id or 0)

    def _find_players(self, changes: Sequence[Change]) -> set[Change]:
        """The surest rows go first, so that the others can follow them. Returns those left."""
        self._listed = {match_key(each.cells["player"]) for each in changes}
        kept = {(x.cells.get("player id"), match_key(x.cells["player"])) for x in changes}
        for change in changes:
            self._by_player_id(change, kept)
        for change in changes:
            if not change.person and (person := self._proven(change)):
                self._claim(change, person)
        lost = set()
        for change in sorted(changes, key=lambda x: not (_email(x) or "player id" in x.cells)):
            if not change.person:
                with change.reading("player"):
                    self._claim(change, self._likeliest(change))
            if not change.person:
                lost.add(change)
        return lost

    def _by_player_id(self, change: Change, kept: set[tuple[str | None, str]]) -> None:
        name, file_id = change.cells["player"], change.cells.get("player id", "")
        if (person := self._by_id.get(file_id)) is None:
            return
        old, new = match_key(person.name), match_key(name)
        # Another's name, or a name in only some of their rows, gives the character away.
        if old != new and (self._called[new] or (file_id, old) in kept or person.first_row):
            del change.cells["player id"]
            return
        if not person.first_row and name != squeezed(person.name):
            self._rename(change, person, name)
            if not _is_respelling(name, person.member.name if person.member else ""):
                change.warn(
                    "This renames the player, who keeps their sign-in and private details. "
                    "If it is someone else, empty “player id” in this row."
                )
        self._claim(change, person)

    def _proven(self, change: Change) -> Person | None:
        """The one of that name who has the row's address, or else its character."""
        namesakes = self._called[match_key(change.cells["player"])]
        found = [each for each in namesakes if _email(change) == self._stored_email(each) != ""]
        if len(found) != 1:
            theirs = [change.character] if change.character else self._named[match_key(change.name)]
            found = [each for each in namesakes if each in map(self._player_of, theirs)]
            found = [each for each in found if not _differ(each.file_id, _file_id(change))]
        return found[0] if len(found) == 1 else None

    def _likeliest(self, change: Change) -> Person:
        name, email, file_id = change.cells["player"], _email(change), _file_id(change)
        namesakes = [x for x in self._called[match_key(name)] if not _differ(x.file_id, file_id)]
        if not namesakes:
            return self._respelt_player(change) or Person(name)
        for person in namesakes:
            if (file_id and person.file_id == file_id) or (email and person.email == email):
                return person
        possible = [each for each in namesakes if not _differ(each.email, email)]
        if not possible:
            return Person(name)
        likely = [each for each in possible if not _differ(self._stored_email(each), email)]
        # An address that cannot be compared with the stored one may be a namesake's.
        is_unsure = email and not self._reads_emails and not possible[0].first_row
        if len(possible) == len(likely) == 1 and not is_unsure:
            return likely[0]
        options = {self._label(each): each for each in possible}
        text = f"is this the {name} who is here already?"
        if len(possible) > 1:
            text = f"{len(possible)} players are called {name}, and this row does not tell which."
        question = Question(
            text,
            {label: f"{name}, {label}" for label in options} | {NEW: f"Another {name}"},
            "" if len(likely) > 1 else self._label(likely[0]) if likely else NEW,
            is_needed=len(likely) > 1,
            is_remembered=False,
        )
        answer = self._interview.ask("player", f"{name} in row {change.row}", lambda: question)
        return options.get(answer) or Person(name)

    def _respelt_player(self, change: Change) -> Person | None:
        name = change.cells["player"]
        theirs = [change.character] if change.character else self._named[match_key(change.name)]
        playing = [each for each in map(self._player_of, theirs[:20]) if each]
        for person in (*self._sounding[plain_name(name)], *playing):
            is_absent = not person.first_row and match_key(person.name) not in self._listed
            if is_absent and _is_respelling(name, person.name):
                answer = self._ask_about_spelling("player", name, name, person.name, RENAME)
                if answer == RENAME:
                    self._rename(change, person, name)
                return None if answer == NEW else person
        return None

    def _rename(self, change: Change, person: Person, name: str) -> None:
        change.note("player", person.name, name)
        self._called[match_key(person.name)].remove(person)
        person.name = name
        person.changes |= {"name": name, "is_namesake": True}

    def _claim(self, change: Change, person: Person) -> None:
        change.person, namesakes = person, self._called[match_key(change.cells["player"])]
        if person not in namesakes:
            if namesakes and not person.member:
                change.warn(f"This adds a second player called {person.name}.")
            namesakes.append(person)
        person.first_row = person.first_row or change.row
        person.email = person.email or _email(change)
        person.file_id = person.file_id or _file_id(change)

    def _stored_email(self, person: Person) -> str:
        member: Member | None = person.member
        return member.email.casefold() if member and self._reads_emails else ""

    def _label(self, person: Person) -> str:
        if not person.member:
            return f"of row {person.first_row}"
        playing = listed(each.name for each in self._played[person][:3])
        return f"who plays {playing}" if playing else f"with no character ({person.member.uuid})"

    def _by_character_id(self, change: Change) -> None:
        if character := self._characters.get(change.cells.get("id", "")):
            if (first := self._claimed.setdefault(character.pk, change.row)) == change.row:
                change.character = character
            else:
                change.errors.append(f"id: row {first} has it too. Empty it for a new character.")

    def _by_name(self, change: Change) -> None:
        found = self._named[match_key(change.name)]
        if self._has_players:
            found = [each for each in found if self._player_of(each) is change.person]
            found = [x for x in found if x.name_key == name_key(change.name)] or found
        elif len(found) > 1:
            change.errors.append(
                f"{len(found)} characters are called {change.name}. "
                "Add a player column to say which one this is."
            )
            return
        if found and self._claimed.setdefault(found[0].pk, change.row) == change.row:
            change.character, change.name = found[0], found[0].name

    def _settle(self, change: Change) -> None:
        if change.name and not change.character and not change.errors:
            self._respelt_character(change)
        if (character := change.character) is None:
            for other in self._named[match_key(change.name)][:1] if change.name else ():
                change.warn(
                    f"{other} ({other.player or 'NPC'}) is already here, and this row adds a "
                    "namesake. If they are the same, first change the player on that character's "
                    "Edit page."
                )
            return
        if squeezed(character.name) != squeezed(change.name):
            change.note("character", character.name, change.name)
            change.details["name"] = change.name
        old = self._player_of(character)
        if not self._has_players:
            change.person = old
        elif change.person is not old:
            before = character.player_name
            after = change.player if change.player != before else f"another {before}"
            change.note("player", before, after, f"{before} loses this character" if old else "")
            change.details["player"] = change.person

    def _respelt_character(self, change: Change) -> None:
        others = self._played[change.person] if self._has_players else self._characters.values()
        for other in others:
            self._comparisons += 1
            if self._comparisons > _MOST_COMPARISONS:
                return
            if other.pk not in self._claimed and _is_respelling(change.name, other.name):
                word = f"{change.name} ({change.player})" if change.player else change.name
                # A dead character's heir may well have a like name.
                is_heir = not other.is_active and plain_name(other.name) != plain_name(change.name)
                suggested = NEW if is_heir else RENAME
                answer = self._ask_about_spelling(
                    "character", word, change.name, other.name, suggested
                )
                if answer != NEW:
                    change.character, self._claimed[other.pk] = other, change.row
                    change.name = change.name if answer == RENAME else other.name
                return

    def _ask_about_spelling(self, topic: str, word: str, new: str, old: str, suggested: str) -> str:
        question = Question(
            f"is {quote(new)} a new spelling of {quote(old)}, who is not in the file?",
            {
                RENAME: f"Yes, rename to {new}",
                KEEP: f"Yes, but keep {old}",
                NEW: f"No, a new {topic}",
            },
            suggested,
            is_remembered=False,
        )
        return self._interview.ask(topic, word, lambda: question)


def _email(change: Change) -> str:
    cell = change.cells.get("email", "")
    return "" if is_nothing(cell) else cell.casefold()


def _file_id(change: Change) -> str:
    return change.cells.get("player id", "")


def _differ(one: str, other: str) -> bool:
    return bool(one and other and one != other)


def _is_respelling(new: str, old: str) -> bool:
    new, old = _plain(new), _plain(old)
    if new == old:
        return bool(new)
    if _COUNTER.findall(new) != _COUNTER.findall(old):
        return False
    matcher = SequenceMatcher(None, new, old)
    if matcher.real_quick_ratio() < 0.8 or matcher.quick_ratio() < 0.8:
        return False
    # Only the words that differ count, or "Player One" would pass for "Player Two".
    ours, theirs = new.split(), old.split()
    rests = "".join(x for x in ours if x not in theirs), "".join(x for x in theirs if x not in ours)
    return SequenceMatcher(None, *rests).ratio() >= 0.74
