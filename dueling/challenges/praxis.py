"""What it takes to open a duel, and whether it is there."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Q, Sum

from dueling.challenges.models import Challenge
from larp.base.words import counted
from larp.campaign.campaigns.models import Campaign, GameDay
from larp.campaign.characters.models import Character
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import balances_of_all
from larp.campaign.ledger.models import FATIGUE, Stock
from larp.campaign.paper.usage import usage_on


@dataclass(frozen=True)
class Shortfall:
    bones: int
    casters: int

    def __bool__(self) -> bool:
        return bool(self.bones or self.casters)

    def words(self, campaign: Campaign) -> str:
        """What is still needed, such as "7 more bones and 1 more caster"."""
        bones = self.bones and bones_in_words(campaign, self.bones)
        casters = self.casters and counted(self.casters, "caster")
        return " and ".join(part.replace(" ", " more ", 1) for part in (bones, casters) if part)


@dataclass(frozen=True)
class Requirement:
    bones: int
    casters: int

    def shortfall(self, available: Iterable[int]) -> Shortfall:
        """What these casters lack. One with nothing available is not counted."""
        brought = [amount for amount in available if amount > 0 or not self.bones]
        return Shortfall(max(0, self.bones - sum(brought)), max(0, self.casters - len(brought)))


@dataclass(frozen=True)
class PraxisOutlook:
    can_open: bool
    words: str


@dataclass(frozen=True)
class Place:
    """One ritualist in the circle. The numbers are for their own player and a referee alone."""

    character: Character
    is_duelist: bool
    is_confirmed: bool
    card_was_lower: bool
    available: int
    expected_on_card: int
    staked: int


@dataclass(frozen=True)
class Circle:
    today: GameDay
    requirement: Requirement
    places: list[Place]

    @property
    def shortfall(self) -> Shortfall:
        """What the confirmed casters lack. It tells nothing of anyone who has not confirmed."""
        return self.requirement.shortfall(p.available for p in self.places if p.is_confirmed)

    @property
    def awaited(self) -> list[Place]:
        return [place for place in self.places if not place.is_confirmed]


def bones_in_words(campaign: Campaign, count: int) -> str:
    term = campaign.bones_term.lower()
    return "1 bone" if (count, term) == (1, "bones") else f"{count} {term}"


def requirement_on(today: GameDay) -> Requirement:
    campaign, event = today.campaign, today.running_event
    own = event.praxis_bones if event else None
    return Requirement(campaign.praxis_bones if own is None else own, campaign.praxis_casters)


def circle_of(challenge: Challenge) -> Circle:
    """The duelists who are ritualists, and then the assistants."""
    today = current_day(challenge.campaign)
    rows = {row.character: row for row in challenge.casters.select_related("character")}
    everyone = dict.fromkeys([*challenge.parties, *rows])
    casters = [each for each in everyone if each.is_ritualist and each.is_active]
    usages, places = usage_on(today, casters), []
    for character in casters:
        row, usage = rows.get(character), usages[character.pk][FATIGUE]
        is_confirmed = row is not None and row.confirmed_on_id == today.pk
        places.append(
            Place(
                character,
                is_duelist=character in challenge.parties,
                is_confirmed=is_confirmed,
                card_was_lower=is_confirmed and rows[character].card_was_lower,
                available=usage.available,
                expected_on_card=usage.expected_on_card,
                staked=usage.staked,
            )
        )
    return Circle(today, requirement_on(today), places)


def opening_items(campaign: Campaign, holders: Collection[Character]) -> list[Stock]:
    """What these characters could open a duel with now, each with its charges `left`."""
    allowed = [each.pk for each in holders if may_use_items(campaign, each)]
    items = Stock.objects.filter(holder__in=allowed, opens_duels=True, is_gone=False)
    counted = items.annotate(left=Sum("entries__amount", default=0)).select_related("holder")
    return list(counted.filter(Q(capacity=None) | Q(left__gt=0)).order_by("id"))


def may_use_items(campaign: Campaign, character: Character) -> bool:
    return campaign.ritualists_use_items or character.caster != Character.Caster.RITUALIST


def outlooks(
    campaign: Campaign, pairs: Sequence[tuple[Character, Character]]
) -> list[PraxisOutlook]:
    """Whether each pair could open a duel now with no help, in a fixed number of queries."""
    today, everyone = current_day(campaign), {each for pair in pairs for each in pair}
    requirement, balances = requirement_on(today), balances_of_all(everyone, today)
    equipped = {item.holder_id for item in opening_items(campaign, everyone)}

    def outlook(pair: tuple[Character, Character]) -> PraxisOutlook:
        if gone := next((each for each in pair if not each.is_active), None):
            return PraxisOutlook(False, f"{gone} is {gone.status}")
        ritualists = [each for each in pair if each.is_ritualist]
        short = requirement.shortfall(balances[each.pk][FATIGUE].available for each in ritualists)
        if not short:
            return PraxisOutlook(True, f"Can open by the {campaign.praxis_term}")
        if any(each.pk in equipped for each in pair):
            return PraxisOutlook(True, "Can open with an item")
        return PraxisOutlook(False, f"The {campaign.praxis_term} needs {short.words(campaign)}")

    return [outlook(pair) for pair in pairs]
