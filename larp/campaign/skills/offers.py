"""What a character can buy now, at what price, and why not the rest."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import QuerySet

from larp.base.prepared import prepared
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays, require_own_or_staff
from larp.campaign.events.days import current_day
from larp.campaign.fields.queries import choices_held_by
from larp.campaign.ledger.balances import balances_of
from larp.campaign.ledger.models import Pool
from larp.campaign.skills.models import Purchase, Skill
from larp.campaign.skills.names import CommonNames, Names
from larp.campaign.skills.prerequisites import Standing
from larp.campaign.skills.queries import ranks_granted, settings_of

# All that is said of a prerequisite that the viewer may not be told of.
NOT_OPEN = "It is not open to this character yet."
NOT_TAUGHT = "It is secret, and has not been taught to this character."


@dataclass(frozen=True)
class Offer:
    """One skill's next rank, for one character."""

    skill: Skill
    held: int
    # Both are None once there is no further rank.
    rank: int | None
    price: int | None
    effects: str
    # Sentences. They leave out whether buying is open at all.
    why_not: list[str]

    @property
    def title(self) -> str:
        return self.skill.at_rank(self.rank or self.held or 1)


class PriceList:
    """The rules of price and prerequisite. A subclass says what the buyer has."""

    names: CommonNames
    pool: Pool | None
    points: int
    choices: set[str]
    needs_approval: bool
    # By skill's id, the ranks that are held, and those that await approval.
    _held: dict[str, int]
    _asked: dict[str, int]
    _standing: Standing

    def offers(self) -> list[Offer]:
        """The common skills, and the secret ones that the character has been taught."""
        return [self.offer(each) for each in self.names.skills.values() if self.is_on_offer(each)]

    def is_on_offer(self, skill: Skill) -> bool:
        return skill.is_common or skill.reference in self._held

    def offer(self, skill: Skill) -> Offer:
        key = skill.reference
        held, rank = self._held.get(key, 0), self._standing.ranks.get(key, 0) + 1
        if key in self._asked and (rank > len(skill.ranks) or not self.needs_approval):
            return Offer(skill, held, None, None, "", ["A request for it awaits approval."])
        if rank > len(skill.ranks):
            return Offer(skill, held, None, None, "", ["There is no higher rank."])
        terms = skill.ranks[rank - 1]
        changes = (row["by"] for row in skill.price_changes if row["choice"] in self.choices)
        price = max(0, terms["cost"] + sum(changes))
        why_not = self.unmet(skill)
        if self.pool and price > self.points:
            why_not.append(self._too_dear())
        return Offer(skill, held, rank, price, self.names.effects(terms), why_not)

    def unmet(self, skill: Skill, *, without_requests: bool = False) -> list[str]:
        """A sentence for each prerequisite that the character lacks."""
        if not self.is_on_offer(skill):
            return [NOT_TAUGHT]
        standing = replace(self._standing, ranks=self._held) if without_requests else self._standing
        lacking = [
            self.names.needs(each)
            for each in skill.prerequisites
            if not standing.meets(each, skill.reference)
        ]
        told = [each for each in lacking if each]
        return [NOT_OPEN] if lacking and not told else told

    def _too_dear(self) -> str:
        return f"That is more than the {self.points} {self.pool} left."


class Shop(PriceList):
    """A character's offers, as their player or staff see them, in a fixed number of queries.

    Staff who buy for someone else's character need no approval, and may do so during an event.
    """

    names: Names

    def __init__(self, viewer: Viewer, character: Character) -> None:
        require_own_or_staff(viewer, character)
        self.viewer, self.character, self.names = viewer, character, Names(viewer)
        settings, self.day = settings_of(viewer.campaign), current_day(viewer.campaign)
        self.is_own = plays(viewer, character)
        self.needs_approval = settings.needs_approval and self.is_own
        self.pool = self.names.pools.get(settings.pool.key) if settings.pool else None
        self.points = balances_of(character, self.day)[self.pool.key].total if self.pool else 0
        self._held = ranks_granted(character)
        self.waiting = _waiting(character.pk)
        self._asked = {each.skill.reference: each.rank for each in self.waiting}
        self.choices = set(map(str, choices_held_by(character))) & set(self.names.counting_choices)
        # A request may rest on earlier ones, so that a player can ask for a whole path at once.
        ranks = self._held | self._asked if self.needs_approval else self._held
        self._standing = Standing(ranks, self.choices, self._held)

    @cached_property
    def why_closed(self) -> str:
        """Why nothing at all can be bought. Empty if buying is open."""
        if self.pool is None:
            return "Skills cannot be bought until staff choose the pool that pays for them."
        if not self.character.is_active:
            return f"{self.character} is {self.character.status}, and cannot buy skills."
        if self.is_own and (event := self.day.running_event):
            return f"Skills are bought between events. Buying opens again when {event} ends."
        return ""

    def _too_dear(self) -> str:
        return f"{self.character} has only {self.points} {self.pool}."


@prepared
def _waiting(character_id: int) -> QuerySet[Purchase]:
    waiting = Purchase.objects.filter(character=character_id, state=Purchase.State.WAITING)
    return waiting.select_related("skill", "payment__pool")
