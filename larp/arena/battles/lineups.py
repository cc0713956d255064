"""What a side may bring, and turning its choice into the rules' own team."""

from collections import Counter
from dataclasses import dataclass

from django.utils.text import slugify

from larp.arena.battles.terms import Lineup, Terms
from larp.arena.rules import bogles, classic
from larp.arena.rules.cards import Card
from larp.arena.rules.runes import RUNES
from larp.arena.rules.settings import Settings
from larp.arena.rules.state import Team
from larp.arena.rules.teams import check_team, home_size
from larp.arena.stables.collection import collection_of
from larp.base.refusals import Invalid
from larp.base.tabletop.illegal import Illegal
from larp.campaign.characters.models import Character

_USUAL_LEVEL = 2


@dataclass(frozen=True)
class Muster:
    terms: Terms
    settings: Settings
    cards: dict[str, Card]
    # A key for each copy.
    runes: list[str]
    is_ready_made: bool

    def suggested(self) -> Lineup:
        """A collection's strongest that fit, or an even spread of ready-made fighters."""
        room = home_size(self.terms.board_under(self.settings))
        left = self.terms.team_limit(self.settings)
        chosen: list[str] = []
        for key, card in sorted(self.cards.items(), key=lambda item: self._rank(item[1])):
            if card.points <= left and len(chosen) < room:
                chosen.append(key)
                left -= card.points
        runes = list(dict.fromkeys(self.runes))[: self.settings.runes_brought]
        return Lineup(tuple(chosen), tuple(runes))

    def team(self, name: str, lineup: Lineup, prefix: str = "") -> Team:
        """The rules' team for a lineup. A refusal names `team` or `runes`, after `prefix`."""
        if fault := self._fault_in_runes(name, lineup.runes):
            raise Invalid.field(f"{prefix}runes", fault)
        if fault := self._fault_in_fighters(name, lineup.fighters):
            raise Invalid.field(f"{prefix}team", fault)
        team = Team(name, tuple(self.cards[key] for key in lineup.fighters), tuple(lineup.runes))
        terms = self.terms
        try:
            check_team(
                team,
                rules=terms.rules,
                board=terms.board_under(self.settings),
                budget=terms.budget_under(self.settings),
                is_draft=terms.is_draft,
                settings=self.settings,
            )
        except Illegal as illegal:
            raise Invalid.field(f"{prefix}{illegal.field}", illegal.message) from illegal
        return team

    def _rank(self, card: Card) -> int:
        return abs(card.level - _USUAL_LEVEL) if self.is_ready_made else -card.points

    def _fault_in_runes(self, name: str, runes: tuple[str, ...]) -> str | None:
        if runes and not self.terms.has_bogles:
            return "Classic rules have no runes."
        for key in Counter(runes) - Counter(self.runes):
            rune = RUNES[key].name if key in RUNES else ascii(key[:20])
            return f"{name} does not hold {'that many of ' * (key in self.runes)}the rune {rune}."
        return None

    def _fault_in_fighters(self, name: str, fighters: tuple[str, ...]) -> str | None:
        if fighters and self.terms.is_draft:
            return "In a draft the fighters are picked at the table, so bring none."
        if not (fighters or self.terms.is_draft or self.suggested().fighters):
            kind = "Bogles" if self.terms.has_bogles else "Classic fighters"
            lack = "that fit these terms" if self.cards else "yet"
            return f"{name} has no {kind} {lack}. A draft needs none."
        for key in fighters:
            if key not in self.cards:
                return f"One of those fighters has retired, or is not {name}'s under these rules."
        return None


def muster(character: Character | None, terms: Terms, settings: Settings) -> Muster:
    """What a character may bring: with None, ready-mades and every rune. It checks no rights."""
    if character is None:
        cards, runes = _ready_made(terms, settings), list(RUNES)
    else:
        collection = collection_of(character, settings)
        entries = collection.bogles if terms.has_bogles else collection.classics
        cards, runes = {each.id: each.card for each in entries}, list(collection.runes)
    return Muster(
        terms,
        settings,
        {} if terms.is_draft else cards,
        runes if terms.has_bogles else [],
        is_ready_made=character is None,
    )


def _ready_made(terms: Terms, settings: Settings) -> dict[str, Card]:
    if terms.has_bogles:
        return {f"{card.kind}-{card.level}": card for card in bogles.ready_made(settings)}
    return {slugify(card.name): card for card in classic.ready_made(settings)}
