"""A battle's terms, who is to fight it, and their teams and runes.

Whether a team is legal is for the rules to say.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms

from larp.arena.battles.lineups import Muster, muster
from larp.arena.battles.models import LONGEST_GUEST_NAME, Battle
from larp.arena.battles.queries import fielders
from larp.arena.battles.terms import Lineup, Terms
from larp.arena.rules import modes, runes
from larp.arena.rules.boards import boards
from larp.arena.rules.cards import Card
from larp.arena.rules.settings import MOST_BUDGET, Settings
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.turnout import put_expected_first
from larp.campaign.matches.invitations import opponents
from larp.campaign.web.forms import Values, uuid_choice_field

COMPUTER, PHONES, SHARED, GUEST, SEATED = "computer", "phones", "shared", "guest", "seated"
_WAYS = {
    COMPUTER: ("The computer", "Starts at once."),
    PHONES: ("Another player", "Each of you on your own phone."),
    SHARED: ("Another player, on this device", "They accept once, from their own sign-in."),
    GUEST: ("A guest, on this device", "They borrow a team. Nobody earns anything."),
    SEATED: ("Seat two characters", "As referee, for players who have no phone."),
}


def terms_values(terms: Terms) -> Values:
    teams = "draft" if terms.is_draft else "own"
    named = {"rules": terms.rules, "mode": terms.mode, "board": terms.board}
    return named | {"budget": terms.budget, "teams": teams}


class TermsForm(forms.Form):
    rules = forms.ChoiceField(label="Rules", choices=modes.RULES)
    mode = forms.ChoiceField(label="Mode", choices=modes.MODES)
    board = forms.ChoiceField(label="Board")
    teams = forms.ChoiceField(label="Teams", choices={"own": "Our own", "draft": "A draft"})
    budget = forms.IntegerField(
        label="Points for each side",
        help_text="A Bogle costs its level.",
        min_value=1,
        max_value=MOST_BUDGET,
    )

    def __init__(self, settings: Settings, data: Any, initial: Values) -> None:
        super().__init__(data, initial=initial)
        self.settings = settings
        self.boards = boards(settings)
        self.goals = [(key, name, modes.goal(key, settings)) for key, name in modes.MODES.items()]
        names = {key: board.name for key, board in self.boards.items()}
        self.fields["board"].choices = names  # type: ignore[attr-defined]

    @property
    def terms(self) -> Terms:
        values = self.cleaned_data
        named = {name: values[name] for name in ("rules", "mode", "board", "budget")}
        return Terms(**named, is_draft=values["teams"] == "draft")


class ChallengeTermsForm(TermsForm):
    is_shared = forms.BooleanField(
        label="Play on one device",
        help_text="Either player's sign-in can then move both teams.",
        required=False,
    )


class PlanForm(TermsForm):
    """The first of two pages. It writes nothing, so its answers travel in the address."""

    way = forms.ChoiceField(label="Against")
    guest_name = forms.CharField(
        label="The guest's name", max_length=LONGEST_GUEST_NAME, required=False
    )

    def __init__(self, viewer: Viewer, settings: Settings, asked: Values, *, bind: bool) -> None:
        own = fielders(viewer)
        usual = own.filter(player=viewer.member).first()
        self.has_character = usual is not None or own.exists()
        values = terms_values(Terms().settled(settings))
        values |= {"way": COMPUTER, "character": usual.uuid if usual else ""} | asked
        super().__init__(settings, values if bind else None, values)
        self.ways = {
            way: words
            for way, words in _WAYS.items()
            if (way != SEATED or viewer.is_referee)
            and (self.has_character or way not in (PHONES, SHARED))
        }
        self.fields["way"].choices = [(way, way) for way in self.ways]  # type: ignore[attr-defined]
        self.fields["character"] = uuid_choice_field(
            own,
            label="Your team",
            empty_label="Borrowed fighters, who earn nothing",
            required=False,
        )
        rivals = opponents(viewer)
        self.fields["opponent"] = uuid_choice_field(rivals, label="Opponent", required=False)
        if viewer.is_referee:
            self.fields["first"] = uuid_choice_field(rivals, label="Challenger", required=False)
        menus = (self.fields[name] for name in ("opponent", "first") if name in self.fields)
        put_expected_first(viewer, *menus)

    def clean(self) -> None:
        values = self.cleaned_data
        way = values.get("way")
        if way not in (PHONES, SHARED, SEATED):
            return
        pair = ("first" if way == SEATED else "character", "opponent")
        for name in pair:
            if name not in self.errors and not values[name]:
                self.add_error(name, "Choose a character.")
        if not self.errors and values[pair[0]] == values[pair[1]]:
            self.add_error("opponent", "Choose two different characters.")

    @property
    def answers(self) -> dict[str, str]:
        return {name: str(self.data[name]) for name in self.fields if name in self.data}


def rematch_values(viewer: Viewer, battle: Battle) -> Values:
    """The same terms and rivals, from the viewer's side."""
    own = set(fielders(viewer))
    first, second = sorted(battle.sides, key=lambda seat: seat.character not in own)
    values = terms_values(battle.terms) | {"way": battle.way}
    if first.character is None:
        values["character"] = ""
    elif first.character in own:
        values["character"] = first.character.uuid
    elif second.character and viewer.is_referee:
        values |= {"way": SEATED, "first": first.character.uuid}
    if second.character:
        values["opponent"] = second.character.uuid
    if battle.way == GUEST:
        values["guest_name"] = second.name
    return values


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
