from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from larp.base.models import UUIDModel
from larp.base.validation import validate_one_line
from larp.base.words import counted, listed
from larp.campaign.campaigns.models import Campaign, Member
from larp.campaign.characters.models import Character
from larp.campaign.learning.models import Ability
from larp.campaign.ledger.models import Entry, Pool, Stock
from larp.campaign.skills import checks
from larp.campaign.skills.shapes import CLEANERS, Row


def one_rank() -> list[Row]:
    return [{"cost": 1}]


class Skill(Ability):
    """Something that is bought rank by rank. `shapes` describes its JSON."""

    kind = "skill"
    CARD = (*Ability.CARD, *CLEANERS)
    BOOK = "skills"
    IS_BOUGHT = True

    ranks = models.JSONField(default=one_rank, blank=True)
    prerequisites = models.JSONField(default=list, blank=True)
    price_changes = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["sort_key"]

    def save(self, **options: Any) -> None:
        """Its uses a day are on sheets under its name, so they follow a rename."""
        super().save(**options)
        stocks = self.purchases.filter(state=Purchase.State.HELD).values("stock")
        Stock.objects.filter(pk__in=stocks).update(name=self.name)

    def clean(self) -> None:
        errors = {}
        for name, clean in CLEANERS.items():
            try:
                setattr(self, name, clean(getattr(self, name)))
            except ValueError as error:
                errors[name] = str(error)
        if errors:
            raise ValidationError(errors)

    def at_rank(self, rank: int) -> str:
        """Its name with the rank, unless it has only the one."""
        return f"{self} {rank}" if rank > 1 or len(self.ranks) > 1 else str(self)

    def terms(self, campaign: Campaign) -> str:
        costs = [str(rank["cost"]) for rank in self.ranks]
        if len(costs) == 1:
            return "Costs nothing." if costs == ["0"] else f"Costs {costs[0]}."
        each = f"{costs[0]} each" if len(set(costs)) == 1 else listed(costs)
        return f"{len(costs)} ranks, costing {each}."

    def problems(self, catalogue: Sequence[Any]) -> dict[str, list[str]]:
        return checks.problems(self, catalogue)

    def why_needed(self) -> str:
        return checks.why_needed(self)


class SkillSettings(models.Model):
    """How a campaign's skills are bought. Until it has a pool, none can be."""

    campaign = models.OneToOneField(Campaign, models.PROTECT, related_name="+")
    pool = models.ForeignKey(
        Pool, models.PROTECT, null=True, blank=True, related_name="+", verbose_name="paid in"
    )
    needs_approval = models.BooleanField(
        "staff approve each purchase",
        default=False,
        help_text="The price is set aside when a player asks, and comes back if staff refuse.",
    )

    class Meta:
        verbose_name_plural = "skill settings"

    def __str__(self) -> str:
        return f"The skill settings of {self.campaign}"


class PurchaseQuerySet(models.QuerySet["Purchase"]):
    def standing(self) -> "PurchaseQuerySet":
        """Those that are held, or are waiting to be."""
        return self.filter(state__in=(Purchase.State.WAITING, Purchase.State.HELD))


class Purchase(UUIDModel):
    """One rank that a character asked for, bought or was given, with what it cost and gave then."""

    class State(models.TextChoices):
        WAITING = "waiting"
        HELD = "held"
        REFUSED = "refused"
        WITHDRAWN = "withdrawn"
        REFUNDED = "refunded"

    character = models.ForeignKey(Character, models.PROTECT, related_name="purchases")
    skill = models.ForeignKey(Skill, models.PROTECT, related_name="purchases")
    rank = models.PositiveSmallIntegerField()
    # The skill and rank as they were called then. The skill may since have become a secret.
    title = models.CharField(max_length=100)
    state = models.CharField(max_length=16, choices=State, default=State.WAITING)
    is_gift = models.BooleanField(default=False)
    # The entries that took its price and raised a pool, if it did either.
    payment = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="+")
    rise = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="+")
    # The uses a day that it added to the skill's stock.
    uses = models.PositiveSmallIntegerField(default=0)
    stock = models.ForeignKey(Stock, models.PROTECT, null=True, related_name="+")
    # The skill had not been taught, so the character's grant of it goes when this does.
    made_grant = models.BooleanField(default=False)
    # Why staff refused it.
    comment = models.CharField(max_length=300, blank=True, validators=[validate_one_line])
    made_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    objects = PurchaseQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["character", "skill", "rank"],
                condition=models.Q(state__in=["waiting", "held"]),
                name="one_purchase_per_rank",
            )
        ]

    def __str__(self) -> str:
        return self.skill.at_rank(self.rank) if self.is_held else self.title

    @property
    def is_held(self) -> bool:
        return self.state == self.State.HELD

    @property
    def is_waiting(self) -> bool:
        return self.state == self.State.WAITING

    @property
    def price(self) -> int:
        return -self.payment.amount if self.payment else 0

    @property
    def pool(self) -> Pool | None:
        return self.payment.pool if self.payment else None

    @property
    def price_in_words(self) -> str:
        return price_in_words(self.price, self.pool) if self.pool else "nothing"


def price_in_words(amount: int, pool: Pool) -> str:
    """As a player may read it. The pool may have been hidden since it paid."""
    return counted(amount, "point") if pool.is_hidden else f"{amount} {pool}"
