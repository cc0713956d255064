"""The skills of a character who does not exist yet, bought on paper from the starting points."""

from collections.abc import Collection, Mapping

from larp.campaign.campaigns.models import Campaign, Member
from larp.campaign.ledger.balances import totals_by_player
from larp.campaign.skills.names import CommonNames
from larp.campaign.skills.offers import Offer, PriceList
from larp.campaign.skills.prerequisites import Standing
from larp.campaign.skills.queries import settings_of


class StartingSkills(PriceList):
    """Takes as many of the `wanted` ranks as the rules allow, and offers what could come next.

    `choices` are the ids of those that the character would hold. Give its `player` if they are in
    the campaign already, since the pool that pays may be one that their characters share.
    """

    needs_approval = False

    def __init__(
        self,
        campaign: Campaign,
        wanted: Mapping[str, int],
        choices: Collection[str] = (),
        player: Member | None = None,
    ) -> None:
        self.names, paying = CommonNames(campaign), settings_of(campaign).pool
        self.pool = self.names.pools.get(paying.key) if paying else None
        self.points = self.pool.starting_amount if self.pool else 0
        if player and self.pool and self.pool.belongs_to_player:
            self.points = totals_by_player(self.pool).get(player.pk, self.points)
        self.choices = set(choices) & set(self.names.counting_choices)
        self._held, self._asked = {}, {}
        self._standing = Standing(self._held, self.choices, self._held)
        self.wanted = wanted
        # In an order in which they can be bought.
        self.taken: list[Offer] = []
        while self.pool and [key for key in wanted if self._take_next(key)]:
            pass

    @property
    def is_open(self) -> bool:
        return bool(self.pool and self.names.skills)

    @property
    def price(self) -> int:
        return sum(offer.price or 0 for offer in self.taken)

    def rank_of(self, key: str) -> int:
        return self._held.get(key, 0)

    def faults(self) -> dict[str, str]:
        """By its id, why a skill cannot be had at the rank that is wanted."""
        lacking = [key for key, rank in self.wanted.items() if self.rank_of(key) < rank]
        return {key: self._fault(key) for key in lacking}

    def _fault(self, key: str) -> str:
        # One that is secret is told of like one that never was.
        if self.pool is None or key not in self.names.skills:
            return "A skill that was chosen is not on offer."
        offer = self.offer(self.names.skills[key])
        return f"{offer.skill.at_rank(offer.held + 1)} cannot be had. {' '.join(offer.why_not)}"

    def _take_next(self, key: str) -> bool:
        if key not in self.names.skills or self.rank_of(key) >= self.wanted[key]:
            return False
        offer = self.offer(self.names.skills[key])
        if offer.why_not or offer.rank is None:
            return False
        terms = offer.skill.ranks[offer.rank - 1]
        self.points -= offer.price or 0
        if self.pool and terms.get("raises") == self.pool.key:
            self.points += terms["by"]
        self._held[key] = offer.rank
        self.taken.append(offer)
        return True
