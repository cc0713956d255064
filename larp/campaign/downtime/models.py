from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models

from larp.base.models import UUIDModel
from larp.base.validation import validate_one_line
from larp.campaign.campaigns.models import Campaign, Event, Member
from larp.campaign.characters.models import LONGEST_NOTE, Character
from larp.campaign.learning.models import KINDS, AboutLearnable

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

    character = models.ForeignKey(Character, models.PROTECT, related_name="bgas")
    kind = models.CharField(max_length=8, choices=Kind)
    text = _prose()
    project = models.ForeignKey(Project, models.PROTECT, null=True, blank=True, related_name="bgas")
    # For a lesson: the other side. What is taught is its `subject`.
    partner = models.ForeignKey(Character, models.PROTECT, null=True, blank=True, related_name="+")

    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    # The event whose slot it took.
    event = models.ForeignKey(Event, models.PROTECT, null=True, blank=True, related_name="+")
    sent_by = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    sent_at = models.DateTimeField(null=True, blank=True)
    # How often it has been sent, so that nobody answers words that have since changed.
    revision = models.PositiveIntegerField(default=0)
    # The row that it came from, which stays known if its player rewrites it.
    import_key = models.CharField(max_length=64, blank=True)

    verdict = models.CharField(max_length=8, choices=Verdict, blank=True)
    answer = _prose()
    notes = _prose()
    answered_by = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    answered_at = models.DateTimeField(null=True, blank=True)
    release = models.ForeignKey(Release, models.PROTECT, null=True, blank=True, related_name="bgas")
    # What its release did, in words for its player.
    effect = models.TextField(blank=True)
    is_read = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.kind} by {self.character}"

    @property
    def is_lesson(self) -> bool:
        return self.kind in (self.Kind.TEACH, self.Kind.LEARN)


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
