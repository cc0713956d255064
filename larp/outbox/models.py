from django.db import models

from larp.campaigns.models import GameDay, Member
from larp.characters.models import Character
from larp.core.models import Addressable
from larp.core.validation import validate_one_line
from larp.ledger.models import Entry


class QueuedSpend(Addressable):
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
    pool_key = models.SlugField()
    amount = models.PositiveIntegerField()
    reason = models.CharField(max_length=200, blank=True, validators=[validate_one_line])
    # The names as the phone showed them.
    character_name = models.CharField(max_length=80, validators=[validate_one_line])
    pool_name = models.CharField(max_length=40, validators=[validate_one_line])
    game_day = models.ForeignKey(GameDay, models.PROTECT, related_name="+", db_index=False)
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

    def __str__(self) -> str:
        return f"{self.amount} {self.pool_name} for {self.character_name}"

    @property
    def outcome(self) -> str:
        return outcome_of(self.state, self.entry is not None and self.entry.is_reversed)


UNDONE = "undone"
OUTCOMES = [QueuedSpend.State.RECORDED.value, QueuedSpend.State.REFUSED.value, UNDONE]


def outcome_of(state: str, is_reversed: bool) -> str:
    """All that a phone needs to know: it counts, it waits for staff, or it must never count."""
    return str(state) if state in OUTCOMES and not is_reversed else UNDONE
