"""Choosing teams and runes. Whether a team is legal is for the rules to say."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms

from larp.arena.battles.lineups import Muster, muster
from larp.arena.battles.terms import Lineup, Terms
from larp.arena.rules import runes
from larp.arena.rules.cards import Card
from larp.arena.rules.settings import Settings
from larp.campaign.characters.models import Character


@dataclass(frozen=True)
class Squad:
    """Whose team is chosen. With no character, the fighters are ready-made."""

    character: Character | None
    heading: str
    prefix: str = ""
    # What they chose before, if they have.
    lineup: Lineup | None = None
    # If the viewer may not look into their stable, they bring its strongest.
    is_open: bool = True


class Picker:
    """One side's fields, as the page draws them."""

    def __init__(self, form: forms.Form, squad: Squad, choices: Muster) -> None:
        self.squad, self.muster = squad, choices
        self.terms, self.settings = choices.terms, choices.settings
        self.limit = self.terms.team_limit(self.settings)
        lineup = squad.lineup or self.muster.suggested()
        self.team = self._add(form, "team", list(self.muster.cards), lineup.fighters)
        self.runes = self._add(form, "runes", list(self.muster.runes), lineup.runes)

    def _add(
        self, form: forms.Form, name: str, keys: list[str], initial: tuple[str, ...]
    ) -> forms.BoundField:
        form.fields[self.squad.prefix + name] = forms.MultipleChoiceField(
            label=f"{self.squad.heading}, runes" if name == "runes" else self.squad.heading,
            choices=[(key, key) for key in keys],
            initial=list(initial),
            required=False,
            error_messages={"invalid_choice": "One that you chose is not there. Choose again."},
        )
        return form[self.squad.prefix + name]

    def fighters(self) -> Iterator[tuple[str, Card, bool]]:
        """Each fighter, and whether it is chosen. A ready-made one may be there more than once."""
        chosen = self.team.value() or []
        for key, card in self.muster.cards.items():
            copies = max(1, min(chosen.count(key), self.limit)) if self.muster.is_ready_made else 1
            yield from [(key, card, key in chosen)] * copies

    def rune_tiles(self) -> Iterator[tuple[runes.Rune, str, bool]]:
        """A tile for each copy of a rune that is held."""
        chosen = Counter(self.runes.value() or [])
        for key in self.muster.runes:
            yield runes.RUNES[key], runes.effect(key, self.settings), chosen[key] > 0
            chosen[key] -= 1

    @property
    def spent(self) -> int:
        return sum(card.points for _, card, is_chosen in self.fighters() if is_chosen)


class TeamsForm(forms.Form):
    def __init__(self, squads: list[Squad], terms: Terms, settings: Settings, data: Any) -> None:
        super().__init__(data)
        self.terms = terms
        musters = [(squad, muster(squad.character, terms, settings)) for squad in squads]
        self.pickers = [Picker(self, squad, choices) for squad, choices in musters if squad.is_open]
        self.without_fighters = [
            squad.character for squad, choices in musters if not (terms.is_draft or choices.cards)
        ]

    @property
    def lineups(self) -> list[Lineup]:
        values = self.cleaned_data
        return [
            Lineup(tuple(values[picker.team.name]), tuple(values[picker.runes.name]))
            for picker in self.pickers
        ]
