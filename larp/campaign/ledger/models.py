from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from larp.base.bidi import isolated
from larp.base.models import AppendOnly, UUIDModel
from larp.base.validation import validate_one_line
from larp.campaign.campaigns.models import Campaign, Event, GameDay, Member
from larp.campaign.characters.models import Character

LARGEST_TOTAL = 1_000_000

BONES = "bones"
FATIGUE = "fatigue"
FULL_MANA = "full-mana"
MANA = "mana"
STANDARD_POOLS = (BONES, FATIGUE, FULL_MANA, MANA)
MOST_IN_A_STOCK = 999
STARTING_AMOUNT = "Starting amount"


class Pool(models.Model):
    """Something that characters, or their players, have an amount of.

    A lasting pool is the sum of all its entries. A daily pool counts only today's, and stays
    between nought and its limit, which is a lasting pool: Fatigue under bones, mana under full
    mana.
    """

    class Kind(models.TextChoices):
        LASTING = "lasting", "Kept from one event to the next, like silver"
        DRAINING = "draining", "Full again each game day, like mana"
        BUILDING = "building", "Counts up as it is used, and is back to 0 each game day"
        LIMIT = "limit", "The most that a character can use in one game day"

    class Owner(models.TextChoices):
        CHARACTER = "character", "Each character has their own"
        PLAYER = "player", "Each player has one, which all their characters share"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="pools")
    key = models.SlugField()
    name = models.CharField(max_length=40, validators=[validate_one_line])
    kind = models.CharField(max_length=16, choices=Kind)
    limit = models.OneToOneField(
        "self", models.PROTECT, null=True, blank=True, related_name="bounded"
    )
    starting_amount = models.PositiveIntegerField(
        default=0, validators=[MaxValueValidator(LARGEST_TOTAL)]
    )
    belongs_to = models.CharField(max_length=16, choices=Owner, default=Owner.CHARACTER)
    players_may_spend = models.BooleanField(
        "players may spend it", default=True, help_text="If not, only staff take from it."
    )
    is_payable = models.BooleanField(
        "players may pay each other with it",
        default=False,
        help_text="Only for a pool that is kept from one event to the next.",
    )
    is_hidden = models.BooleanField(
        "hidden from players",
        default=False,
        help_text="Only staff see it or its history, so no player can spend or pay it.",
    )

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_pool_per_key")]

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def is_daily(self) -> bool:
        return self.limit_id is not None

    @property
    def is_standard(self) -> bool:
        return self.key in STANDARD_POOLS

    @property
    def belongs_to_player(self) -> bool:
        return self.belongs_to == self.Owner.PLAYER

    @property
    def is_lasting(self) -> bool:
        return self.kind == self.Kind.LASTING

    @property
    def can_be_paid(self) -> bool:
        return self.is_lasting and self.is_payable and not self.is_hidden

    @property
    def held_in(self) -> "Pool":
        """The pool that says how much a character has: for a daily one, its limit."""
        return self.limit or self

    @property
    def spend_sign(self) -> int:
        """Which way a spend moves the total."""
        return 1 if self.kind == self.Kind.BUILDING else -1


class Stock(UUIDModel):
    """Something held whose uses are counted: an item, a prepared ritual or a skill's daily uses.

    What is left is the sum of its entries. For a skill, it is the capacity plus one day's entries.
    """

    ITEM, PREPARED, SKILL = "item", "prepared", "skill"

    holder = models.ForeignKey(Character, models.PROTECT, related_name="stocks")
    kind = models.CharField(
        max_length=8, choices=[(ITEM, "Item"), (PREPARED, "Prepared ritual"), (SKILL, "Skill")]
    )
    name = models.CharField(max_length=80, validators=[validate_one_line])
    description = models.CharField(max_length=300, blank=True, validators=[validate_one_line])
    # The most uses that it holds. None for an item with no charges.
    capacity = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(MOST_IN_A_STOCK)]
    )
    # Like items, such as draughts. Its entries count the items, and it never changes hands:
    # a gift moves some of them to the receiver's own stack.
    is_stack = models.BooleanField(default=False)
    opens_duels = models.BooleanField(default=False)
    # For a prepared ritual that lapses: the one day on which it can be used.
    only_on = models.ForeignKey(GameDay, models.PROTECT, null=True, blank=True, related_name="+")
    # Its name is that of a skill or a secret ritual, so only its player and staff are shown it.
    is_secret = models.BooleanField(default=False)
    # Destroyed or lost. It stays for the sake of its entries.
    is_gone = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def is_daily(self) -> bool:
        return self.kind == self.SKILL


class Exemption(models.Model):
    """A curse: for this character, the days from the first to the last count as one."""

    character = models.ForeignKey(Character, models.PROTECT, related_name="exemptions")
    first_day = models.ForeignKey(GameDay, models.PROTECT, related_name="+")
    # None while it lasts.
    last_day = models.ForeignKey(GameDay, models.PROTECT, null=True, blank=True, related_name="+")
    reason = models.CharField(max_length=200, validators=[validate_one_line])

    def __str__(self) -> str:
        return self.reason


class Entry(UUIDModel, AppendOnly):
    class Kind(models.TextChoices):
        SPEND = "spend"
        ADJUSTMENT = "adjustment"
        REVERSAL = "reversal"
        # Part of a casting, which is undone whole or not at all.
        RITUAL = "ritual"
        # What a paper card showed beyond, or short of, the phone.
        PAPER = "paper"
        # What a card showed beyond the sheet when the two were compared in play.
        CARD_CHECK = "card_check"
        # The charge that opened a contest.
        OPENING = "opening"
        # Burned by the loser of a contest. Only a change of its result gives it back.
        STAKE = "stake"
        # The two sides of a hand-over. Their amount is 0, unless they move some of a stack.
        GIVEN = "given"
        RECEIVED = "received"
        # What two game days had used beyond the limit, when the second was taken back.
        WRITE_OFF = "write_off"
        # A skill's price, or what the skill adds to a pool. Only a refund of the skill undoes it.
        PURCHASE = "purchase"
        # Either side of a payment.
        PAYMENT = "payment"

    character = models.ForeignKey(Character, models.PROTECT, related_name="entries")
    # In a player's pool: whose total it changes. It stays theirs if the character changes hands.
    player = models.ForeignKey(
        Member, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    # An entry changes either a pool or a stock.
    pool = models.ForeignKey(
        Pool, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    stock = models.ForeignKey(Stock, models.PROTECT, null=True, blank=True, related_name="entries")
    game_day = models.ForeignKey(GameDay, models.PROTECT, related_name="+", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    amount = models.IntegerField()
    reason = models.CharField(max_length=200, blank=True, validators=[validate_one_line])
    actor = models.ForeignKey(Member, models.PROTECT, related_name="+", db_index=False)
    # When it happened: for a queued spend, the time of the tap.
    at = models.DateTimeField(default=timezone.now)
    # What the server's clock read as it was stored, if that differs. The time to undo runs from it.
    recorded_at = models.DateTimeField(null=True, blank=True)
    reverses = models.OneToOneField(
        "self", models.PROTECT, null=True, blank=True, related_name="reversal"
    )
    # On the receiving side of a payment, or of a gift from a stack: the giver's entry.
    source = models.OneToOneField(
        "self", models.PROTECT, null=True, blank=True, related_name="receipt"
    )
    # It names a skill, or a secret ritual or spell, so only its player and staff are shown it.
    is_secret = models.BooleanField(default=False, db_default=False)
    # For a stake: the id of the contest in which it was lost.
    contest = models.UUIDField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["character", "pool", "game_day", "amount", "player"]),
            models.Index(
                fields=["player"], condition=models.Q(player__isnull=False), name="players_entries"
            ),
            models.Index(
                fields=["player", "pool", "game_day", "amount"],
                condition=models.Q(player__isnull=False),
                name="players_totals",
            ),
            # These two let a search find a rare word without reading every entry.
            models.Index(fields=["reason"], name="entries_by_reason"),
            models.Index(fields=["actor"], name="entries_by_actor"),
            models.Index(
                fields=["contest"], condition=models.Q(contest__isnull=False), name="stakes"
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=~models.Q(amount=0)
                | models.Q(pool=None, kind__in=["given", "received", "reversal"]),
                name="entry_changes_something",
            ),
            models.CheckConstraint(
                condition=models.Q(pool=None) ^ models.Q(stock=None), name="entry_has_one_subject"
            ),
        ]

    def __str__(self) -> str:
        if self.amount:
            return f"{self.amount:+} {self.subject}"
        verbs: dict[str, str] = {self.Kind.GIVEN: "Gave", self.Kind.RECEIVED: "Received"}
        return f"{verbs.get(self.kind, 'Hand-over of')} {self.subject}"

    @property
    def headline(self) -> str:
        """What it did, for a page."""
        return str(self).replace("-", "\N{MINUS SIGN}", 1) if self.amount < 0 else str(self)

    @property
    def is_hand_over(self) -> bool:
        return self.kind in (self.Kind.GIVEN, self.Kind.RECEIVED)

    @property
    def is_paired(self) -> bool:
        """Whether it is one side of a payment, or of a gift from a stack."""
        return self.kind == self.Kind.PAYMENT or (self.is_hand_over and self.amount != 0)

    @property
    def subject(self) -> Pool | Stock | None:
        return self.pool or self.stock

    @property
    def is_reversed(self) -> bool:
        return hasattr(self, "reversal")


class EventAward(models.Model):
    """What closing an event gave one person in one pool, so that closing it again gives no more."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="awards", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="+", db_index=False)
    pool = models.ForeignKey(Pool, models.PROTECT, related_name="+", db_index=False)
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="event_award")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "member", "pool"], name="one_award_per_event")
        ]

    def __str__(self) -> str:
        return f"{self.entry} for {self.member}"
