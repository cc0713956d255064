from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models

from larp.base.bidi import isolated
from larp.base.models import UUIDModel
from larp.base.validation import validate_one_line
from larp.base.words import counted, quoted
from larp.campaign.campaigns.models import Campaign, Event, Member
from larp.campaign.characters.models import LONGEST_NOTE, Character
from larp.campaign.fields.models import Field
from larp.campaign.learning.models import KINDS, AboutLearnable
from larp.campaign.ledger.models import LARGEST_TOTAL, MOST_IN_A_STOCK, Entry, Pool, Stock
from larp.campaign.skills.models import Skill

SHORTEST_PROJECT = 3
LONGEST_PROJECT = 60


def _prose() -> "models.TextField[str, str]":
    return models.TextField(blank=True, validators=[MaxLengthValidator(LONGEST_NOTE)])


class Project(UUIDModel, AboutLearnable):
    """Research toward a `subject` that exists, or toward a proposal that staff shape into one."""

    founder = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # The proposal, as the player made it. Empty for a project that began with a subject.
    proposed_kind = models.CharField(
        max_length=8, choices=[(kind, kind.title()) for kind in KINDS], default="formula"
    )
    name = models.CharField(max_length=40, blank=True, validators=[validate_one_line])
    movement = models.CharField(max_length=64, blank=True)
    type = models.CharField(max_length=30, blank=True, validators=[validate_one_line])
    icon = models.CharField(max_length=60, blank=True)
    flavour = _prose()
    # In segments. Empty until staff set it.
    length = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(SHORTEST_PROJECT), MaxValueValidator(LONGEST_PROJECT)],
    )
    completed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        # Not what it aims at, which is a secret from most.
        return f"the research of {self.founder}"

    @property
    def is_shaped(self) -> bool:
        return self.subject_key is not None and self.length is not None

    @property
    def proposal(self) -> dict[str, str] | None:
        return {name: getattr(self, name) for name in PROPOSAL} if self.name else None


# A proposed ritual, spell or skill has only a name and, as its flavour, what it should do.
PROPOSAL = ("name", "movement", "type", "icon", "flavour")


class Collaborator(models.Model):
    """A character works on a project, or has been asked to. Its founder is one too."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="collaborators")
    character = models.ForeignKey(Character, models.PROTECT, related_name="collaborations")
    has_agreed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["project", "character"], name="one_place_per_project")
        ]

    def __str__(self) -> str:
        return f"{self.character} in {self.project}"


class Segment(models.Model):
    """One step of a project, from a released BGA or a find in play."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="segments")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # What was found. Empty for a BGA.
    find = models.CharField(max_length=120, blank=True, validators=[validate_one_line])
    added_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"a segment of {self.project}"


class Release(UUIDModel):
    """Answers that reached their players together."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"release {self.uuid}"


class Bga(UUIDModel, AboutLearnable):
    """A between-game action. Its verdict and answer are staff's alone until it is released."""

    class Kind(models.TextChoices):
        RESEARCH = "research"
        # The two sides of a lesson.
        TEACH = "teach"
        LEARN = "learn"
        CRAFT = "craft"
        LORE = "lore", "Lore question"
        PLOT = "plot"

    class State(models.TextChoices):
        DRAFT = "draft"
        SENT = "sent"
        RELEASED = "released"
        DISCARDED = "discarded"

    class Verdict(models.TextChoices):
        ACCEPTED = "accepted"
        REFUSED = "refused"

    LESSON_KINDS = (Kind.TEACH, Kind.LEARN)

    character = models.ForeignKey(Character, models.PROTECT, related_name="bgas")
    kind = models.CharField(max_length=8, choices=Kind)
    text = _prose()
    project = models.ForeignKey(Project, models.PROTECT, null=True, blank=True, related_name="bgas")
    # For a lesson: the other side. What is taught is its `subject`.
    partner = models.ForeignKey(Character, models.PROTECT, null=True, blank=True, related_name="+")

    state = models.CharField(max_length=10, choices=State, default=State.DRAFT, db_index=True)
    # The event whose slot it took.
    event = models.ForeignKey(Event, models.PROTECT, null=True, blank=True, related_name="+")
    sent_by = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    sent_at = models.DateTimeField(null=True, blank=True)
    # How often it has been sent, so that nobody answers words that have since changed.
    revision = models.PositiveIntegerField(default=0)
    # The row that it came from, which stays known if its player rewrites it.
    import_key = models.CharField(max_length=64, blank=True)

    assigned_to = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    verdict = models.CharField(max_length=8, choices=Verdict, blank=True)
    answer = _prose()
    notes = _prose()
    answered_by = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    answered_at = models.DateTimeField(null=True, blank=True)
    # Why its effects did not fit the sheet when they were last tried.
    held_because = models.TextField(blank=True)
    release = models.ForeignKey(Release, models.PROTECT, null=True, blank=True, related_name="bgas")
    # What its release did to a project, a lesson or its slot, in words for its player.
    effect = models.TextField(blank=True)
    is_read = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.kind} by {self.character}"

    @property
    def is_lesson(self) -> bool:
        return self.kind in self.LESSON_KINDS

    @property
    def is_held(self) -> bool:
        return self.verdict == self.Verdict.ACCEPTED and bool(self.held_because)


class Effect(UUIDModel, AboutLearnable):
    """A change to a sheet that an answer carries: to a pool, an item, what is known, or a field."""

    class Kind(models.TextChoices):
        POOL = "pool"
        ITEM = "item"
        LEARNING = "learning"
        FIELD = "field"

    bga = models.ForeignKey(Bga, models.PROTECT, related_name="effects")
    # Whose sheet it changes: the BGA's character, or one who has replaced them.
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)
    # Of a pool, or of like items. Below 0, it is taken. Empty for one item that is not used up.
    amount = models.IntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(-LARGEST_TOTAL), MaxValueValidator(LARGEST_TOTAL)],
    )
    pool = models.ForeignKey(Pool, models.PROTECT, null=True, blank=True, related_name="+")
    item = models.CharField(max_length=80, blank=True, validators=[validate_one_line])
    description = models.CharField(max_length=300, blank=True, validators=[validate_one_line])
    charges = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(MOST_IN_A_STOCK)]
    )
    # The rank to which a skill is raised. With none, it is only taught, and may then be bought.
    rank = models.PositiveSmallIntegerField(null=True, blank=True)
    field = models.ForeignKey(Field, models.PROTECT, null=True, blank=True, related_name="+")
    # The field's new value as `kinds.clean` gives it, and in words.
    value = models.JSONField(default=list, blank=True)
    text = models.TextField(blank=True)

    # If so, a release leaves it waiting until the desk marks it done.
    at_desk = models.BooleanField(default=False)
    done_at = models.DateTimeField(null=True, blank=True)
    # To undo a mark: the entry that it made, the item that it moved, or the old rank or value.
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, related_name="+")
    stock = models.ForeignKey(Stock, models.PROTECT, null=True, blank=True, related_name="+")
    before = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        if self.field:
            if self.field.is_private:
                return "A private field changes"
            change = f"becomes {quoted(self.text)}" if self.text else "is emptied"
            return f"{self.field} {change}"
        verb = "Learns" if self.subject_key else "Gives up" if self.is_taking else "Gains"
        return f"{verb} {self._what}"

    @property
    def instruction(self) -> str:
        """What the desk is to do."""
        if self.field:
            return str(self)
        verb = "Teach" if self.subject_key else "Collect" if self.is_taking else "Hand over"
        return f"{verb} {self._what}"

    @property
    def is_taking(self) -> bool:
        return (self.amount or 0) < 0

    @property
    def is_hidden(self) -> bool:
        """Whether it is kept from its player, as its pool or its field now is."""
        if self.field:
            return self.field.is_private or self.field.seen_by == Field.SeenBy.STAFF
        return bool(self.pool and self.pool.is_hidden)

    @property
    def is_waiting(self) -> bool:
        return self.done_at is None and self.bga.state == Bga.State.RELEASED

    @property
    def _what(self) -> str:
        size, subject = abs(self.amount or 1), self.subject
        if isinstance(subject, Skill):
            return subject.at_rank(self.rank) if self.rank else f"{subject}, to buy"
        if subject:
            return subject.mention
        if self.pool:
            return f"{size} {self.pool}"
        count = f" \N{MULTIPLICATION SIGN}{size}" if size > 1 else ""
        charges = f", with {counted(self.charges, 'charge')}" if self.charges else ""
        return f"{isolated(self.item)}{count}{charges}"


class Slot(UUIDModel):
    """The right to send one BGA. Each has its own deadline, since a refusal renews just one."""

    character = models.ForeignKey(Character, models.PROTECT, related_name="slots")
    # None only for what staff grant before any event has closed.
    event = models.ForeignKey(Event, models.PROTECT, null=True, related_name="slots")
    # The player whose check-in earned it. None for one that staff granted.
    earned_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    # The last day to use it, in the campaign's time zone.
    closes_on = models.DateField()
    bga = models.OneToOneField(Bga, models.PROTECT, null=True, related_name="slot")

    class Meta:
        ordering = ["closes_on", "id"]

    def __str__(self) -> str:
        return f"a slot of {self.character}"

    @property
    def is_used(self) -> bool:
        return self.bga_id is not None
