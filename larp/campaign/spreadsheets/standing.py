"""The campaign as it stands, read in bulk: what a roster is compared with, and exported from."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from larp.base.tables import quote
from larp.base.validation import name_key
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character, Engagement
from larp.campaign.characters.queries import visible_characters
from larp.campaign.events.days import current_day
from larp.campaign.formulas.models import Formula
from larp.campaign.formulas.queries import visible_formulas
from larp.campaign.learning.models import Grant
from larp.campaign.ledger.balances import Balances, balances_of_all

# Well under the number of parameters that any SQLite takes in one query.
BATCH = 400
_MOST_GUESSES = 200


class Standing:
    def __init__(self, viewer: Viewer) -> None:
        viewer.require(Role.STAFF)
        self.day = current_day(viewer.campaign)
        self.characters = list(visible_characters(viewer))
        self.catalogue = Catalogue(visible_formulas(viewer))
        self._grants: defaultdict[int, set[int]] = defaultdict(set)
        grants = Grant.objects.filter(formula__campaign=viewer.campaign)
        for character, formula in grants.values_list("character", "formula"):
            self._grants[character].add(formula)
        facing = Engagement.objects.filter(rival__player=viewer.member)
        facing = facing.exclude(character__player=viewer.member)
        self._rivals = set(facing.values_list("character", flat=True))

    def learned(self, character: Character) -> list[Formula] | None:
        """The formulas beyond the common ones. None while the viewer is dueling the character."""
        if character.pk in self._rivals:
            return None
        return self.catalogue.learnable(self._grants[character.pk])

    def balances(self, characters: Sequence[Character]) -> dict[int, Balances]:
        balances: dict[int, Balances] = {}
        for start in range(0, len(characters), BATCH):
            balances |= balances_of_all(characters[start : start + BATCH], self.day)
        return balances


class Catalogue:
    """Converts the campaign's formulas to and from the text of a cell."""

    def __init__(self, formulas: Iterable[Formula]) -> None:
        self._by_pk = {formula.pk: formula for formula in formulas}
        self._by_name = {name_key(formula.name): formula for formula in self._by_pk.values()}
        self._by_word = {name_key(formula.code): formula for formula in self._by_pk.values()}
        # A name wins over another formula's code.
        self._by_word |= self._by_name
        self._guesses: dict[str, str] = {}

    def learnable(self, pks: Iterable[int]) -> list[Formula]:
        formulas = (self._by_pk[pk] for pk in pks)
        return sorted(
            (each for each in formulas if not each.is_common), key=lambda each: each.sort_key
        )

    def write(self, formulas: Iterable[Formula]) -> str:
        return "; ".join(map(self._word_for, formulas))

    def read(self, text: str) -> tuple[list[Formula], list[str]]:
        """The learnable formulas that a cell names, and an error for each word that names none."""
        words = []
        for part in re.split(r"[;\n\uff1b]", text):
            words += [part] if name_key(part) in self._by_word else re.split(r"[,|/、\uff0c]", part)
        found = {word.strip(): self._by_word.get(name_key(word)) for word in words if word.strip()}
        errors = [self._unknown(word) for word, formula in found.items() if formula is None]
        return self.learnable({formula.pk for formula in found.values() if formula}), errors

    def _word_for(self, formula: Formula) -> str:
        reads_back = ";" not in formula.name and self._by_word[name_key(formula.name)] is formula
        return formula.name if reads_back else formula.code

    def _unknown(self, word: str) -> str:
        # Guessing is slow, and a file may be wrong in every row.
        if word not in self._guesses and len(self._guesses) < _MOST_GUESSES:
            close = get_close_matches(name_key(word)[:60], self._by_name, n=1, cutoff=0.7)
            self._guesses[word] = f" Did you mean {self._by_name[close[0]]}?" if close else ""
        return f"there is no formula called {quote(word)}.{self._guesses.get(word, '')}"
