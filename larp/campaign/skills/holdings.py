"""Putting ranks on sheets, with the effects that they have now."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from larp.base.bulk import save_all
from larp.base.refusals import Conflict
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.learning.models import Grant
from larp.campaign.ledger.batch import Batch
from larp.campaign.ledger.models import Entry, Pool, Stock
from larp.campaign.ledger.stocks import DailyUses
from larp.campaign.skills.models import Purchase, Skill

# The pks of a character and a skill.
Key = tuple[int, int | None]


class Holdings:
    """What these characters hold of these skills, inside `writing()`. It checks no rights."""

    def __init__(
        self, viewer: Viewer, characters: Collection[Character], skills: Collection[Skill]
    ) -> None:
        self._viewer = viewer
        self._batch, self._daily_uses = Batch(viewer, characters), DailyUses(viewer, characters)
        theirs = {"character__in": characters, "skill__in": skills}
        self._grants: dict[Key, Grant] = {
            (each.character_id, each.skill_id): each for each in Grant.objects.filter(**theirs)
        }
        self._uses: Counter[Key] = Counter()
        self._stocks: dict[Key, Stock | None] = {}
        held = Purchase.objects.filter(**theirs, state=Purchase.State.HELD, stock__isnull=False)
        for each in held.select_related("stock"):
            self._uses[each.character_id, each.skill_id] += each.uses
            self._stocks.setdefault((each.character_id, each.skill_id), each.stock)
        self._purchases: list[Purchase] = []

    def rank(self, character: Character, skill: Skill) -> int:
        grant = self._grants.get((character.pk, skill.pk))
        return grant.rank if grant else 0

    def hold(self, purchase: Purchase, source: str, *, raise_pools: bool = True) -> None:
        character, skill = purchase.character, purchase.skill
        key, terms = (character.pk, skill.pk), skill.ranks[purchase.rank - 1]
        purchase.state, purchase.made_grant = Purchase.State.HELD, key not in self._grants
        if purchase.made_grant:
            self._grants[key] = Grant(character=character, skill=skill, source=source)
        self._grants[key].rank = purchase.rank
        if raise_pools and "raises" in terms:
            pool = self._batch.balances(character)[terms["raises"]].pool
            with hiding(self._viewer, pool):
                purchase.rise = self._batch.append(
                    character, pool, Entry.Kind.PURCHASE, terms["by"], f"From {purchase}"
                )
        if "uses" in terms:
            purchase.uses = terms["uses"]
            self._uses[key] += purchase.uses
            stock = self._daily_uses.set(
                character, self._stocks.get(key), skill.name, self._uses[key]
            )
            purchase.stock = self._stocks[key] = stock
        self._purchases.append(purchase)

    def save(self) -> None:
        self._batch.save()
        self._daily_uses.save()
        save_all(
            (self._grants[each.character_id, each.skill_id] for each in self._purchases), ["rank"]
        )
        save_all(self._purchases, ["state", "made_grant", "rise", "uses", "stock"])


@contextmanager
def hiding(viewer: Viewer, pool: Pool) -> Iterator[None]:
    """Keep the ledger's refusals from telling a player of a hidden pool."""
    try:
        yield
    except Conflict:
        if pool.is_hidden and not viewer.is_staff:
            raise Conflict("cannot_buy", "That cannot be bought just now. Ask staff.") from None
        raise
