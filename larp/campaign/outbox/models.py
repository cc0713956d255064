from django.db import models

from larp.base.bidi import isolated
from larp.base.models import UUIDModel
from larp.base.validation import validate_one_line
from larp.campaign.campaigns.models import Event, GameDay, Member
from larp.campaign.characters.models import Character
from larp.campaign.ledger.models import Entry


class QueuedSpend(UUIDModel):
    """A spend from a phone's outbox, and what became of it. Its uuid is the operation id."""

    class State(models.TextChoices):
        RECORDED = "recorded"
        REFUSED = "refused"
        # By staff, after a refusal.
        DISMISSED = "dismissed"
        # By its sender, before it was ever in the ledger.
        CANCELLED = "cancelled"

    member = models.ForeignKey(Member, models.PROTECT, related_name="queued_spends")
    # None if a restore lost the character. Then only the label says whose it was.
    character = models.ForeignKey(
        Character, models.PROTECT, null=True, blank=True, related_name="queued_spends"
    )
    # One of these two is set. A restore can lose the item or prepared ritual, so it is no relation.
    pool_key = models.SlugField(blank=True)
    stock_uuid = models.UUIDField(null=True, blank=True)
    amount = models.PositiveIntegerField()
    reason = models.CharField(max_length=200, blank=True, validators=[validate_one_line])
    # The names as the phone showed them. The second is the pool's or the stock's.
    character_name = models.CharField(max_length=80, validators=[validate_one_line])
    pool_name = models.CharField(max_length=80, validators=[validate_one_line])
    game_day = models.ForeignKey(GameDay, models.PROTECT, related_name="+", db_index=False)
    # The day that it was made on, for as long as a restore has lost that day.
    awaited_event = models.ForeignKey(
        Event, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    awaited_day = models.PositiveIntegerField(null=True, blank=True)
    made_at = models.DateTimeField()
    # The site's generation when the phone last sent it.
    generation = models.UUIDField()
    state = models.CharField(max_length=16, choices=State)
    refusal = models.TextField(blank=True)
    entry = models.OneToOneField(Entry, models.PROTECT, null=True, blank=True, related_name="+")
    settled_by = models.ForeignKey(
        Member, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )

    class Meta:
        ordering = ["-id"]
        # Few spends are ever refused, so the others pay nothing for these.
        indexes = [
            models.Index(fields=["member"], condition=~models.Q(refusal=""), name="spends_refused"),
            models.Index(
                fields=["settled_by"],
                condition=models.Q(settled_by__isnull=False),
                name="spends_settled",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.what} for {isolated(self.character_name)}"

    @property
    def what(self) -> str:
        return f"{self.amount} {'use of ' if self.stock_uuid else ''}{isolated(self.pool_name)}"

    @property
    def is_held(self) -> bool:
        """Whether it is refused only until its game day is started again."""
        return self.state == self.State.REFUSED and self.awaited_day is not None

    @property
    def outcome(self) -> str:
        return outcome_of(self.state, self.entry is not None and self.entry.is_reversed)


UNDONE = "undone"
OUTCOMES = [QueuedSpend.State.RECORDED.value, QueuedSpend.State.REFUSED.value, UNDONE]


def outcome_of(state: str, is_reversed: bool) -> str:
    """All that a phone needs to know: it counts, it waits for staff, or it must never count."""
    return str(state) if state in OUTCOMES and not is_reversed else UNDONE
